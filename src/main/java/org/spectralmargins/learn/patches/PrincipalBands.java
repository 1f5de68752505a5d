package org.spectralmargins.learn.patches;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.model.FittedImage;

/**
 * The directions in which the labelled spectra vary most.
 *
 * @param weights for each component, a weight for each of the model's bands
 * @param means each component's mean over the labelled spectra
 */
public record PrincipalBands(double[][] weights, double[] means) {
  private static final int SPECTRA = 4000;
  private static final int MOST_BLOCKS = 200;

  /** Weak components are raised most of the way to the strongest: they carry stain, and noise. */
  private static final double WHITENING = 0.75;

  private static final double WEAKEST = 0.01;

  public static PrincipalBands of(List<Block> blocks, int count, long seed) {
    double[][] spectra =
        sample(blocks.subList(0, Math.min(MOST_BLOCKS, blocks.size())), new Random(seed));
    int bands = spectra[0].length;
    double[] mean = new double[bands];
    Arrays.setAll(
        mean,
        b ->
            Arrays.stream(spectra)
                .mapToDouble(s -> s[b])
                .filter(Double::isFinite)
                .average()
                .orElse(0));
    EigenDecomposition eigen =
        new EigenDecomposition(new Array2DRowRealMatrix(covariance(spectra, mean), false));

    double strongest = Math.sqrt(Math.max(1e-6, eigen.getRealEigenvalue(0)));
    double[][] weights = new double[Math.min(count, bands)][];
    double[] means = new double[weights.length];
    for (int k = 0; k < weights.length; k++) {
      double share =
          Math.max(WEAKEST, Math.sqrt(Math.max(0, eigen.getRealEigenvalue(k))) / strongest);
      weights[k] =
          eigen.getEigenvector(k).mapDivide(strongest * Math.pow(share, WHITENING)).toArray();
      for (int band = 0; band < bands; band++) {
        means[k] += weights[k][band] * mean[band];
      }
    }
    return new PrincipalBands(weights, means);
  }

  /** Each component's value on blank glass. */
  public double[] glass() {
    return Arrays.stream(weights).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
  }

  private static double[][] sample(List<Block> blocks, Random random) {
    List<double[]> spectra = new ArrayList<>();
    for (Block block : blocks) {
      FittedImage image = block.image();
      Cube resized = Resize.of(image.values(), image.step());
      BlockReader reader = resized.reader();
      float[][] pixel = new float[resized.channelCount()][1];
      int cellSide = image.cellSide();
      for (int i = 0; i <= SPECTRA / blocks.size(); i++) {
        Block.Spot spot = block.spots().get(random.nextInt(block.spots().size()));
        reader.read(new Region(spot.x() * cellSide, spot.y() * cellSide, 1, 1), 0, pixel);
        spectra.add(Arrays.stream(image.bands()).mapToDouble(band -> value(band, pixel)).toArray());
      }
    }
    return spectra.toArray(double[][]::new);
  }

  private static double value(double[] weights, float[][] pixel) {
    double sum = 0;
    for (int channel = 0; channel < weights.length; channel++) {
      sum +=
          weights[channel] == 0
              ? 0
              : weights[channel] * Math.max(0, Math.min(1, pixel[channel][0]));
    }
    return sum;
  }

  /** A missing sample counts as the mean. */
  private static double[][] covariance(double[][] spectra, double[] mean) {
    double[][] covariance = new double[mean.length][mean.length];
    double[] centred = new double[mean.length];
    double scale = 1 / Math.sqrt(spectra.length);
    for (double[] spectrum : spectra) {
      Arrays.setAll(centred, b -> Double.isNaN(spectrum[b]) ? 0 : (spectrum[b] - mean[b]) * scale);
      for (int a = 0; a < mean.length; a++) {
        for (int b = 0; b < mean.length; b++) {
          covariance[a][b] += centred[a] * centred[b];
        }
      }
    }
    return covariance;
  }
}
