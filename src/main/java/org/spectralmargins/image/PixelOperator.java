package org.spectralmargins.image;

import java.util.function.Supplier;

/** Makes lazy cubes in which each pixel depends on the same pixel of another cube alone. */
public final class PixelOperator {
  /** The most pixels that a kernel gets at once, which keeps its arrays in the nearest caches. */
  public static final int RUN = 1024;

  private static final int BLOCK_SAMPLES = 1 << 17;

  private PixelOperator() {}

  /** Works on a run of pixels. It belongs to one thread, and may overwrite its input. */
  @FunctionalInterface
  public interface Kernel {
    void apply(float[][] in, float[][] out, int count);
  }

  /** Arrays for a run. Their padding keeps them aligned alike, yet on different cache sets. */
  public static float[][] floats(int count) {
    return new float[count][RUN + 12];
  }

  /** As {@link #floats}. */
  public static double[][] doubles(int count) {
    return new double[count][RUN + 6];
  }

  /** The cube that the kernels make of {@code source}, with the channels of {@code result}. */
  public static Cube apply(Cube source, Metadata result, Supplier<Kernel> kernels) {
    Supplier<BlockReader> readers =
        () -> {
          BlockReader reader = source.reader();
          Kernel kernel = kernels.get();
          Scratch blocks = new Scratch();
          float[][] in = floats(source.channelCount());
          float[][] out = floats(result.channels().size());
          return (region, first, planes) -> {
            if (region.area() <= RUN && planes.length == out.length) {
              reader.read(region, 0, in);
              kernel.apply(in, planes, region.area());
              return;
            }
            // A file is read in fewer and longer runs than a kernel takes.
            for (Region block : region.strips(Math.max(RUN, BLOCK_SAMPLES / in.length))) {
              Tile held = new Tile(block, blocks.planes(in.length, block.area()));
              reader.read(block, 0, held.planes());
              for (Region run : block.strips(RUN)) {
                held.read(run, 0, in);
                kernel.apply(in, out, run.area());
                for (int i = 0; i < planes.length; i++) {
                  run.copy(out[first + i], region, planes[i]);
                }
              }
            }
          };
        };
    return new Cube(source.width(), source.height(), result, Cube.Access.BY_PIXEL, readers);
  }
}
