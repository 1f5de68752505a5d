package org.spectralmargins.learn.patches;

import java.awt.geom.AffineTransform;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.Tissue;

/**
 * Draws batches in which every class is equally common, and varies each patch as another slide
 * might: turned, mirrored, zoomed, under another lamp, and stained more or less.
 */
public final class BatchSampler {
  private static final double ZOOM = 0.2;
  private static final double LAMP = 0.06;
  private static final double STAIN_STRENGTH = 0.2;
  private static final double STAIN_MIXING = 0.05;
  private static final double TINT = 0.2;

  private final List<List<PatchPool.Sample>> byClass;
  private final double[] glass;
  private final double[] means;
  private final int side;
  private final Random random;
  private int nextClass;

  public BatchSampler(
      List<PatchPool.Sample> samples, PrincipalBands features, int side, Random random) {
    this.byClass =
        List.copyOf(
            samples.stream()
                .collect(
                    Collectors.groupingBy(
                        PatchPool.Sample::label, TreeMap::new, Collectors.toList()))
                .values());
    this.glass = features.glass();
    this.means = features.means();
    this.side = side;
    this.random = random;
  }

  public Batch next(int size) {
    Batch batch = new Batch(Patches.blank(size, side, glass.length), new int[size]);
    for (int i = 0; i < size; i++) {
      List<PatchPool.Sample> candidates = byClass.get(nextClass++ % byClass.size());
      PatchPool.Sample sample = candidates.get(random.nextInt(candidates.size()));
      batch.labels()[i] = sample.label();
      sample.cut(randomView(), batch.patches(), i);
      restain(batch.patches(), i);
    }
    return batch;
  }

  private AffineTransform randomView() {
    double cell = (double) side / Tissue.CELLS_PER_PATCH;
    AffineTransform view = AffineTransform.getTranslateInstance(within(cell), within(cell));
    view.rotate(within(Math.PI));
    double zoom = Math.exp(within(ZOOM));
    view.scale(random.nextBoolean() ? zoom : -zoom, zoom);
    return view;
  }

  /** Applies one random affine map to the features of every pixel. */
  private void restain(Patches patches, int patch) {
    int channels = glass.length;
    double lamp = 1 + within(LAMP);
    double strength = Math.exp(within(STAIN_STRENGTH));
    float[] matrix = new float[channels * channels];
    float[] offsets = new float[channels];
    for (int to = 0; to < channels; to++) {
      double offset = (1 - strength) * glass[to] + TINT * random.nextGaussian();
      for (int from = 0; from < channels; from++) {
        // Mixing is about the mean: a weak component's mean can be many times its spread.
        double mixing = STAIN_MIXING * random.nextGaussian();
        matrix[to * channels + from] = (float) ((from == to ? strength * lamp : 0) + mixing);
        offset -= mixing * means[from];
      }
      offsets[to] = (float) offset;
    }
    float[] values = patches.values();
    float[] pixel = new float[channels];
    for (int at = patches.start(patch), end = patches.start(patch + 1); at < end; at += channels) {
      System.arraycopy(values, at, pixel, 0, channels);
      for (int to = 0; to < channels; to++) {
        float sum = offsets[to];
        for (int from = 0; from < channels; from++) {
          sum += matrix[to * channels + from] * pixel[from];
        }
        values[at + to] = sum;
      }
    }
  }

  private double within(double bound) {
    return (2 * random.nextDouble() - 1) * bound;
  }
}
