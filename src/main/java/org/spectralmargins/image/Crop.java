package org.spectralmargins.image;

/** Reads one part of another reader's cube. */
record Crop(BlockReader source, Region part) implements BlockReader {
  @Override
  public void read(Region region, int first, float[][] planes) {
    source.read(inSource(region), first, planes);
  }

  @Override
  public double[] readExactly(Region region, int channel) {
    return source.readExactly(inSource(region), channel);
  }

  private Region inSource(Region region) {
    return new Region(
        part.x() + region.x(), part.y() + region.y(), region.width(), region.height());
  }
}
