package org.spectralmargins.image;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A rectangle of pixels. */
public record Region(int x, int y, int width, int height) implements Serializable {
  /** The column just past the last one. */
  public int right() {
    return x + width;
  }

  /** The row just past the last one. */
  public int bottom() {
    return y + height;
  }

  public int area() {
    return Math.multiplyExact(width, height);
  }

  public Region grow(int rim) {
    return new Region(x - rim, y - rim, width + 2 * rim, height + 2 * rim);
  }

  /** The shared part, which has no area if there is none. */
  public Region intersect(Region other) {
    int left = Math.max(x, other.x);
    int top = Math.max(y, other.y);
    return new Region(
        left,
        top,
        Math.max(0, Math.min(right(), other.right()) - left),
        Math.max(0, Math.min(bottom(), other.bottom()) - top));
  }

  /** Tiles that cover this region row by row. Those at the far edges may be smaller. */
  public List<Region> tiles(int tileWidth, int tileHeight) {
    List<Region> tiles = new ArrayList<>(1);
    for (int top = y; top < bottom(); top += tileHeight) {
      for (int left = x; left < right(); left += tileWidth) {
        tiles.add(intersect(new Region(left, top, tileWidth, tileHeight)));
      }
    }
    return tiles;
  }

  /** Runs of about {@code pixels} in reading order: whole rows, or even parts of one row. */
  public List<Region> strips(int pixels) {
    int parts = (width + pixels - 1) / pixels;
    return tiles((width + parts - 1) / parts, Math.max(1, pixels / width));
  }

  /** Copies the pixels that two row-major arrays share, from this region's to the other's. */
  public void copy(float[] values, Region target, float[] targetValues) {
    Region shared = intersect(target);
    for (int row = shared.y; row < shared.bottom() && shared.width > 0; row++) {
      System.arraycopy(
          values, index(shared.x, row), targetValues, target.index(shared.x, row), shared.width);
    }
  }

  /** Where a pixel of the image stands in this region's row-major array. */
  public int index(int column, int row) {
    return (row - y) * width + column - x;
  }

  /** The column of a place in this region's row-major array. */
  public int column(int index) {
    return x + index % width;
  }

  public int row(int index) {
    return y + index / width;
  }

  /** The same place on a grid that is {@code factor} times as fine. */
  public Region scaled(int factor) {
    return new Region(x * factor, y * factor, width * factor, height * factor);
  }

  /** The smallest region that holds both. */
  public Region union(Region other) {
    int left = Math.min(x, other.x);
    int top = Math.min(y, other.y);
    return new Region(
        left,
        top,
        Math.max(right(), other.right()) - left,
        Math.max(bottom(), other.bottom()) - top);
  }

  /** The squares of a coarser grid that it reaches into. It must not start before the corner. */
  public Region inSquaresOf(int side) {
    return new Region(
        x / side,
        y / side,
        (right() + side - 1) / side - x / side,
        (bottom() + side - 1) / side - y / side);
  }
}
