package org.spectralmargins.image;

import java.io.Serializable;

/** The samples of a region, with a row-major plane for each channel. */
public record Tile(Region bounds, float[][] planes) implements BlockReader, Serializable {
  public static Tile read(BlockReader reader, Region bounds, int channels) {
    float[][] planes = new float[channels][bounds.area()];
    reader.read(bounds, 0, planes);
    return new Tile(bounds, planes);
  }

  /** A tile of NaN. */
  public static Tile blank(Region bounds, int channels) {
    return read(Tiling.BLANK, bounds, channels);
  }

  /** Fills just the part of the region that it covers. */
  @Override
  public void read(Region region, int first, float[][] target) {
    for (int i = 0; i < target.length; i++) {
      bounds.copy(planes[first + i], region, target[i]);
    }
  }

  public long bytes() {
    return (long) Float.BYTES * bounds.area() * planes.length;
  }
}
