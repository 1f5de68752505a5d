package org.spectralmargins.polarimetry.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Wavelengths;

/** A calibration at one wavelength, from air, two polarisers and a wave plate. */
public final class EigenvalueCalibration {
  /**
   * K's second smallest eigenvalue over its largest; a quarter-wave plate at 30 degrees has 0.09.
   */
  private static final double LEAST_UNIQUENESS = 2e-3;

  private static final double WORST_QUALITY_DB = -15;

  /** An element of a rebuilt reference may be this far from the ideal part's, as a share of m00. */
  private static final double MOST_MISFIT = 0.12;

  private static final double NOTABLE_MISFIT = 0.02;

  private static final double MAX_CONDITION = 1e4;
  private static final double MAX_ANGLE_ERROR_DEG = 10;

  private final double[][] measured;
  private final LightPath path;
  private final double[] fitted;
  private final ReferenceFit fit;

  /**
   * Fits the angles of the references, then solves for A and W.
   *
   * @param measured the 16 dark-free intensities of air (or the bare mirror), of a polariser at 0,
   *     of one near 90, and of a plate of less than a half wave
   * @param plateDeg about where the plate's fast axis stands
   * @param source what messages call the measurements
   * @throws BadInputException if they do not fix one solution
   */
  public EigenvalueCalibration(
      double[][] measured, double plateDeg, LightPath path, String source) {
    this.measured = measured;
    this.path = path;
    if (!(condition(measured[0]) < MAX_CONDITION)) {
      throw new BadInputException(
          "In %s the measurement of air is singular; it must be taken with no reference in the beam."
              .formatted(source));
    }
    double[] nominal = {90, plateDeg, 0};
    requireUnique(nominal, source);
    fit = new ReferenceFit(measured, nominal);
    fitted = fit.parameters;
    if (!(fit.qualityDb < WORST_QUALITY_DB)) {
      throw new BadInputException(
          "%s do not fit two polarisers and a wave plate (quality %s dB; %s); check their order and the dark frame."
              .formatted(
                  source, Numbers.format(fit.qualityDb, 3), Suspect.describe(measured, fit)));
    }
    if (Math.max(Math.abs(fitted[0] - 90), Math.abs(fitted[1] - plateDeg)) > MAX_ANGLE_ERROR_DEG) {
      throw new BadInputException(
          "%s put the second polariser at %s and the plate at %s degrees, not near 90 and %s; check their order and \"plate_angle\"."
              .formatted(
                  source,
                  Numbers.format(fitted[0], 3),
                  Numbers.format(fitted[1], 3),
                  Numbers.format(plateDeg)));
    }
    requireUnique(fitted, source);
    if (!(fit.worstMisfit() <= MOST_MISFIT)) {
      throw new BadInputException(
          "%s do not come back as physical parts, whose elements may be off by %s (%s)."
              .formatted(source, MOST_MISFIT, Suspect.describe(measured, fit)));
    }
  }

  /** Each reference as this calibration measures it. */
  public ReferenceFit evidence() {
    return fit;
  }

  /** What the user should know of references that pass, but fit worse than good ones do. */
  public Optional<String> doubt(String source) {
    return fit.worstMisfit() > NOTABLE_MISFIT
        ? Optional.of("%s fit poorly (%s).".formatted(source, Suspect.describe(measured, fit)))
        : Optional.empty();
  }

  /** K's smallest eigenvalue over its second smallest. The lower, the better. */
  public double qualityDb() {
    return fit.qualityDb;
  }

  public double polarizerDeg() {
    return fitted[0];
  }

  public double plateDeg() {
    return fitted[1];
  }

  /** Of both passes, where the light crosses the plate twice. */
  public double plateRetardanceDeg() {
    return fit.retardanceDeg;
  }

  /** A, in the units of the intensities. */
  public double[] analyzer() {
    return Arrays.copyOfRange(new Pixels().solve(measured), 0, 16);
  }

  /** W, with W00 = 1. */
  public double[] generator() {
    return Arrays.copyOfRange(new Pixels().solve(measured), 16, 32);
  }

  /** The largest singular value over the smallest; 1.73 at best. */
  public static double condition(double[] matrix) {
    double[] values = singularValues(matrix);
    return values[0] / values[3];
  }

  static double[] singularValues(double[] matrix) {
    double[][] rows = new double[4][];
    Arrays.setAll(rows, i -> Arrays.copyOfRange(matrix, 4 * i, 4 * i + 4));
    return new SingularValueDecomposition(new Array2DRowRealMatrix(rows)).getSingularValues();
  }

  /**
   * Solves every pixel with the fitted angles.
   *
   * @param references the four signals, in the order of the constructor
   * @return 16 channels of A, then 16 of W
   */
  public Cube perPixel(List<Cube> references) {
    List<String> names =
        Stream.of("a", "w").flatMap(letter -> Elements.names(letter, 4, 4).stream()).toList();
    Metadata metadata = path.mark(Wavelengths.derive(references.get(0).metadata(), names));
    return PixelOperator.apply(Concatenation.of(references), metadata, Pixels::new);
  }

  private final class Pixels implements PixelOperator.Kernel {
    private final ReferenceSolver solver = new ReferenceSolver(fitted[0], fitted[1], fitted[2]);
    private final double[][] pixel = new double[4][16];
    private final double[] w = new double[16];

    private final double[] both = new double[32];

    @Override
    public void apply(float[][] in, float[][] out, int count) {
      for (int i = 0; i < count; i++) {
        for (int reference = 0; reference < 4; reference++) {
          Matrix4.gather(in, 16 * reference, i, pixel[reference]);
        }
        solve(pixel);
        for (int k = 0; k < 32; k++) {
          out[k][i] = (float) both[k];
        }
      }
    }

    double[] solve(double[][] intensities) {
      solver.assemble(intensities);
      System.arraycopy(fit.generator, 0, w, 0, 16);
      solver.refine(w);
      solver.fitAnalyzer(intensities, w, both);
      System.arraycopy(w, 0, both, 16, 16);
      // The method counts the mirror as part of the side away from the references.
      for (int k = 0; k < 16; k++) {
        both[k] *= path == LightPath.DOUBLE_PASS && k % 4 >= 2 ? -1 : 1;
        both[16 + k] *= path == LightPath.REFLECTION && k >= 8 ? -1 : 1;
      }
      return both;
    }
  }

  /** Asks of the references alone, without the instrument and the noise, whether they fix W. */
  private void requireUnique(double[] parameters, String source) {
    ReferenceSolver solver = ReferenceFit.assembled(measured, parameters);
    double plate = solver.retardanceDeg();
    if (Double.isNaN(plate)) {
      throw new BadInputException(
          "In " + source + " the wave plate blocks the light as a polariser does.");
    }
    solver.assemble(solver.idealMeasurements());
    double[] values = solver.spectrum().getRealEigenvalues();
    if (!(values[14] > LEAST_UNIQUENESS * values[0])) {
      throw new BadInputException(
          "%s leave more than one solution: the plate retards by %s degrees and stands at %s; use about a quarter wave at 30."
              .formatted(source, Numbers.format(plate, 3), Numbers.format(parameters[1], 3)));
    }
  }
}
