package org.spectralmargins.polarimetry.decomposition;

import java.util.List;
import org.spectralmargins.image.PixelOperator;

/**
 * The logarithmic decomposition, for a medium whose properties act together all along the path. The
 * part of log M that is antisymmetric under the Minkowski metric holds their means, and the
 * diagonal of the rest holds the depolarization. Without a real logarithm all maps are NaN.
 */
final class Differential implements PixelOperator.Kernel {
  static final List<String> MAPS =
      List.of(
          "linear_dichroism",
          "circular_dichroism",
          "retardance_deg",
          "linear_retardance_deg",
          "optical_rotation_deg",
          "azimuth_deg",
          "log_depolarization_q",
          "log_depolarization_u",
          "log_depolarization_v");

  private static final float DEGREES = (float) Math.toDegrees(1);

  private final Logarithms logarithms = new Logarithms();
  private final double[] log = new double[16];
  private final float[][] scratch = PixelOperator.floats(2);

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    logarithms.prepare(in, count);
    for (int i = 0; i < count; i++) {
      logarithms.get(in, i, log);
      read(out, i);
    }
    for (int squared : new int[] {0, 2, 3}) {
      LuChipman.squareRoot(out[squared], count);
    }
    Angles.azimuth(out[5], scratch[0], scratch[1], count);
  }

  /** Leaves the squares of the three lengths, and the azimuth's sine and cosine. */
  private void read(float[][] out, int pixel) {
    double q = (log[1] + log[4]) * 0.5, u = (log[2] + log[8]) * 0.5;
    double level = (log[11] - log[14]) * 0.5, oblique = (log[13] - log[7]) * 0.5;
    double circular = (log[9] - log[6]) * 0.5;
    double linear = level * level + oblique * oblique;
    boolean hasAxis = linear > 25 * LuChipman.ROUNDING * LuChipman.ROUNDING;
    out[0][pixel] = (float) (q * q + u * u);
    out[1][pixel] = (float) ((log[3] + log[12]) * 0.5);
    out[2][pixel] = (float) (linear + circular * circular) * (DEGREES * DEGREES);
    out[3][pixel] = (float) linear * (DEGREES * DEGREES);
    out[4][pixel] = (float) circular * (DEGREES / 2);
    out[5][pixel] = hasAxis ? (float) oblique : Float.NaN;
    scratch[0][pixel] = (float) -level;
    for (int axis = 1; axis < 4; axis++) {
      out[5 + axis][pixel] = (float) (log[0] - log[5 * axis]);
    }
  }
}
