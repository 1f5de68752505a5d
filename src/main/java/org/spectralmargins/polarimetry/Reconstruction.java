package org.spectralmargins.polarimetry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Progress;

/**
 * Turns intensities B = A M W into Mueller matrices, by least squares if there are over 16. A side
 * whose states are all linear gives matrices without their last row or column.
 */
public final class Reconstruction {
  private final Cube left;
  private final Cube right;
  private final boolean mirror;

  private final MatrixShape shape;

  private Reconstruction(Cube left, Cube right, boolean mirror, MatrixShape shape) {
    this.shape = shape;
    this.left = left;
    this.right = right;
    this.mirror = mirror;
  }

  /**
   * For a polarimeter at one wavelength. Either matrix is an image or {@link Elements#constant}.
   *
   * @param analyzer A, row by row, with a row for each state
   * @param generator W, row by row, with a column for each state
   * @param mirror whether to reverse U and V of the light that comes back, so that a mirror reads
   *     as the identity
   */
  public static Reconstruction of(Cube analyzer, Cube generator, boolean mirror) {
    boolean noRow = PseudoInverse.isLinear(analyzer, true);
    boolean noColumn = PseudoInverse.isLinear(generator, false);
    return new Reconstruction(
        inverse(analyzer, true, noRow),
        inverse(generator, false, noColumn),
        mirror,
        new MatrixShape(noRow ? 3 : 4, noColumn ? 3 : 4));
  }

  /** The same, with the inverses of every pixel computed once, for a series of frames. */
  public Reconstruction prepared(Progress.Task progress) {
    return new Reconstruction(left.inMemory(progress), right.inMemory(progress), mirror, shape);
  }

  /** The matrices of a {@link Signal}, whose channels run through the generator's states first. */
  public Cube apply(Cube signal) {
    if (signal.channelCount() != left.channelCount() / 4 * (right.channelCount() / 4)) {
      throw new IllegalArgumentException(signal.name() + " has not one channel a pair of states");
    }
    List<Cube> inputs = new ArrayList<>(List.of(signal));
    Stream.of(left, right).filter(side -> !Elements.isConstant(side)).forEach(inputs::add);
    Metadata result = Wavelengths.derive(signal.metadata(), shape.names());
    return PixelOperator.apply(Concatenation.of(inputs), result, Products::new);
  }

  private static Cube inverse(Cube states, boolean statesAreRows, boolean isLinear) {
    Cube inverse = PseudoInverse.of(states, statesAreRows, isLinear);
    if (Elements.isConstant(inverse) && Double.isNaN(Elements.at(inverse, 0, 0)[0])) {
      throw new BadInputException(
          states.name()
              + " is singular or holds NaN: its states do not span the Stokes parameters.");
    }
    return inverse;
  }

  /** The two matrix products, each element as a few loops over a run of pixels. */
  private final class Products implements PixelOperator.Kernel {
    private final int rows = left.channelCount() / 4;
    private final int columns = right.channelCount() / 4;
    private final float[][] half = PixelOperator.floats(4 * columns);
    private final int[] places = shape.places();

    /** The results' planes, and spare ones for the elements that were not measured. */
    private final float[][] all = shape.isFull() ? new float[16][] : PixelOperator.floats(16);

    private final float[][] leftConstants = constants(left);
    private final float[][] rightConstants = constants(right);

    @Override
    public void apply(float[][] in, float[][] out, int count) {
      float[][] a = leftConstants.length > 0 ? leftConstants : planes(in, rows * columns, 4 * rows);
      float[][] w =
          rightConstants.length > 0
              ? rightConstants
              : planes(in, in.length - 4 * columns, 4 * columns);
      multiply(a, in, rows, half, count);
      for (int k = 0; k < places.length; k++) {
        all[places[k]] = out[k];
      }
      multiply(half, w, columns, all, count);
      for (int k = 8; mirror && k < 16; k++) {
        Runs.negate(all[k], count);
      }
    }
  }

  private static float[][] planes(float[][] all, int first, int count) {
    return Arrays.copyOfRange(all, first, first + count);
  }

  /** A constant matrix spread over a run of pixels; no planes for an image. */
  private static float[][] constants(Cube side) {
    double[] values = Elements.isConstant(side) ? Elements.at(side, 0, 0) : new double[0];
    float[][] planes = PixelOperator.floats(values.length);
    for (int k = 0; k < values.length; k++) {
      Arrays.fill(planes[k], (float) values[k]);
    }
    return planes;
  }

  /** Sets {@code out}, of four rows, to a b, where {@code a} has {@code inner} columns. */
  private static void multiply(float[][] a, float[][] b, int inner, float[][] out, int count) {
    int columns = out.length / 4;
    for (int k = 0; k < out.length; k++) {
      int row = k / columns * inner;
      int column = k % columns;
      Runs.setTwo(out[k], a[row], b[column], a[row + 1], b[columns + column], count);
      int j = 2;
      for (; j + 1 < inner; j += 2) {
        Runs.addTwo(
            out[k],
            a[row + j],
            b[j * columns + column],
            a[row + j + 1],
            b[(j + 1) * columns + column],
            count);
      }
      if (j < inner) {
        Runs.addOne(out[k], a[row + j], b[j * columns + column], count);
      }
    }
  }
}
