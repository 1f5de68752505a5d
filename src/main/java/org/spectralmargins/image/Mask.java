package org.spectralmargins.image;

import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A set of cells on a grid, with the morphology that margins need. Operations return new masks. */
public final class Mask {
  private final int width;
  private final int height;
  private final BitSet cells;

  /** Tests the cell at a column and a row. */
  @FunctionalInterface
  public interface Test {
    boolean holdsAt(int x, int y);
  }

  /**
   * The 4-connected pieces of a mask.
   *
   * @param labels for each cell in reading order, its piece counted from 1, or 0
   * @param sizes the cells in each piece, by label
   */
  public record Pieces(int[] labels, int[] sizes) {}

  private Mask(int width, int height, BitSet cells) {
    this.width = width;
    this.height = height;
    this.cells = cells;
  }

  public static Mask of(int width, int height, Test test) {
    BitSet cells = new BitSet(Math.multiplyExact(width, height));
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (test.holdsAt(x, y)) {
          cells.set(y * width + x);
        }
      }
    }
    return new Mask(width, height, cells);
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** False beyond the edge. */
  public boolean has(int x, int y) {
    return x >= 0 && y >= 0 && x < width && y < height && cells.get(y * width + x);
  }

  /** The places of its cells in reading order. */
  public IntStream cells() {
    return cells.stream();
  }

  public int count() {
    return cells.cardinality();
  }

  public boolean isEmpty() {
    return cells.isEmpty();
  }

  public Mask and(Mask other) {
    return changed(copy -> copy.and(other.cells));
  }

  public Mask or(Mask other) {
    return changed(copy -> copy.or(other.cells));
  }

  public Mask minus(Mask other) {
    return changed(copy -> copy.andNot(other.cells));
  }

  public Mask inverse() {
    return changed(copy -> copy.flip(0, width * height));
  }

  /** Grown by one cell in all eight directions. */
  public Mask dilated() {
    Mask wide = of(width, height, (x, y) -> has(x - 1, y) || has(x, y) || has(x + 1, y));
    return of(width, height, (x, y) -> wide.has(x, y - 1) || wide.has(x, y) || wide.has(x, y + 1));
  }

  /** Shrunk by one cell in all eight directions. The grid's edge erodes nothing. */
  public Mask eroded() {
    return inverse().dilated().inverse();
  }

  /** With the gaps filled that a disc of this radius cannot enter. Beyond the edge all is empty. */
  public Mask closed(int radius) {
    int rim = radius + 1;
    Mask padded = of(width + 2 * rim, height + 2 * rim, (x, y) -> has(x - rim, y - rim));
    Mask outside = padded.grown(radius).inverse().grown(radius);
    return of(width, height, (x, y) -> !outside.has(x + rim, y + rim));
  }

  /** With everything filled that is cut off from the grid's edge. */
  public Mask withoutHoles() {
    Mask edge = of(width, height, (x, y) -> x == 0 || y == 0 || x == width - 1 || y == height - 1);
    return inverse().piecesTouching(edge).inverse();
  }

  public Mask piecesOfAtLeast(int cellCount) {
    Pieces pieces = pieces();
    return of(
        width,
        height,
        (x, y) -> has(x, y) && pieces.sizes()[pieces.labels()[y * width + x]] >= cellCount);
  }

  public Mask piecesTouching(Mask seeds) {
    int[] labels = pieces().labels();
    BitSet kept = new BitSet();
    and(seeds).cells.stream().forEach(cell -> kept.set(labels[cell]));
    return of(width, height, (x, y) -> kept.get(labels[y * width + x]));
  }

  public Pieces pieces() {
    int[] labels = new int[width * height];
    int[] queue = new int[count()];
    IntStream.Builder sizes = IntStream.builder().add(0);
    for (int seed = cells.nextSetBit(0), label = 0; seed >= 0; seed = cells.nextSetBit(seed + 1)) {
      if (labels[seed] == 0) {
        sizes.add(flood(seed, ++label, labels, queue));
      }
    }
    return new Pieces(labels, sizes.build().toArray());
  }

  private int flood(int seed, int label, int[] labels, int[] queue) {
    int end = 0;
    queue[end++] = seed;
    labels[seed] = label;
    for (int next = 0; next < end; next++) {
      int x = queue[next] % width;
      int y = queue[next] / width;
      for (int side = 0; side < 4; side++) {
        int nx = x + (side == 0 ? -1 : side == 1 ? 1 : 0);
        int ny = y + (side == 2 ? -1 : side == 3 ? 1 : 0);
        if (has(nx, ny) && labels[ny * width + nx] == 0) {
          labels[ny * width + nx] = label;
          queue[end++] = ny * width + nx;
        }
      }
    }
    return end;
  }

  /** With every cell within a distance of it. */
  public Mask grown(int radius) {
    float[] squared = DistanceTransform.squared(this);
    return of(width, height, (x, y) -> squared[y * width + x] <= radius * radius);
  }

  private Mask changed(Consumer<BitSet> change) {
    BitSet copy = (BitSet) cells.clone();
    change.accept(copy);
    return new Mask(width, height, copy);
  }
}
