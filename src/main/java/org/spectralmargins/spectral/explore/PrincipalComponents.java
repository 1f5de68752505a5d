package org.spectralmargins.spectral.explore;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Region;

/**
 * The directions in which spectra vary most: plainly, or against their noise.
 *
 * @param fitted the usable bands of the cube that they were found in
 * @param weights for each component, from the strongest down, a weight for each of those bands
 * @param variances of each component. Those of the minimum noise fraction are in units of the
 *     noise.
 */
public record PrincipalComponents(
    String method, Metadata fitted, double[] mean, double[][] weights, double[] variances) {
  /** Noise that is weaker than this share of the strongest is rounding. */
  private static final double WEAKEST_NOISE = 1e-12;

  public static PrincipalComponents pca(Cube cube) {
    Cube usable = Bands.usable(cube);
    return of(
        "principal components",
        usable,
        MatrixUtils.createRealIdentityMatrix(usable.channelCount()));
  }

  /** The noise is half the variance between each pixel and the one below it to the right. */
  public static PrincipalComponents mnf(Cube cube) {
    Cube usable = Bands.usable(cube);
    if (Math.min(cube.width(), cube.height()) < 2) {
      throw new BadInputException(
          cube.name() + " has no neighbouring rows and columns to tell its noise by.");
    }
    Region upper = new Region(0, 0, cube.width() - 1, cube.height() - 1);
    Cube pairs =
        Concatenation.of(
            List.of(
                usable.crop(upper), usable.crop(new Region(1, 1, upper.width(), upper.height()))));
    PixelOperator.Kernel subtract =
        (in, out, count) -> {
          for (int band = 0; band < out.length; band++) {
            for (int i = 0; i < count; i++) {
              out[band][i] = in[band][i] - in[out.length + band][i];
            }
          }
        };
    SingularValueDecomposition noise =
        new SingularValueDecomposition(
            SpectralSample.of(PixelOperator.apply(pairs, usable.metadata(), () -> subtract))
                .covariance()
                .scalarMultiply(0.5));
    double[] gains =
        Arrays.stream(noise.getSingularValues())
            .map(v -> v > WEAKEST_NOISE * noise.getNorm() ? 1 / Math.sqrt(v) : 0)
            .toArray();
    return of("MNF components", usable, new DiagonalMatrix(gains).multiply(noise.getVT()));
  }

  private static PrincipalComponents of(String method, Cube usable, RealMatrix whitening) {
    SpectralSample sample = SpectralSample.of(usable);
    SingularValueDecomposition axes =
        new SingularValueDecomposition(
            whitening.multiply(sample.covariance()).multiply(whitening.transpose()));
    double[][] weights = axes.getVT().multiply(whitening).getData();
    for (double[] row : weights) {
      // An axis has no sign of its own, so its largest weight is made positive.
      double sign =
          Math.signum(
                      Arrays.stream(row).max().orElseThrow()
                          + Arrays.stream(row).min().orElseThrow())
                  < 0
              ? -1
              : 1;
      Arrays.setAll(row, band -> sign * row[band]);
    }
    return new PrincipalComponents(
        method, usable.metadata(), sample.mean(), weights, axes.getSingularValues());
  }

  /** The first few of a cube with the same bands, lazily. */
  public Cube apply(Cube cube, int count) {
    double[][] kept = Arrays.copyOf(weights, Math.min(count, weights.length));
    double[] centres = MatrixUtils.createRealMatrix(kept).operate(mean);
    List<Channel> names =
        IntStream.rangeClosed(1, kept.length)
            .mapToObj(k -> Channel.named("component " + k))
            .toList();
    return Bands.sums(Bands.usableLike(cube, fitted), kept)
        .map(
            Bands.result(cube, method + " of " + fitted.stem(), names),
            (k, samples, length) -> {
              float centre = (float) centres[k];
              for (int i = 0; i < length; i++) {
                samples[i] -= centre;
              }
            });
  }
}
