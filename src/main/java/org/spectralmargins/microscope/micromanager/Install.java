package org.spectralmargins.microscope.micromanager;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.FileNames;

/** The folder of a Micro-Manager: its MMCoreJ.jar, and the native libraries and device adapters. */
public record Install(Path jar, Path libraries) {
  /** A native library can be loaded by only one class loader in the life of a JVM. */
  private static final Map<Install, ClassLoader> LOADED = new HashMap<>();

  /** The layouts of the installers, and of a build on Linux. */
  public static Install in(Path folder) {
    return Stream.of(
            new Install(folder.resolve("plugins/Micro-Manager/MMCoreJ.jar"), folder),
            new Install(
                folder.resolve("share/micro-manager/jars/MMCoreJ.jar"),
                folder.resolve("lib/micro-manager")))
        .filter(install -> Files.isRegularFile(install.jar()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    folder
                        + " holds no Micro-Manager; give its folder as \"install\" to Connect"
                        + " Microscope."));
  }

  /** Starts a core without devices, and asks it. */
  public String version() {
    return Core.of(newCore()).getVersionInfo();
  }

  /** A new core with the devices of a configuration. */
  public Core load(Path configuration) {
    FileNames.requireFile(configuration);
    Core core = Core.of(newCore());
    try {
      core.loadSystemConfiguration(configuration.toString());
    } catch (WorkFailedException e) {
      throw new BadInputException(configuration + " could not be loaded. " + e.getMessage(), e);
    }
    return core;
  }

  private Object newCore() {
    try {
      ClassLoader loader = loader();
      Class<?> strings = loader.loadClass("mmcorej.StrVector");
      Object core = loader.loadClass("mmcorej.CMMCore").getConstructor().newInstance();
      Object paths = strings.getConstructor().newInstance();
      strings.getMethod("add", String.class).invoke(paths, libraries.toString());
      core.getClass().getMethod("setDeviceAdapterSearchPaths", strings).invoke(core, paths);
      return core;
    } catch (ReflectiveOperationException | LinkageError | IOException e) {
      throw new WorkFailedException(
          "The Micro-Manager in %s could not be started (%s); mend that and restart this program."
              .formatted(libraries, Objects.requireNonNullElse(e.getCause(), e)),
          e);
    }
  }

  private ClassLoader loader() throws IOException {
    synchronized (LOADED) {
      if (!LOADED.containsKey(this)) {
        System.setProperty("mmcorej.library.path", libraries.toString());
        URL[] path = {jar.toUri().toURL()};
        LOADED.put(this, new URLClassLoader(path, ClassLoader.getPlatformClassLoader()));
      }
      return requireNonNull(LOADED.get(this));
    }
  }
}
