package org.spectralmargins.polarimetry.decomposition;

import java.util.List;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * How much the azimuth varies around each pixel: the circular standard deviation, in degrees, of
 * axes for which 0 and 180 are the same. Aligned fibres give a few degrees, disorder over 45.
 */
final class AzimuthSpread implements BlockReader {
  private final Cube azimuth;
  private final BlockReader source;
  private final int radius;
  private final Scratch scratch = new Scratch();

  private AzimuthSpread(Cube azimuth, int radius) {
    this.azimuth = azimuth;
    this.source = azimuth.reader();
    this.radius = radius;
  }

  /** Over squares of side 2 radius + 1. Pixels without an azimuth take no part and get none. */
  static Cube of(Cube azimuth, int radius) {
    Metadata metadata = Wavelengths.derive(azimuth.metadata(), List.of("azimuth_spread_deg"));
    return new Cube(
        azimuth.width(),
        azimuth.height(),
        metadata,
        Cube.Access.BY_PIXEL,
        () -> new AzimuthSpread(azimuth, radius));
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    Region around = region.grow(radius).intersect(azimuth.bounds());
    float[][] angles = scratch.planes(1, around.area());
    source.read(around, 0, angles);
    double[][] sums = summedAreas(angles[0], around);
    int stride = around.width() + 1;
    for (int y = region.y(); y < region.bottom(); y++) {
      int top = Math.max(0, y - radius - around.y()) * stride;
      int bottom = Math.min(around.height(), y + radius + 1 - around.y()) * stride;
      for (int x = region.x(); x < region.right(); x++) {
        int left = Math.max(0, x - radius - around.x());
        int right = Math.min(around.width(), x + radius + 1 - around.x());
        double cos = box(sums[0], top, bottom, left, right);
        double sin = box(sums[1], top, bottom, left, right);
        double count = box(sums[2], top, bottom, left, right);
        double squaredLength = Math.min(1, (cos * cos + sin * sin) / (count * count));
        boolean defined = count > 1 && !Float.isNaN(angles[0][around.index(x, y)]);
        planes[0][region.index(x, y)] =
            defined
                ? (float) Math.toDegrees(Math.sqrt(Math.abs(Math.log(squaredLength)))) / 2
                : Float.NaN;
      }
    }
  }

  /** The sums, from the top left corner, of the doubled angles' cosines, sines and number. */
  private static double[][] summedAreas(float[] angles, Region region) {
    int stride = region.width() + 1;
    double[][] sums = new double[3][stride * (region.height() + 1)];
    for (int y = 0; y < region.height(); y++) {
      double cos = 0, sin = 0, count = 0;
      for (int x = 0; x < region.width(); x++) {
        double doubled = Math.toRadians(2.0 * angles[y * region.width() + x]);
        if (!Double.isNaN(doubled)) {
          cos += Math.cos(doubled);
          sin += Math.sin(doubled);
          count++;
        }
        int above = y * stride + x + 1;
        sums[0][above + stride] = sums[0][above] + cos;
        sums[1][above + stride] = sums[1][above] + sin;
        sums[2][above + stride] = sums[2][above] + count;
      }
    }
    return sums;
  }

  private static double box(double[] sums, int top, int bottom, int left, int right) {
    return sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  }
}
