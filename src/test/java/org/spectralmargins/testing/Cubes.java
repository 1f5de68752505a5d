package org.spectralmargins.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;

/** Cubes made by a formula, so that tests know every value. */
public final class Cubes {
  private Cubes() {}

  @FunctionalInterface
  public interface Formula {
    double at(int x, int y, int band);
  }

  /** A float cube with bands evenly spaced from 450 to 700 nm. */
  public static Cube of(int width, int height, int bands, Formula formula) {
    var channels =
        IntStream.range(0, bands)
            .mapToObj(b -> Channel.at(450 + 250.0 * b / Math.max(1, bands - 1)))
            .toList();
    var planes = new float[bands][width * height];
    for (int band = 0; band < bands; band++) {
      for (int i = 0; i < width * height; i++) {
        planes[band][i] = (float) formula.at(i % width, i / width, band);
      }
    }
    return Cube.of(width, height, Metadata.of("cube", channels), planes);
  }

  /** As {@link #of}, stored as a camera's 16-bit counts. */
  public static Cube counts(int width, int height, int bands, Formula formula) {
    var cube =
        of(width, height, bands, (x, y, band) -> (double) Math.round(formula.at(x, y, band)));
    return cube.withMetadata(cube.metadata().withEncoding(Encoding.of(SampleType.UINT16)));
  }

  public static Path save(Cube cube, Path file) {
    CubeFiles.save(cube, Output.file(file, List.of()), Progress.NONE);
    return file;
  }

  public static float[][] samples(Path file) {
    return CubeFiles.open(file).load(Progress.Task.NONE);
  }
}
