package org.spectralmargins.augment;

import java.util.Arrays;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.SplineInterpolator;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.BandAxis;

/**
 * Weighted sums of a cube's absorbances, and how an instrument's faults move them. Those faults are
 * linear in absorbance, so a few components can be varied without a look at the bands.
 */
public final class Components {
  /** Drift is taken to be linear, with the slope that it has over this distance either way. */
  private static final double DRIFT_SPAN_NM = 3;

  final Metadata bands;
  final RealMatrix weights;

  /** From components back to the bands. */
  final RealMatrix spectra;

  /** What is taken off the weighted sums, so that the tissue's mean is zero. */
  final RealVector means;

  final double[] spreads;

  /** The change of the components for each nanometre of drift: this times them, plus a rest. */
  final RealMatrix drift;

  final RealVector driftAtMean;

  /**
   * Describes the components.
   *
   * @param weights for each component, a weight for each band
   * @param meanSpectrum the tissue's mean absorbance in each band
   * @param spreads each component's standard deviation over the tissue
   */
  public Components(Metadata bands, double[][] weights, double[] meanSpectrum, double[] spreads) {
    this.bands = bands;
    this.weights = MatrixUtils.createRealMatrix(weights);
    this.spectra = new SingularValueDecomposition(this.weights).getSolver().getInverse();
    this.means = this.weights.operate(MatrixUtils.createRealVector(meanSpectrum));
    this.spreads = spreads.clone();
    this.drift = MatrixUtils.createRealMatrix(weights.length, weights.length);
    for (int k = 0; k < weights.length; k++) {
      drift.setColumn(k, this.weights.operate(slope(spectra.getColumn(k))));
    }
    this.driftAtMean = MatrixUtils.createRealVector(this.weights.operate(slope(meanSpectrum)));
  }

  /** The bands themselves. */
  static Components of(Metadata bands) {
    int count = bands.channels().size();
    double[][] identity = MatrixUtils.createRealIdentityMatrix(count).getData();
    return new Components(bands, identity, new double[count], new double[count]);
  }

  public int count() {
    return means.getDimension();
  }

  public double[][] weights() {
    return weights.getData();
  }

  public double[] means() {
    return means.toArray();
  }

  /** Whether there is a spectrum to shift. */
  static boolean canDrift(Metadata bands) {
    if (!bands.hasWavelengths()) {
      return false;
    }
    double[] nm = new BandAxis(bands).wavelengthsNm();
    return nm.length >= 3 && Arrays.stream(nm).distinct().count() == nm.length;
  }

  /** For each band, the change of a spectrum for each nanometre that the filter drifts. */
  private double[] slope(double[] spectrum) {
    double[] slope = new double[spectrum.length];
    if (canDrift(bands)) {
      int[] order = bands.usableChannels();
      BandAxis axis = new BandAxis(bands);
      double[] nm = axis.wavelengthsNm();
      UnivariateFunction curve =
          new SplineInterpolator()
              .interpolate(nm, Arrays.stream(order).mapToDouble(b -> spectrum[b]).toArray());
      for (int i = 0; i < order.length; i++) {
        double above = curve.value(Math.min(axis.lastNm(), nm[i] + DRIFT_SPAN_NM));
        double below = curve.value(Math.max(axis.firstNm(), nm[i] - DRIFT_SPAN_NM));
        slope[order[i]] = (above - below) / (2 * DRIFT_SPAN_NM);
      }
    }
    return slope;
  }
}
