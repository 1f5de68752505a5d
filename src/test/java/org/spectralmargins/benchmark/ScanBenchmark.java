package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.testing.Scans;

/**
 * Writes a simulated scan of 100 fields of 1000 x 1000 x 84, and the labels of one, for {@code
 * scripts/benchmarks/batch.py}. All fields are links to one file, so that they fit any disk.
 */
public final class ScanBenchmark {
  private static final double PIXEL_UM = 0.556;
  private static final int SIDE = 1000;

  private ScanBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    var folder = Path.of(arguments[0]);
    var nm = IntStream.range(0, 84).mapToDouble(band -> 467 + 254.0 * band / 83).toArray();
    var slide = new SimulatedSlide(1, SIDE * PIXEL_UM, SIDE * PIXEL_UM);
    var field = slide.transmittance(PIXEL_UM, nm);
    Scans.write(folder.resolve("100"), 10, 10, (x, y) -> field);
    RoiSetFile.write(slide.truth(PIXEL_UM), Optional.empty(), folder.resolve("truth.zip"));
  }
}
