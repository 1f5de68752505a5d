package org.spectralmargins.imagej;

import ij.ImagePlus;
import java.io.File;
import java.util.Optional;
import java.util.function.BiFunction;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.windows.Pictures;

/** Opens a file for Fiji's own File > Open, and shows it if asked to. */
public final class CubeOpener implements BiFunction<File, Boolean, ImagePlus> {
  @Override
  public ImagePlus apply(File file, Boolean shows) {
    ImagePlus image =
        new Pictures(null, Progress.NONE)
            .of(CubeFiles.open(file.toPath()), Optional.of(file.toPath()));
    if (shows) {
      Pictures.show(image);
    }
    return image;
  }
}
