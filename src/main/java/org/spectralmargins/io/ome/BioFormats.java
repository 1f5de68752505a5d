package org.spectralmargins.io.ome;

import static java.util.Objects.requireNonNull;

import ij.IJ;
import java.beans.Expression;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.Installation;
import org.spectralmargins.io.Units;

/** Bio-Formats, bound at run time: Fiji's own, or else a jar beside ours or among our libraries. */
public final class BioFormats {
  /** A system property that names the jar. */
  private static final String JAR_PROPERTY = "margins.bioformats";

  private static final String JAR = "bioformats_package.jar";
  private static final String READER = "loci.formats.ImageReader";
  private static final Map<Path, ClassLoader> JARS = new HashMap<>();

  private BioFormats() {}

  public static boolean isInstalled() {
    return isOnClassPath() || Files.isRegularFile(jar());
  }

  public static String version() throws IOException {
    try {
      return String.valueOf(
          ((Class<?>) type("loci.formats.FormatTools").target()).getField("VERSION").get(null));
    } catch (ReflectiveOperationException e) {
      throw new IOException(jar() + " does not state its version", e);
    }
  }

  /** Ends a sentence that says why Bio-Formats is needed. */
  public static String advice() {
    return "Bio-Formats; use Fiji, or download bioformats_package.jar from"
        + " openmicroscopy.org/bio-formats and save it as "
        + jar()
        + ".";
  }

  /** An object of the library, whose methods are called by name. */
  record Handle(Object target) implements Closeable {
    @Override
    public void close() throws IOException {
      call("close");
    }

    @Nullable Object call(String method, Object... arguments) throws IOException {
      try {
        return new Expression(target, method, arguments).getValue();
      } catch (Exception e) {
        // Its readers meet a damaged file with exceptions of every kind, and wrap Java's errors
        // too.
        WorkFailedException.rethrowOutOfMemory(e);
        throw new IOException(
            e instanceof RuntimeException || e.getMessage() == null
                ? "it is damaged"
                : e.getMessage().strip().replaceAll("\\s+", " "),
            e);
      }
    }

    int number(String method, Object... arguments) throws IOException {
      return (Integer) requireNonNull(call(method, arguments));
    }

    boolean is(String method) throws IOException {
      return (Boolean) requireNonNull(call(method));
    }

    Handle get(String method, Object... arguments) throws IOException {
      return new Handle(requireNonNull(call(method, arguments)));
    }
  }

  /** A reader of a file that sees each pyramid as one series, and has parsed the OME metadata. */
  static Handle open(Path file) throws IOException {
    type("loci.common.DebugTools").call("enableLogging", "OFF");
    Handle reader = type(READER).get("new");
    reader.call(
        "setMetadataStore",
        type("loci.formats.MetadataTools").get("createOMEXMLMetadata").target());
    reader.call("setFlattenedResolutions", false);
    try {
      reader.call("setId", file.toAbsolutePath().toString());
    } catch (IOException e) {
      reader.call("close");
      throw e;
    }
    return reader;
  }

  /** One of the library's lengths in micrometres; NaN if it is absent or in pixels. */
  static double micrometres(@Nullable Object length) throws IOException {
    if (length == null) {
      return Double.NaN;
    }
    Handle quantity = new Handle(length);
    double value = ((Number) quantity.get("value").target()).doubleValue();
    return value * Units.micrometres(quantity.get("unit").get("getSymbol").target().toString());
  }

  private static Handle type(String name) throws IOException {
    try {
      return new Handle(Class.forName(name, true, loader()));
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IOException(jar() + " is not a whole Bio-Formats package", e);
    }
  }

  /** The jar bundles old copies of common libraries, so it gets a class loader of its own. */
  private static synchronized ClassLoader loader() throws IOException {
    if (isOnClassPath()) {
      return IJ.getClassLoader();
    }
    URL[] urls = {jar().toUri().toURL()};
    return JARS.computeIfAbsent(
        jar(), jar -> new URLClassLoader(urls, ClassLoader.getPlatformClassLoader()));
  }

  private static boolean isOnClassPath() {
    return IJ.getClassLoader().getResource(READER.replace('.', '/') + ".class") != null;
  }

  private static Path jar() {
    String given = System.getProperty(JAR_PROPERTY, "");
    Path beside = Installation.code().resolveSibling(JAR);
    Path usual = Files.exists(beside) ? beside : Installation.libraries().resolve(JAR);
    return given.isEmpty() ? usual : Path.of(given);
  }
}
