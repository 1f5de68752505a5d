package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.spectral.stain.Unmixing;
import org.spectralmargins.testing.Cubes;

/**
 * Times RandAugment and unmixing of one simulated 224 x 224 x 84 patch, and leaves the patch in a
 * folder for {@code scripts/benchmarks/augment.py} to give to the peers.
 */
public final class AugmentBenchmark {
  private static final int SIDE = 224;
  private static final int DRAWS = 330;

  private AugmentBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    var nm = IntStream.range(0, 84).mapToDouble(band -> 467 + 254.0 * band / 83).toArray();
    var field = new SimulatedSlide(1, 2000, 2000).transmittance(900, 900, SIDE, SIDE, 0.62, nm);
    var clean = field.load(Progress.Task.NONE);
    var random = new Random(1);
    for (var plane : clean) {
      for (int i = 0; i < plane.length; i++) {
        plane[i] = (float) Math.max(0, Math.min(1, plane[i] + 0.005 * random.nextGaussian()));
      }
    }
    var patch = Cube.of(SIDE, SIDE, field.metadata(), clean);
    CubeFiles.write(patch, Path.of(arguments[0], "patch.hdr"), Progress.NONE);

    var augment = new RandAugment(Preset.PUBLISHED, patch.metadata(), 1);
    var planes = ThreadLocal.withInitial(() -> patch.read(patch.bounds()));
    IntConsumer draw =
        number -> {
          // Training changes a patch that it has just read, so the single thread's copy is not
          // counted.
          patch.reader().read(patch.bounds(), 0, planes.get());
          augment.apply(planes.get(), SIDE, SIDE, number);
        };
    double alone = Timing.medianMs(3, () -> IntStream.range(0, DRAWS).forEach(draw));
    double parallel =
        Timing.medianMs(3, () -> Workers.forEach(DRAWS, Progress.Task.NONE, () -> draw));
    double copy = Timing.medianMs(51, () -> patch.reader().read(patch.bounds(), 0, planes.get()));
    System.out.println("randaugment_one_thread " + (alone / DRAWS - copy));
    System.out.println("randaugment_all_threads " + parallel / DRAWS);

    Runnable unmix =
        () -> Unmixing.of(patch, Unmixing.Mixing.ABSORBANCE).amounts(patch).read(patch.bounds());
    Timing.report("nmf", 101, unmix);
    var unmixing = Unmixing.of(patch, Unmixing.Mixing.ABSORBANCE);
    CubeFiles.write(unmixing.amounts(patch), Path.of(arguments[0], "maps.hdr"), Progress.NONE);
    var spectra = Cubes.of(3, 1, nm.length, (k, y, band) -> unmixing.spectrum(k)[band]);
    CubeFiles.write(spectra, Path.of(arguments[0], "spectra.hdr"), Progress.NONE);
  }
}
