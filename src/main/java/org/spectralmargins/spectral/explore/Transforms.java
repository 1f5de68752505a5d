package org.spectralmargins.spectral.explore;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.Projection;

/** Changes to each pixel's spectrum that keep its wavelengths. All are lazy. */
public final class Transforms {
  private Transforms() {}

  /** The optical density, -log10 of a transmittance; NaN where that is not above zero. */
  public static Cube absorbance(Cube transmittance) {
    if (transmittance.metadata().quantity().isPresent()) {
      throw new BadInputException(
          "%s holds %s, which has no absorbance."
              .formatted(transmittance.name(), transmittance.metadata().quantity().get()));
    }
    return Levels.relativeToWhite(transmittance)
        .map(
            Bands.result(transmittance, "absorbance", transmittance.metadata().channels()),
            (band, samples, count) -> {
              for (int i = 0; i < count; i++) {
                samples[i] =
                    samples[i] > 0 ? (float) (-Math.log(samples[i]) / Math.log(10)) : Float.NaN;
              }
            });
  }

  /**
   * Savitzky and Golay's filter: the value or a derivative of a polynomial that is fitted to a
   * window of bands, at their true wavelengths. The first and last window serve the bands at the
   * ends.
   *
   * @param derivative 0 to smooth; a slope is per nm, or per band where there are no wavelengths
   */
  public static Cube savitzkyGolay(Cube cube, int window, int degree, int derivative) {
    Cube usable = Bands.usable(cube);
    int count = usable.channelCount();
    if (window % 2 == 0 || window > count || degree >= window || derivative > degree) {
      throw new BadInputException(
          "\"window\" must be odd and at most the %s bands of %s, and \"degree\" under it and at least %s."
              .formatted(count, cube.name(), derivative));
    }
    double[] nm =
        usable.metadata().hasWavelengths()
            ? usable.metadata().wavelengthsNm()
            : IntStream.range(0, count).asDoubleStream().toArray();
    double[][] weights = new double[count][count];
    for (int band = 0; band < count; band++) {
      int first = Math.max(0, Math.min(count - window, band - window / 2));
      double unit = Math.max(1e-9, nm[first + window - 1] - nm[first]);
      double[][] powers = new double[window][degree + 1];
      for (int i = 0; i < window; i++) {
        double distance = (nm[first + i] - nm[band]) / unit;
        Arrays.setAll(powers[i], power -> Math.pow(distance, power));
      }
      RealVector fit =
          new SingularValueDecomposition(MatrixUtils.createRealMatrix(powers))
              .getSolver()
              .getInverse()
              .getRowVector(derivative);
      double scale = (double) CombinatoricsUtils.factorial(derivative) / Math.pow(unit, derivative);
      System.arraycopy(fit.mapMultiply(scale).toArray(), 0, weights[band], first, window);
    }
    List<Channel> channels = usable.metadata().channels();
    Metadata smoothed =
        usable
            .metadata()
            .withEncoding(Encoding.FLOAT)
            .withName(cube.metadata().stem() + " smoothed");
    return new Projection(channels, weights)
        .applyUnlimited(usable)
        .withMetadata(
            derivative == 0 ? smoothed : Bands.result(cube, "derivative " + derivative, channels));
  }
}
