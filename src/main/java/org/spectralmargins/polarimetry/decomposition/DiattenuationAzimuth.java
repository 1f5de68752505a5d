package org.spectralmargins.polarimetry.decomposition;

import java.util.List;
import org.spectralmargins.image.PixelOperator;

/** The azimuth of the linear light that is passed best, from m00, m01 and m02. */
final class DiattenuationAzimuth implements PixelOperator.Kernel {
  static final List<String> MAPS = List.of("diattenuation_azimuth_deg");

  private final float[] scratch = PixelOperator.floats(1)[0];

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    for (int i = 0; i < count; i++) {
      double scale = LuChipman.inverseIntensity(in[0][i]);
      double q = in[1][i] * scale, u = in[2][i] * scale;
      boolean hasAxis = q * q + u * u > LuChipman.ROUNDING * LuChipman.ROUNDING;
      out[0][i] = hasAxis ? (float) u : Float.NaN;
      in[1][i] = (float) -q;
    }
    Angles.azimuth(out[0], in[1], scratch, count);
  }
}
