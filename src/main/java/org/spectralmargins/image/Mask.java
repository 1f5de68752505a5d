package org.spectralmargins.image;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A set of cells on a grid, with the morphology that margins need. It takes one bit a cell, and its
 * operations work on runs of cells. They return new masks.
 */
public final class Mask implements Serializable {
  private static final int STRIP_CELLS = 1 << 16;

  private final int width;
  private final BitSet[] rows;

  /** Tests the cell at a column and a row. */
  @FunctionalInterface
  public interface Test {
    boolean holdsAt(int x, int y);
  }

  /** Tests one pixel of a block that has a plane for each channel. */
  @FunctionalInterface
  public interface PixelTest {
    boolean holdsFor(float[][] planes, int pixel);
  }

  /** Gives one pixel of such a block the place of its mask, or -1 for none. */
  @FunctionalInterface
  public interface PixelSorter {
    int placeOf(float[][] planes, int pixel);
  }

  private Mask(int width, int height, IntFunction<BitSet> row) {
    this.width = width;
    this.rows = IntStream.range(0, height).mapToObj(row).toArray(BitSet[]::new);
  }

  public static Mask empty(int width, int height) {
    return new Mask(width, height, y -> new BitSet());
  }

  public static Mask of(int width, int height, Test test) {
    Mask mask = empty(width, height);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (test.holdsAt(x, y)) {
          mask.rows[y].set(x);
        }
      }
    }
    return mask;
  }

  /** The runs that a painter hands over. What lies beyond the grid is left out. */
  public static Mask painted(int width, int height, Consumer<Spans> painter) {
    Mask mask = empty(width, height);
    painter.accept(
        (y, from, to) -> {
          if (y >= 0 && y < height && Math.max(0, from) < Math.min(width, to)) {
            mask.rows[y].set(Math.max(0, from), Math.min(width, to));
          }
        });
    return mask;
  }

  /** The pixels of a cube that pass a test. */
  public static Mask where(Cube cube, PixelTest test) {
    return sorted(cube, 1, (planes, pixel) -> test.holdsFor(planes, pixel) ? 0 : -1).get(0);
  }

  /** The pixels of a cube, sorted into so many masks. It is read in strips, on every thread. */
  public static List<Mask> sorted(Cube cube, int count, PixelSorter sorter) {
    int width = cube.width();
    Mask[] masks =
        Stream.generate(() -> empty(width, cube.height())).limit(count).toArray(Mask[]::new);
    List<Region> strips = cube.bounds().tiles(width, Math.max(1, STRIP_CELLS / width));
    Workers.forEach(
        strips.size(),
        Progress.Task.NONE,
        () -> {
          BlockReader reader = cube.reader();
          float[][] planes = new float[cube.channelCount()][strips.get(0).area()];
          return job -> {
            Region strip = strips.get(job);
            reader.read(strip, 0, planes);
            for (int y = strip.y(), pixel = 0; y < strip.bottom(); y++) {
              for (int x = 0; x < width; x++, pixel++) {
                int mask = sorter.placeOf(planes, pixel);
                if (mask >= 0) {
                  masks[mask].rows[y].set(x);
                }
              }
            }
          };
        });
    return List.of(masks);
  }

  public int width() {
    return width;
  }

  public int height() {
    return rows.length;
  }

  public Region bounds() {
    return new Region(0, 0, width, height());
  }

  /** False beyond the edge. */
  public boolean has(int x, int y) {
    return x >= 0 && y >= 0 && y < rows.length && rows[y].get(x);
  }

  /** Whether it has any cell of a region. */
  public boolean hasAny(Region region) {
    Region part = region.intersect(bounds());
    for (int y = part.y(); y < part.bottom(); y++) {
      int first = rows[y].nextSetBit(part.x());
      if (first >= 0 && first < part.right()) {
        return true;
      }
    }
    return false;
  }

  /** The places of its cells in reading order. */
  public IntStream cells() {
    return IntStream.range(0, rows.length).flatMap(y -> rows[y].stream().map(x -> y * width + x));
  }

  /** Hands over its runs in reading order. */
  public void forEachRun(Spans spans) {
    forEachRun(bounds(), spans);
  }

  /** The same within a region. */
  public void forEachRun(Region region, Spans spans) {
    Region part = region.intersect(bounds());
    for (int y = part.y(); y < part.bottom() && part.width() > 0; y++) {
      for (int from = rows[y].nextSetBit(part.x()); from >= 0 && from < part.right(); ) {
        int to = Math.min(part.right(), rows[y].nextClearBit(from));
        spans.fill(y, from, to);
        from = rows[y].nextSetBit(to);
      }
    }
  }

  public int count() {
    return Arrays.stream(rows).mapToInt(BitSet::cardinality).sum();
  }

  public boolean isEmpty() {
    return Arrays.stream(rows).allMatch(BitSet::isEmpty);
  }

  public Mask and(Mask other) {
    return changed((row, y) -> row.and(other.rows[y]));
  }

  public Mask or(Mask other) {
    return changed((row, y) -> row.or(other.rows[y]));
  }

  public Mask minus(Mask other) {
    return changed((row, y) -> row.andNot(other.rows[y]));
  }

  public Mask inverse() {
    return changed((row, y) -> row.flip(0, width));
  }

  /** The part that lies in a region, which may reach beyond the edge. */
  public Mask crop(Region part) {
    return painted(
        part.width(),
        part.height(),
        out ->
            forEachRun(
                part, (y, from, to) -> out.fill(y - part.y(), from - part.x(), to - part.x())));
  }

  /** Grown by one cell in all eight directions. */
  public Mask dilated() {
    return widened(new int[] {1, 1});
  }

  /** Shrunk by one cell in all eight directions. The grid's edge erodes nothing. */
  public Mask eroded() {
    return inverse().dilated().inverse();
  }

  /** With every cell within a distance of it. */
  public Mask grown(int radius) {
    return widened(
        IntStream.rangeClosed(0, radius)
            .map(down -> (int) Math.sqrt(radius * radius - down * down))
            .toArray());
  }

  /** With the gaps filled that a disc of this radius cannot enter. Beyond the edge all is empty. */
  public Mask closed(int radius) {
    int rim = radius + 1;
    Mask outside = crop(bounds().grow(rim)).grown(radius).inverse().grown(radius);
    return outside.crop(new Region(rim, rim, width, height())).inverse();
  }

  /** Its cells that share a side with the rest of the grid or with the grid's edge. */
  public Mask rim() {
    return and(inverse().grown(1).or(frame()));
  }

  /** With everything filled that is cut off from the grid's edge. */
  public Mask withoutHoles() {
    return inverse().piecesTouching(frame()).inverse();
  }

  public Mask piecesOfAtLeast(int cellCount) {
    Pieces pieces = pieces();
    IntStream.Builder seeds = IntStream.builder();
    pieces.forEach(
        (x, y) -> {
          if (pieces.take(x, y, Spans.NONE) >= cellCount) {
            seeds.add(y * width + x);
          }
        });
    Pieces again = pieces();
    return painted(
        width,
        height(),
        out -> seeds.build().forEach(seed -> again.take(seed % width, seed / width, out)));
  }

  public Mask piecesTouching(Mask seeds) {
    Pieces pieces = pieces();
    return painted(
        width, height(), out -> and(seeds).forEachRun((y, from, to) -> pieces.take(from, y, out)));
  }

  public Pieces pieces() {
    return new Pieces(changed((row, y) -> {}).rows);
  }

  /** The outermost cells of the grid. */
  public Mask frame() {
    Region inner = bounds().grow(-1);
    return painted(
            width,
            height(),
            out -> IntStream.range(1, inner.bottom()).forEach(y -> out.fill(y, 1, inner.right())))
        .inverse();
  }

  /** Spreads each cell to the rows up to {@code reach.length - 1} away, so far to either side. */
  private Mask widened(int[] reach) {
    return painted(
        width,
        height(),
        out ->
            forEachRun(
                (y, from, to) -> {
                  for (int down = 1 - reach.length; down < reach.length; down++) {
                    out.fill(y + down, from - reach[Math.abs(down)], to + reach[Math.abs(down)]);
                  }
                }));
  }

  private Mask changed(ObjIntConsumer<BitSet> change) {
    return new Mask(
        width,
        height(),
        y -> {
          BitSet copy = (BitSet) rows[y].clone();
          change.accept(copy, y);
          return copy;
        });
  }
}
