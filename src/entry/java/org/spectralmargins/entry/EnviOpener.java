package org.spectralmargins.entry;

import ij.ImagePlus;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.scijava.io.AbstractIOPlugin;
import org.scijava.io.IOPlugin;
import org.scijava.io.location.FileLocation;
import org.scijava.io.location.Location;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Plugin;

/** Lets Fiji's File > Open, and a file that is dropped on it, open an ENVI header as its cube. */
@Plugin(type = IOPlugin.class, attrs = @Attr(name = "eager"))
public final class EnviOpener extends AbstractIOPlugin<ImagePlus> {
  @Override
  public Class<ImagePlus> getDataType() {
    return ImagePlus.class;
  }

  /** Analyze's and Radiance's files have the same ending. */
  @Override
  public boolean supportsOpen(Location source) {
    if (!(source instanceof FileLocation)
        || !source.getName().toLowerCase(Locale.ROOT).endsWith(".hdr")
        || !Margins_Bridge.isJavaRecent()) {
      return false;
    }
    try (InputStream in = Files.newInputStream(((FileLocation) source).getFile().toPath())) {
      byte[] start = new byte[8];
      return in.read(start) > 0 && new String(start, StandardCharsets.UTF_8).contains("ENVI");
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public ImagePlus open(Location source) throws IOException {
    // Fiji shows only a Dataset by itself, and does not say whether its caller wants a window.
    boolean shows =
        Stream.of(new Throwable().getStackTrace())
            .anyMatch(
                call -> call.getMethodName().matches("intercept(FileOpen|OpenRecent|Drag.*)"));
    try {
      Object opener =
          Class.forName("org.spectralmargins.imagej.CubeOpener").getConstructor().newInstance();
      return ((BiFunction<File, Boolean, ImagePlus>) opener)
          .apply(((FileLocation) source).getFile(), shows);
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
