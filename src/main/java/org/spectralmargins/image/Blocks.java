package org.spectralmargins.image;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Visits a whole cube in parallel, in the blocks that it reads fastest. */
public final class Blocks {
  private static final int CHANNEL_BLOCK_PIXELS = 1 << 15;
  private static final int PIXEL_BLOCK_SAMPLES = 1 << 19;

  private static final int ROWS_TOGETHER = 256;

  private Blocks() {}

  /** Receives a block as {@link BlockReader#read} fills it. The arrays are reused afterwards. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Region region, int firstChannel, float[][] planes);
  }

  /**
   * Hands every sample to a visitor once. A block is whole rows or a part of one row.
   *
   * @param visitors makes a visitor for each thread
   */
  public static void forEach(Cube cube, Progress.Task progress, Supplier<Visitor> visitors) {
    forEach(cube, CHANNEL_BLOCK_PIXELS, progress, visitors);
  }

  /** The same, in blocks of up to {@code mostPixels}. */
  public static void forEach(
      Cube cube, int mostPixels, Progress.Task progress, Supplier<Visitor> visitors) {
    boolean byChannel = cube.access() == Cube.Access.BY_CHANNEL;
    int together = byChannel ? 1 : cube.channelCount();
    int pixels = Math.min(mostPixels, Math.max(256, PIXEL_BLOCK_SAMPLES / together));
    List<Region> strips = cube.bounds().strips(pixels);
    if (cube.width() > pixels) {
      // Going down before going across keeps the tiles of a wide image in their cache.
      strips.sort(
          Comparator.comparingInt((Region strip) -> strip.y() / ROWS_TOGETHER)
              .thenComparingInt(Region::x));
    }
    Workers.forEach(
        Math.multiplyExact(strips.size(), cube.channelCount() / together),
        progress,
        () -> {
          BlockReader reader = cube.reader();
          Visitor visitor = visitors.get();
          float[][] planes = new float[together][strips.get(0).area()];
          return job -> {
            Region strip = strips.get(job % strips.size());
            int first = job / strips.size();
            reader.read(strip, first, planes);
            visitor.visit(strip, first, planes);
          };
        });
  }
}
