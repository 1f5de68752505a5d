package org.spectralmargins.image;

/** Planes that one thread reuses from block to block. Their old contents are left in them. */
public final class Scratch {
  private float[][] planes = new float[0][];

  /** Exactly {@code count} planes, each at least {@code length} long. */
  public float[][] planes(int count, int length) {
    if (planes.length != count || (count > 0 && planes[0].length < length)) {
      planes = new float[count][length];
    }
    return planes;
  }

  public float[] plane(int length) {
    return planes(1, length)[0];
  }
}
