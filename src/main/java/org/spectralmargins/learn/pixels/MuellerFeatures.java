package org.spectralmargins.learn.pixels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Symptoms;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;

/** What a model sees of Mueller matrices: any of their elements and maps, by name. */
final class MuellerFeatures {
  /** Enough for a median, and spread over the whole image. */
  private static final int SAMPLED_RUNS = 1024;

  private static final int SPREAD_RADIUS = 2;
  private static final NegativeDeterminant RULE = NegativeDeterminant.FLIP_SMALLEST;

  /** Without optical rotation and circular diattenuation, whose signs a mirror reverses. */
  private static final List<String> INVARIANTS =
      List.of(
          "m00",
          "m33",
          "diattenuation",
          "linear_diattenuation",
          "polarizance",
          "linear_polarizance",
          "depolarization",
          "linear_depolarization",
          "linear_retardance_deg",
          "lambda1",
          "lambda2",
          "lambda3");

  private MuellerFeatures() {}

  /** The names of a set's features, for matrices like these. */
  static List<String> names(FeatureSet set, Cube matrices) {
    List<String> elements = matrices.metadata().channelNames();
    return switch (set) {
      case DIAGONAL -> elements.stream().filter(name -> name.matches("m(.)\\1")).toList();
      case DERIVED -> List.of("retardance_deg", "lambda1", "lambda2", "lambda3");
      case INVARIANT -> INVARIANTS.stream().filter(offered(matrices)::contains).toList();
      default -> elements;
    };
  }

  /** Every name that such matrices define. */
  static List<String> offered(Cube matrices) {
    return sources(matrices, 1).stream()
        .flatMap(source -> source.metadata().channelNames().stream())
        .distinct()
        .toList();
  }

  /**
   * The features, and last the m00 of {@link MuellerGround}, as the mean over the wavelengths.
   *
   * @param step the pixels in the side of one that is seen. Matrices are binned before any map is
   *     made of them, since noise would bias the mean of a map.
   */
  static Cube of(List<Cube> matrices, List<String> names, double step) {
    List<Cube> features = new ArrayList<>();
    List<Cube> brightness = new ArrayList<>();
    for (Cube set : matrices) {
      float median = specimenMedian(set.select(0));
      features.add(pick(names, sources(Resize.of(set, step), median)));
      brightness.add(relativeToM00(Resize.of(set.select(0), step), median));
    }
    return Concatenation.of(List.of(Wavelengths.join(features), mean(brightness)));
  }

  /**
   * The {@link FeatureSet#INVARIANT} features with a retardance of 0 where too little polarization
   * is left to define one. An invalid pixel stays so by its other features.
   */
  static Cube withRetardanceDefined(Cube features) {
    List<String> names = features.metadata().channelNames();
    return features.map(
        features.metadata(),
        (channel, samples, count) -> {
          boolean isRetardance = names.get(channel).endsWith("retardance_deg");
          for (int i = 0; isRetardance && i < count; i++) {
            samples[i] = Float.isNaN(samples[i]) ? 0 : samples[i];
          }
        });
  }

  /** That last channel alone, from the m00 of each wavelength. */
  static Cube brightness(List<Cube> intensities) {
    return mean(intensities.stream().map(m00 -> relativeToM00(m00, specimenMedian(m00))).toList());
  }

  /** The first that has a name gives it. */
  private static List<Cube> sources(Cube matrices, float median) {
    Cube elements = relativeToM00(matrices, median);
    Cube orientation = Decompositions.diattenuationAzimuth(matrices);
    if (!MatrixShape.of(matrices).isFull()) {
      return List.of(elements, Decompositions.partial(matrices), orientation);
    }
    Cube polar = Decompositions.luChipman(matrices, RULE);
    Cube symmetric = Decompositions.symmetric(matrices);
    Cube differential = Decompositions.differential(matrices);
    return List.of(
        elements,
        polar,
        Decompositions.eigenvalues(matrices),
        orientation,
        Decompositions.azimuthSpread(polar, SPREAD_RADIUS),
        symmetric,
        differential,
        qualified("symmetric", symmetric),
        qualified("differential", differential));
  }

  private static Cube qualified(String method, Cube maps) {
    List<String> names =
        maps.metadata().channelNames().stream().map(name -> method + "." + name).toList();
    return maps.withMetadata(Wavelengths.derive(maps.metadata(), names));
  }

  /** Each source that is needed is computed once, however many of its channels are. */
  private static Cube pick(List<String> names, List<Cube> sources) {
    List<Cube> needed = new ArrayList<>();
    for (String name : names) {
      Cube source =
          sources.stream()
              .filter(each -> each.metadata().channelNames().contains(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "The %s matrices of %s do not define the feature %s."
                              .formatted(
                                  MatrixShape.of(sources.get(0)), sources.get(0).name(), name)));
      needed.add(source);
    }
    Cube all = Concatenation.of(sources.stream().filter(needed::contains).toList());
    int[] places = names.stream().mapToInt(all.metadata().channelNames()::indexOf).toArray();
    PixelOperator.Kernel copy =
        (in, out, count) -> {
          for (int c = 0; c < places.length; c++) {
            System.arraycopy(in[places[c]], 0, out[c], 0, count);
          }
        };
    return all.metadata().channelNames().equals(names)
        ? all
        : PixelOperator.apply(all, Wavelengths.derive(all.metadata(), names), () -> copy);
  }

  private static Cube mean(List<Cube> planes) {
    PixelOperator.Kernel mean =
        (in, out, count) -> {
          Arrays.fill(out[0], 0, count, 0);
          for (float[] plane : in) {
            for (int i = 0; i < count; i++) {
              out[0][i] += plane[i] / in.length;
            }
          }
        };
    Cube all = Concatenation.of(planes);
    return PixelOperator.apply(
        all, all.metadata().derive(List.of(Channel.named("m00"))), () -> mean);
  }

  /** m00 over its median, and the others over m00; all NaN where m00 is not above zero. */
  private static Cube relativeToM00(Cube matrices, float median) {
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
    Metadata metadata = matrices.metadata();
    return PixelOperator.apply(
        matrices, Wavelengths.derive(metadata, metadata.channelNames()), () -> kernel);
  }

  private static void divide(float[] values, float[] by, float[] quotients, int count) {
    for (int i = 0; i < count; i++) {
      quotients[i] = values[i] / by[i];
    }
  }

  /** The holder is left out, or the result would depend on how much of the frame it fills. */
  private static float specimenMedian(Cube m00) {
    SparseSample sample = new SparseSample(m00, SAMPLED_RUNS);
    double dark = sample.shareBelow(0, Symptoms.HOLDER * sample.quantile(0, 0.98));
    float median = sample.quantile(0, (1 + dark) / 2);
    return median > 0 ? median : Float.NaN;
  }
}
