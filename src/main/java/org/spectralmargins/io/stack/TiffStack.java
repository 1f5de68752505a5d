package org.spectralmargins.io.stack;

import ij.ImagePlus;
import ij.VirtualStack;
import ij.io.FileInfo;
import ij.io.FileSaver;
import ij.io.TiffEncoder;
import ij.process.ImageProcessor;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;

/** Writes TIFF stacks as ImageJ does. */
public final class TiffStack {
  private static final long LEAST_DEFLATED_PIXELS = 1 << 18;

  /** A deflated file is decoded whole when it is read. */
  private static final long MOST_DEFLATED_SAMPLES = 1 << 26;

  private TiffStack() {}

  public static void write(Cube cube, Path file, Progress.Task progress) throws IOException {
    requireExactInImageJ(cube);
    if (TiffPlanes.suits(cube)) {
      TiffPlanes.write(cube, file, progress);
    } else {
      encode(cube, file, progress);
    }
  }

  /** For a map that was enlarged, which deflates to a small share. */
  public static void writeMap(Cube map, Path file, Progress.Task progress) throws IOException {
    if (map.pixelCount() < LEAST_DEFLATED_PIXELS
        || map.pixelCount() * map.channelCount() > MOST_DEFLATED_SAMPLES
        || map.height() == 1) {
      write(map, file, progress);
    } else {
      TiffPlanes.writeDeflated(map, file, progress);
    }
  }

  static void encode(Cube cube, Path file, Progress.Task progress) throws IOException {
    long bytes = Float.BYTES * cube.pixelCount() * cube.channelCount();
    boolean cheaperAtOnce =
        cube.access() == Cube.Access.BY_PIXEL
            && !cube.metadata().isRgb()
            && bytes < Runtime.getRuntime().maxMemory() / 3;
    ImagePlus image =
        ImagePlusCubes.toImage(cheaperAtOnce ? cube.inMemory(progress) : cube, progress);
    FileInfo info = image.getFileInfo();
    info.info = image.getInfoProperty();
    info.description = new FileSaver(image).getDescriptionString();
    if (!cube.metadata().isRgb()) {
      info.sliceLabels =
          cube.metadata().channels().stream().map(StackMetadata::label).toArray(String[]::new);
    }
    if (image.getStack() instanceof CubeStack planes && planes.getSize() > 1) {
      info.virtualStack =
          new VirtualStack(cube.width(), cube.height(), null, null) {
            @Override
            public ImageProcessor getProcessor(int slice) {
              progress.update((double) slice / planes.getSize());
              // The image has computed its first plane already, and a calibration counts every
              // read.
              return slice == 1 ? image.getProcessor() : planes.getProcessor(slice);
            }
          };
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
      new TiffEncoder(info).write(out);
    }
  }

  private static void requireExactInImageJ(Cube cube) {
    if (cube.metadata().encoding().type().fitsFloat()) {
      return;
    }
    BlockReader reader = cube.reader();
    for (Region strip : cube.bounds().strips(1 << 16)) {
      for (int channel = 0; channel < cube.channelCount(); channel++) {
        for (double value : reader.readExactly(strip, channel)) {
          if ((float) value != value && !Double.isNaN(value)) {
            throw new BadInputException(
                "%s holds %s values that an ImageJ TIFF would round; save it as .hdr."
                    .formatted(cube.name(), cube.metadata().encoding().type()));
          }
        }
      }
    }
  }
}
