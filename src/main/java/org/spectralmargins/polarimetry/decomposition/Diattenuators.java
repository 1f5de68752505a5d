package org.spectralmargins.polarimetry.decomposition;

import org.spectralmargins.image.PixelOperator;

/**
 * Takes both diattenuators of the symmetric decomposition out of a run of matrices.
 *
 * <p>With G the Minkowski metric, the entrance vector (1, d) is the dominant eigenvector of M' G M
 * G. If M' G M has the corner a, the border b and the block C, then (C + l I) d = b for the
 * eigenvalue l = a - b d. Newton's steps from l = a descend to it, and never pass it.
 */
final class Diattenuators {
  private static final int MAX_STEPS = 60;
  private static final double SETTLED = 1e-7;
  private static final double MOST_SQUARED = 1 - 2 * Symmetric.LEAST_GAP;

  /** With less between the two largest eigenvalues, as without depolarization, none dominates. */
  private static final double LEAST_DOMINANCE = 1e-5;

  private final double[][] entrances = PixelOperator.doubles(3);
  private final double[][] exits = PixelOperator.doubles(3);

  /** For each side: the squared diattenuation, q = sqrt(1 - that), and 1 / (1 + q). */
  private final double[][] first = PixelOperator.doubles(3);

  private final double[][] last = PixelOperator.doubles(3);

  /** Leaves cores with m00 = 1 and an empty border; NaN where the split is not unique. */
  void remove(float[][] in, float[][] cores, float[] entrance, float[] exit, int count) {
    for (int i = 0; i < count; i++) {
      findEntrance(in, i);
    }
    findExits(in, entrance, exit, count);
    takeRoots(first[0], first[1], first[2], count);
    takeRoots(last[0], last[1], last[2], count);
    divide(in, cores, count);
    LuChipman.squareRoot(entrance, count);
    LuChipman.squareRoot(exit, count);
  }

  private void findEntrance(float[][] m, int i) {
    double t = m[0][i], t1 = m[1][i], t2 = m[2][i], t3 = m[3][i];
    double p = m[4][i], p1 = m[5][i], p2 = m[6][i], p3 = m[7][i];
    double q = m[8][i], q1 = m[9][i], q2 = m[10][i], q3 = m[11][i];
    double r = m[12][i], r1 = m[13][i], r2 = m[14][i], r3 = m[15][i];
    double unit = LuChipman.inverseIntensity(m[0][i]);
    double squared = unit * unit;
    double polarizance = LuChipman.squares(p, q, r) * squared;
    double a = 1 - polarizance;
    double b1 = (t * t1 - p * p1 - (q * q1 + r * r1)) * squared;
    double b2 = (t * t2 - p * p2 - (q * q2 + r * r2)) * squared;
    double b3 = (t * t3 - p * p3 - (q * q3 + r * r3)) * squared;
    double c11 = (t1 * t1 - LuChipman.squares(p1, q1, r1)) * squared;
    double c22 = (t2 * t2 - LuChipman.squares(p2, q2, r2)) * squared;
    double c33 = (t3 * t3 - LuChipman.squares(p3, q3, r3)) * squared;
    double xy = (t1 * t2 - p1 * p2 - (q1 * q2 + r1 * r2)) * squared;
    double xz = (t1 * t3 - p1 * p3 - (q1 * q3 + r1 * r3)) * squared;
    double yz = (t2 * t3 - p2 * p3 - (q2 * q3 + r2 * r3)) * squared;
    if (polarizance + LuChipman.squares(t1, t2, t3) * squared
        < LuChipman.ROUNDING * LuChipman.ROUNDING) {
      // An infinite element must still make the pixel undefined.
      setEntrance(i, 0 * (c11 + c22 + c33), 0, 0);
      return;
    }
    double value = a;
    for (int step = 0; step < MAX_STEPS && value > LuChipman.ROUNDING; step++) {
      double xx = c11 + value, yy = c22 + value, zz = c33 + value;
      double k11 = yy * zz - yz * yz, k22 = xx * zz - xz * xz, k33 = xx * yy - xy * xy;
      double k12 = xz * yz - xy * zz, k13 = xy * yz - xz * yy, k23 = xy * xz - xx * yz;
      double determinant = xx * k11 + xy * k12 + xz * k13;
      // Over the sum of the minors, the determinant is about the smallest eigenvalue.
      double minors = k11 + k22 + k33;
      if (!(xx > 0 && k33 > 0 && determinant > LEAST_DOMINANCE / 3 * value * minors)) {
        break;
      }
      double x = k11 * b1 + k12 * b2 + k13 * b3;
      double y = k12 * b1 + k22 * b2 + k23 * b3;
      double z = k13 * b1 + k23 * b2 + k33 * b3;
      double slope = determinant * determinant - LuChipman.squares(x, y, z);
      double excess = ((value - a) * determinant + (b1 * x + b2 * y + b3 * z)) * determinant;
      if (!(slope > 0)) {
        break;
      }
      if (excess * minors < SETTLED * determinant * slope) {
        double scale = 1 / determinant;
        setEntrance(i, x * scale, y * scale, z * scale);
        return;
      }
      value -= excess / slope;
    }
    setEntrance(i, Double.NaN, Double.NaN, Double.NaN);
  }

  private void setEntrance(int pixel, double x, double y, double z) {
    entrances[0][pixel] = x;
    entrances[1][pixel] = y;
    entrances[2][pixel] = z;
  }

  /** The exit vector is what the matrix makes of the light that is opposite to the entrance's. */
  private void findExits(float[][] m, float[] entrance, float[] exit, int count) {
    for (int i = 0; i < count; i++) {
      double x = entrances[0][i], y = entrances[1][i], z = entrances[2][i];
      double unit = 1 / (m[0][i] - (m[1][i] * x + m[2][i] * y + m[3][i] * z));
      double p = (m[4][i] - (m[5][i] * x + m[6][i] * y + m[7][i] * z)) * unit;
      double q = (m[8][i] - (m[9][i] * x + m[10][i] * y + m[11][i] * z)) * unit;
      double r = (m[12][i] - (m[13][i] * x + m[14][i] * y + m[15][i] * z)) * unit;
      exits[0][i] = p;
      exits[1][i] = q;
      exits[2][i] = r;
      double one = LuChipman.squares(x, y, z), other = LuChipman.squares(p, q, r);
      boolean defined = one < MOST_SQUARED && other < MOST_SQUARED;
      first[0][i] = one = defined ? one : Double.NaN;
      last[0][i] = other = defined ? other : Double.NaN;
      entrance[i] = (float) one;
      exit[i] = (float) other;
    }
  }

  private static void takeRoots(double[] squared, double[] root, double[] lean, int count) {
    for (int i = 0; i < count; i++) {
      double q = Math.sqrt(1 - squared[i]);
      root[i] = q;
      lean[i] = 1 / (1 + q);
    }
  }

  /** Multiplies by the diattenuators of the opposite vectors: the rows, and then the columns. */
  private void divide(float[][] m, float[][] cores, int count) {
    for (int i = 0; i < count; i++) {
      double x = entrances[0][i], y = entrances[1][i], z = entrances[2][i];
      double root = first[1][i], lean = first[2][i];
      double t1 = m[1][i], t2 = m[2][i], t3 = m[3][i];
      double dot = t1 * x + t2 * y + t3 * z;
      double scale = 1 / ((m[0][i] - dot) * (1 - last[0][i]));
      double shift = dot * lean - m[0][i];
      t1 = root * t1 + shift * x;
      t2 = root * t2 + shift * y;
      t3 = root * t3 + shift * z;
      double a1 = m[5][i], a2 = m[6][i], a3 = m[7][i];
      shift = (a1 * x + a2 * y + a3 * z) * lean - m[4][i];
      a1 = root * a1 + shift * x;
      a2 = root * a2 + shift * y;
      a3 = root * a3 + shift * z;
      double b1 = m[9][i], b2 = m[10][i], b3 = m[11][i];
      shift = (b1 * x + b2 * y + b3 * z) * lean - m[8][i];
      b1 = root * b1 + shift * x;
      b2 = root * b2 + shift * y;
      b3 = root * b3 + shift * z;
      double c1 = m[13][i], c2 = m[14][i], c3 = m[15][i];
      shift = (c1 * x + c2 * y + c3 * z) * lean - m[12][i];
      c1 = root * c1 + shift * x;
      c2 = root * c2 + shift * y;
      c3 = root * c3 + shift * z;
      divideColumn(t1, a1, b1, c1, scale, cores, 1, i);
      divideColumn(t2, a2, b2, c2, scale, cores, 2, i);
      divideColumn(t3, a3, b3, c3, scale, cores, 3, i);
      cores[0][i] = (float) (1 + 0 * scale);
    }
  }

  private void divideColumn(
      double t, double a, double b, double c, double scale, float[][] cores, int column, int i) {
    double p = exits[0][i], q = exits[1][i], r = exits[2][i];
    double root = last[1][i] * scale;
    double shift = ((a * p + b * q + c * r) * last[2][i] - t) * scale;
    cores[4 + column][i] = (float) (root * a + shift * p);
    cores[8 + column][i] = (float) (root * b + shift * q);
    cores[12 + column][i] = (float) (root * c + shift * r);
  }
}
