package org.spectralmargins.learn.pixels;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.PixelOperator;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;
import org.spectralmargins.spectral.Tissue;

/**
 * A Mueller image with its features. It has no glass: the specimen is told from its holder by m00
 * alone.
 *
 * @param appearance m00 relative to the specimen's median, as the mean over the wavelengths
 */
record MuellerImage(Cube features, Cube appearance) implements PixelImage {
  /** What is darker than this share of the specimen may be its holder. */
  private static final double HOLDER = 0.2;

  /** Enough for a median, and spread over the whole image. */
  private static final int SAMPLED_RUNS = 1024;

  /** As a share of the image's side. A wider dim zone is a shadow, and not a blurred edge. */
  private static final double MOST_FRINGE = 0.01;

  /** The relative m00 that the picture shows as white. */
  private static final double WHITE = 1.6;

  static MuellerImage of(List<Cube> matrices, FeatureSet set) {
    List<Cube> features = matrices.stream().map(each -> features(each, set)).toList();
    Cube m00 =
        Concatenation.of(matrices.stream().map(cube -> relativeToM00(cube.select(0))).toList());
    PixelOperator.Kernel mean =
        (in, out, count) -> {
          Arrays.fill(out[0], 0, count, 0);
          for (float[] plane : in) {
            for (int i = 0; i < count; i++) {
              out[0][i] += plane[i] / in.length;
            }
          }
        };
    Metadata one = m00.metadata().derive(List.of(Channel.named("m00")));
    return new MuellerImage(Wavelengths.join(features), PixelOperator.apply(m00, one, () -> mean));
  }

  /**
   * The holder is what is very dark and reaches the border. Whatever else is dimmer than the model
   * has seen, such as the os, a shadow or a pool of blood, is tissue of which nothing is known.
   */
  @Override
  public Tissue tissue(Cube cells, double dimmest) {
    float[] m00 = cells.read(cells.bounds())[0];
    int width = cells.width();
    double holder = Math.min(HOLDER, dimmest);
    Mask lit = Mask.of(width, cells.height(), (x, y) -> !(m00[y * width + x] < holder));
    Mask invalid = Mask.of(width, cells.height(), (x, y) -> Float.isNaN(m00[y * width + x]));
    // Dead pixels on the holder hide no tissue.
    Mask specks = invalid.minus(lit.piecesOfAtLeast(Tissue.LEAST_CELLS));
    Mask present = lit.minus(specks).withoutHoles();
    Mask bright = Mask.of(width, cells.height(), (x, y) -> m00[y * width + x] >= dimmest);
    Mask dim = lit.minus(bright).minus(invalid);
    Mask fringe = fringe(lit.inverse(), dim);
    return new Tissue(present, present.minus(bright).or(present.and(fringe)));
  }

  /**
   * At a blurred edge tissue and holder mix, and the brighter half of that blur passes for a
   * lesion. It is taken to be as wide as the dimmer half. A sharp edge has neither.
   */
  private static Mask fringe(Mask dark, Mask dim) {
    Mask rim = dark.dilated().and(dim);
    Mask dimmerHalf = dim.piecesTouching(rim);
    double widthCells = (double) dimmerHalf.count() / Math.max(1, rim.count());
    double most = MOST_FRINGE * Math.max(dark.width(), dark.height());
    return dimmerHalf.isEmpty()
        ? dimmerHalf
        : dimmerHalf.grown((int) Math.ceil(Math.min(widthCells, most)));
  }

  @Override
  public Cube picture(Cube cells) {
    Metadata rgb = cells.metadata().deriveRgb().withName(cells.metadata().stem() + " intensity");
    return cells
        .select(0, 0, 0)
        .map(
            rgb,
            (channel, samples, count) -> {
              for (int i = 0; i < count; i++) {
                samples[i] = (float) Math.round(255 * Math.min(1, samples[i] / WHITE));
              }
            });
  }

  private static Cube features(Cube matrices, FeatureSet set) {
    return switch (set) {
      case DIAGONAL -> relativeToM00(matrices).select(0, 5, 10, 15);
      case DERIVED -> derived(matrices);
      default -> relativeToM00(matrices);
    };
  }

  /** m00 over its median, and the others over m00; all NaN where m00 is not above zero. */
  private static Cube relativeToM00(Cube matrices) {
    float median = specimenMedian(matrices.select(0));
    PixelOperator.Kernel kernel =
        (in, out, count) -> {
          float[] m00 = in[0];
          for (int i = 0; i < count; i++) {
            m00[i] = m00[i] > 0 ? m00[i] : Float.NaN;
            out[0][i] = m00[i] / median;
          }
          for (int k = 1; k < in.length; k++) {
            divide(in[k], m00, out[k], count);
          }
        };
    List<String> names = Elements.MUELLER.subList(0, matrices.channelCount());
    return PixelOperator.apply(
        matrices, Wavelengths.derive(matrices.metadata(), names), () -> kernel);
  }

  private static void divide(float[] values, float[] by, float[] quotients, int count) {
    for (int i = 0; i < count; i++) {
      quotients[i] = values[i] / by[i];
    }
  }

  /** The holder is left out, or the result would depend on how much of the frame it fills. */
  private static float specimenMedian(Cube m00) {
    SparseSample sample = new SparseSample(m00, SAMPLED_RUNS);
    double dark = sample.shareBelow(0, HOLDER * sample.quantile(0, 0.98));
    float median = sample.quantile(0, (1 + dark) / 2);
    return median > 0 ? median : Float.NaN;
  }

  private static Cube derived(Cube matrices) {
    Cube maps =
        Decompositions.polarAndEigenvalues(matrices, NegativeDeterminant.FLIP_SMALLEST, false);
    return maps.select(
        Stream.of("retardance_deg", "lambda1", "lambda2", "lambda3")
            .mapToInt(name -> maps.metadata().channels().indexOf(Channel.named(name)))
            .toArray());
  }
}
