package org.spectralmargins.imagej;

import ij.IJ;
import ij.plugin.PlugIn;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.Installation;

/**
 * Runs a menu entry where its libraries are.
 *
 * <p>Fiji has SciJava and ImgLib2, and a second copy on its class path could clash. A plain ImageJ
 * has neither, so there the commands run in a class loader that adds our own copies.
 */
public final class PluginLoader implements PlugIn {
  private static final String COMMAND = "org.spectralmargins.imagej.MenuCommand";
  private static @Nullable ClassLoader loader;

  @Override
  public void run(String argument) {
    try {
      loader()
          .loadClass(COMMAND)
          .asSubclass(PlugIn.class)
          .getConstructor()
          .newInstance()
          .run(argument);
    } catch (ReflectiveOperationException | IOException e) {
      IJ.error(
          "Spectral Margins", "The installation is incomplete; unpack its zip again (" + e + ").");
    }
  }

  private static synchronized ClassLoader loader() throws IOException {
    if (loader == null) {
      ClassLoader plugins = PluginLoader.class.getClassLoader();
      boolean hasLibraries =
          Stream.of("org/scijava/command/Command.class", "net/imglib2/blocks/PrimitiveBlocks.class")
              .allMatch(name -> plugins.getResource(name) != null);
      loader = hasLibraries ? plugins : withOwnLibraries();
    }
    return loader;
  }

  private static ClassLoader withOwnLibraries() throws IOException {
    List<URL> jars = new ArrayList<>(List.of(Installation.code().toUri().toURL()));
    try (Stream<Path> files = Files.list(Installation.baseJars())) {
      for (Path jar : files.toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    return new URLClassLoader(jars.toArray(URL[]::new), IJ.class.getClassLoader());
  }
}
