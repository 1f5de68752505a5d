package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;

/**
 * Ossikovski's symmetric decomposition: exit diattenuator x exit retarder x diagonal depolarizer x
 * entrance retarder x entrance diattenuator.
 *
 * <p>The depolarizer's axes can be renamed in 24 ways. The one with the least entrance retardance
 * is taken. The product of the two retarders is the same for all of them.
 */
final class Symmetric implements PixelOperator.Kernel {
  static final List<String> MAPS =
      Stream.of(
              List.of("entrance_diattenuation", "exit_diattenuation"),
              LuChipman.MAPS.subList(2, 7),
              List.of("depolarizer_q", "depolarizer_u", "depolarizer_v"),
              List.of("entrance_retardance_deg", "exit_retardance_deg"))
          .flatMap(List::stream)
          .toList();

  private static final int MAX_SQUARINGS = 20;
  private static final double LEAST_GAP = 1e-4;
  private static final double[] MINKOWSKI = Matrix4.diagonal(1, -1, -1, -1);
  private static final int[][] ORDERS = {
    {1, 2, 3}, {2, 3, 1}, {3, 1, 2}, {2, 1, 3}, {1, 3, 2}, {3, 2, 1}
  };

  private final LuChipman polar = new LuChipman(NegativeDeterminant.FLIP_SMALLEST, false);
  private final float[][] cores = PixelOperator.floats(16);
  private final float[][] polarMaps = PixelOperator.floats(LuChipman.MAPS.size());
  private final HermitianEigen eigen = new HermitianEigen();
  private final double[] core = new double[16];
  private final double[] power = new double[16];
  private final double[] work = new double[16];
  private final double[] exit = new double[16];
  private final double[] values = new double[4];
  private final double[] signs = new double[4];

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    for (int i = 0; i < count; i++) {
      for (float[] map : out) {
        map[i] = Float.NaN;
      }
      Matrix4.gatherNormalized(in, i, core);
      if (removeDiattenuators(out[0], out[1], i)) {
        splitCore(out, i);
      } else {
        Arrays.fill(core, Double.NaN);
      }
      Matrix4.scatter(core, cores, 0, i);
    }
    polar.apply(cores, polarMaps, count);
    for (int map = 2; map < polarMaps.length; map++) {
      System.arraycopy(polarMaps[map], 0, out[map], 0, count);
    }
  }

  /** The entrance vector (1, d) is the dominant eigenvector of M' G M G, found by squaring. */
  private boolean removeDiattenuators(float[] entranceMap, float[] exitMap, int pixel) {
    if (LuChipman.squares(core[1], core[2], core[3]) + LuChipman.squares(core[4], core[8], core[12])
        < LuChipman.ROUNDING * LuChipman.ROUNDING) {
      entranceMap[pixel] = exitMap[pixel] = 0;
      return true;
    }
    Matrix4.transpose(core, power);
    Matrix4.multiply(power, MINKOWSKI, power);
    Matrix4.multiply(power, core, power);
    Matrix4.multiply(power, MINKOWSKI, power);
    if (!(Matrix4.trace(power) > LuChipman.ROUNDING) || !squareToRankOne()) {
      return false;
    }
    double x = power[4] / power[0], y = power[8] / power[0], z = power[12] / power[0];
    double entrance = Math.sqrt(LuChipman.squares(x, y, z));
    Optics.diattenuator(-x, -y, -z, work);
    Matrix4.multiply(core, work, core);
    Matrix4.scale(core, 1 / core[0]);
    double leaving = Math.sqrt(LuChipman.squares(core[4], core[8], core[12]));
    if (!(Math.max(entrance, leaving) < 1 - LEAST_GAP)) {
      return false;
    }
    Optics.diattenuator(-core[4], -core[8], -core[12], work);
    Matrix4.multiply(work, core, work);
    System.arraycopy(Matrix4.scale(work, 1 / work[0]), 0, core, 0, 16);
    entranceMap[pixel] = (float) entrance;
    exitMap[pixel] = (float) leaving;
    return true;
  }

  /** False if no eigenvalue dominates, as without depolarization: then the split is not unique. */
  private boolean squareToRankOne() {
    for (int step = 0; step < MAX_SQUARINGS; step++) {
      System.arraycopy(Matrix4.scale(power, 1 / Matrix4.trace(power)), 0, work, 0, 16);
      Matrix4.multiply(power, work, power);
      if (Math.abs(Matrix4.trace(power) - 1) < 1e-6) {
        return true;
      }
    }
    return false;
  }

  /** The singular value decomposition of the core's block, through its Gram matrix. */
  private void splitCore(float[][] out, int pixel) {
    for (int k = 1; k < 4; k++) {
      core[k] = core[4 * k] = 0;
    }
    Matrix4.transpose(core, eigen.real);
    Matrix4.multiply(eigen.real, core, eigen.real);
    Arrays.fill(eigen.imaginary, 0);
    eigen.solve(1e-14, true);
    double[] axes = eigen.vectorsReal;
    Matrix4.multiply(core, axes, exit);
    int smallest = 1;
    for (int n = 1; n < 4; n++) {
      values[n] = Math.sqrt(Math.abs(eigen.value(n)));
      smallest = values[n] < values[smallest] ? n : smallest;
    }
    boolean distinct = values[smallest] > LEAST_GAP;
    for (int n = 1; n < 4; n++) {
      distinct &= Math.abs(values[n] - values[n % 3 + 1]) > LEAST_GAP;
    }
    values[smallest] *= Matrix4.invert(core, work) < 0 ? -1 : 1;

    int best = 0;
    for (int order = 1; order < ORDERS.length; order++) {
      best = bestTrace(axes, order) > bestTrace(axes, best) ? order : best;
    }
    double entranceTrace = bestTrace(axes, best);
    double exitTrace = 0;
    for (int axis = 1; axis < 4; axis++) {
      int n = ORDERS[best][axis - 1];
      out[6 + axis][pixel] = (float) values[n];
      exitTrace += signs[axis] * exit[4 * axis + n] / values[n];
    }
    out[10][pixel] = distinct ? angleDeg(entranceTrace) : Float.NaN;
    out[11][pixel] = distinct ? angleDeg(exitTrace) : Float.NaN;
  }

  /** The largest trace of a rotation made of the axes in this order. Sets their {@link #signs}. */
  private double bestTrace(double[] axes, int order) {
    double handedness = order < 3 ? 1 : -1;
    double trace = 0;
    double least = Double.POSITIVE_INFINITY;
    int weakest = 1;
    for (int axis = 1; axis < 4; axis++) {
      double cosine = axes[4 * axis + ORDERS[order][axis - 1]];
      signs[axis] = Math.copySign(1, cosine);
      handedness *= signs[axis];
      trace += Math.abs(cosine);
      weakest = Math.abs(cosine) < least ? axis : weakest;
      least = Math.min(least, Math.abs(cosine));
    }
    signs[weakest] *= handedness;
    return handedness > 0 ? trace : trace - 2 * least;
  }

  private static float angleDeg(double trace) {
    return (float) Math.toDegrees(Math.acos(Math.max(-1, Math.min(1, (trace - 1) / 2))));
  }
}
