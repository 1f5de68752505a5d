package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Region;

/**
 * The light in a set of raw intensities: the dark level is taken off, and a pixel becomes NaN in
 * every channel if any of them is saturated or missing, or if it is too dark to measure.
 */
public final class Signal {
  private final Cube raw;
  private final @Nullable Cube dark;
  private final float saturation;
  private final float floor;
  private final LongAdder saturatedPixels = new LongAdder();
  private final LongAdder darkPixels = new LongAdder();
  private final LongAdder missingPixels = new LongAdder();

  /**
   * Prepares the subtraction.
   *
   * @param dark one frame for all intensities, or one for each
   * @param minSignal the mean intensity above dark at or under which a pixel is masked; by default
   *     twice the noise of the dark frame
   */
  public Signal(Cube raw, @Nullable Cube dark, @Nullable Double minSignal) {
    this.raw = raw.values();
    this.dark = dark == null ? null : dark.values();
    this.saturation = (float) this.raw.metadata().encoding().saturationLevel();
    double noise = this.dark == null ? 0 : noiseOf(this.dark);
    this.floor = (float) (minSignal == null ? 2 * noise : minSignal);
  }

  public Cube cube() {
    Cube source = dark == null ? raw : Concatenation.of(List.of(raw, dark));
    return PixelOperator.apply(
        source, raw.metadata().withEncoding(Encoding.FLOAT), Subtraction::new);
  }

  /** How many of the pixels read so far were masked, by cause. */
  public record Masked(long saturated, long dark, long missing) {}

  public Masked masked() {
    return new Masked(saturatedPixels.sum(), darkPixels.sum(), missingPixels.sum());
  }

  /** The standard deviation, from the median step between neighbours along the middle row. */
  private static double noiseOf(Cube dark) {
    float[] row = dark.select(0).read(new Region(0, dark.height() / 2, dark.width(), 1))[0];
    double[] steps =
        IntStream.range(1, row.length)
            .mapToDouble(x -> Math.abs(row[x] - row[x - 1]))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    return steps.length < 8 ? 0 : steps[steps.length / 2] / 0.954;
  }

  private final class Subtraction implements PixelOperator.Kernel {
    private final float[][] scratch = PixelOperator.floats(3);
    private final float[] peak = scratch[0];
    private final float[] total = scratch[1];
    private final float[] zeros = scratch[2];

    @Override
    public void apply(float[][] in, float[][] out, int count) {
      int frames = in.length - out.length;
      Arrays.fill(peak, 0);
      Arrays.fill(total, 0);
      for (int c = 0; c < out.length; c++) {
        subtract(in[c], frames == 0 ? zeros : in[out.length + c % frames], out[c], total, count);
        if (saturation < Float.MAX_VALUE) {
          raise(peak, in[c], count);
        }
      }
      float least = floor * out.length;
      for (int i = 0; i < count; i++) {
        if (!(peak[i] < saturation && total[i] > least && total[i] <= Float.MAX_VALUE)) {
          (peak[i] >= saturation
                  ? saturatedPixels
                  : Float.isFinite(total[i]) ? darkPixels : missingPixels)
              .increment();
          for (float[] plane : out) {
            plane[i] = Float.NaN;
          }
        }
      }
    }
  }

  private static void subtract(float[] raw, float[] dark, float[] out, float[] total, int count) {
    for (int i = 0; i < count; i++) {
      float light = raw[i] - dark[i];
      out[i] = light;
      total[i] += light;
    }
  }

  private static void raise(float[] peak, float[] samples, int count) {
    for (int i = 0; i < count; i++) {
      peak[i] = Math.max(peak[i], samples[i]);
    }
  }
}
