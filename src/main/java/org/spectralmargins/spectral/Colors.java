package org.spectralmargins.spectral;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Resize;

/** A cube as the eye would see it in daylight or, where it has no such bands, in false colour. */
public final class Colors {
  private static final double[][] XYZ_TO_SRGB = {
    {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}
  };

  /** A cube that spans this much of the visible range gives a recognisable picture. */
  private static final double BLUE_NM = 500;

  private static final double RED_NM = 620;

  /** Pixels without a value are drawn in a grey that no stain resembles. */
  private static final float UNKNOWN_GREY = 128;

  private static final int CURVE_STEPS = 1 << 14;
  private static final float[] SRGB_CURVE = srgbCurve();

  private Colors() {}

  public static boolean areTrue(Metadata metadata) {
    if (metadata.quantity().isPresent()) {
      return false;
    }
    if (!metadata.hasWavelengths()) {
      return isPicture(metadata);
    }
    BandAxis axis = new BandAxis(metadata);
    return axis.distanceToNearestNm(550) < 50
        && axis.firstNm() <= BLUE_NM
        && axis.lastNm() >= RED_NM;
  }

  /** An 8-bit sRGB picture, whose name says so if the colours are false. */
  public static Cube picture(Cube cube) {
    return picture(cube, 1);
  }

  /** The same with one pixel for each square of so many. */
  public static Cube picture(Cube cube, int step) {
    if (cube.metadata().isRgb()) {
      return Resize.of(cube, step);
    }
    if (cube.metadata().quantity().isPresent()) {
      return encode(
          Levels.stretched(
              projection(cube.metadata()).applyUnlimited(Resize.of(cube.values(), step))),
          cube.metadata());
    }
    Cube white = Resize.of(Levels.relativeToWhite(cube), step);
    return encode(projection(cube.metadata()).apply(white), cube.metadata());
  }

  /** From the bands to red, green and blue, each 1 on blank glass. */
  public static Projection projection(Metadata metadata) {
    boolean colorimetric = metadata.hasWavelengths() && areTrue(metadata);
    return new Projection(
        metadata.deriveRgb().channels(), colorimetric ? daylight(metadata) : thirds(metadata));
  }

  /** The picture of the three channels that {@link #projection} gave for {@code source}. */
  public static Cube encode(Cube projected, Metadata source) {
    String kind = areTrue(source) ? "RGB" : "false colour";
    Metadata metadata = projected.metadata().deriveRgb().withName(source.stem() + " " + kind);
    boolean encodedAlready = isPicture(source);
    return projected.map(
        areTrue(source) ? metadata : metadata.withProperty("description", "{false colour}"),
        (channel, samples, count) -> {
          for (int i = 0; i < count; i++) {
            int step = Math.max(0, Math.min(CURVE_STEPS, (int) (samples[i] * CURVE_STEPS + 0.5f)));
            float level = encodedAlready ? Math.round(255f * step / CURVE_STEPS) : SRGB_CURVE[step];
            samples[i] = Float.isNaN(samples[i]) ? UNKNOWN_GREY : level;
          }
        });
  }

  /** The sRGB level, from 0 to 1, of a linear intensity. */
  public static double srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
  }

  /** Whether the channels are red, green and blue, which are taken to be sRGB levels already. */
  public static boolean isPicture(Metadata metadata) {
    return metadata.channels().equals(metadata.deriveRgb().channels());
  }

  /** Integrates by trapezoids over both the cube's wavelengths and the standard's. */
  private static double[][] daylight(Metadata metadata) {
    BandAxis axis = new BandAxis(metadata);
    DoubleStream standard =
        DoubleStream.iterate(
            Cie1931.FIRST_NM, nm -> nm <= Cie1931.LAST_NM, nm -> nm + Cie1931.STEP_NM);
    double[] nm =
        DoubleStream.concat(standard, Arrays.stream(axis.wavelengthsNm()))
            .filter(wavelength -> wavelength >= Cie1931.FIRST_NM && wavelength <= Cie1931.LAST_NM)
            .sorted()
            .toArray();
    double[][] rgb = new double[3][nm.length];
    double whiteY = 0;
    for (int i = 0; i < nm.length; i++) {
      double width = nm[Math.min(i + 1, nm.length - 1)] - nm[Math.max(i - 1, 0)];
      whiteY += width * Cie1931.daylightResponse(1, nm[i]);
      for (int primary = 0; primary < 3; primary++) {
        for (int xyz = 0; xyz < 3; xyz++) {
          rgb[primary][i] +=
              XYZ_TO_SRGB[primary][xyz] * width * Cie1931.daylightResponse(xyz, nm[i]);
        }
      }
    }
    double scale = 1 / whiteY;
    return Arrays.stream(rgb)
        .map(row -> axis.fold(nm, Arrays.stream(row).map(weight -> weight * scale).toArray()))
        .toArray(double[][]::new);
  }

  /** The mean of each third of the bands, the longest in red. A picture keeps its own order. */
  private static double[][] thirds(Metadata metadata) {
    int[] bands = metadata.usableChannels();
    double[][] rgb = new double[3][metadata.channels().size()];
    for (int third = 0; third < 3; third++) {
      int from = third * bands.length / 3;
      int to = Math.max(from + 1, (third + 1) * bands.length / 3);
      for (int i = from; i < to; i++) {
        rgb[isPicture(metadata) ? third : 2 - third][bands[i]] = 1.0 / (to - from);
      }
    }
    return rgb;
  }

  private static float[] srgbCurve() {
    float[] curve = new float[CURVE_STEPS + 1];
    for (int i = 0; i <= CURVE_STEPS; i++) {
      curve[i] = Math.round(255 * srgb((double) i / CURVE_STEPS));
    }
    return curve;
  }
}
