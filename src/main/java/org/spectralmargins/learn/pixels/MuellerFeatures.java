package org.spectralmargins.learn.pixels;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;

/** What a model sees of Mueller matrices. */
final class MuellerFeatures {

  /** Enough for a median, and spread over the whole image. */
  private static final int SAMPLED_RUNS = 1024;

  private MuellerFeatures() {}

  /** The features, and last the m00 of {@link MuellerGround}, as the mean over the wavelengths. */
  static Cube of(List<Cube> matrices, FeatureSet set) {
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
    return Concatenation.of(
        List.of(Wavelengths.join(features), PixelOperator.apply(m00, one, () -> mean)));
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
    double dark = sample.shareBelow(0, MuellerGround.HOLDER * sample.quantile(0, 0.98));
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
