package org.spectralmargins.image;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Several operators on each pixel of one cube, for the price of reading it once. */
public final class Fork {
  private static final int RUN_PIXELS = 4096;

  private Fork() {}

  /** The channels that the branches make of a cube, one after another. */
  public static Cube of(Cube source, List<UnaryOperator<Cube>> branches) {
    Function<Cube, Cube> joined =
        cube -> Concatenation.of(branches.stream().map(branch -> branch.apply(cube)).toList());
    return new Cube(
        source.width(),
        source.height(),
        joined.apply(source).metadata(),
        Cube.Access.BY_PIXEL,
        () -> reader(source, joined));
  }

  private static BlockReader reader(Cube source, Function<Cube, Cube> branches) {
    BlockReader reader = source.reader();
    float[][] samples = new float[source.channelCount()][RUN_PIXELS];
    Tile[] held = new Tile[1];
    BlockReader fromHeld = (region, first, planes) -> held[0].read(region, first, planes);
    BlockReader results =
        branches
            .apply(
                new Cube(
                    source.width(),
                    source.height(),
                    source.metadata(),
                    Cube.Access.BY_CHANNEL,
                    () -> fromHeld))
            .reader();
    Scratch scratch = new Scratch();
    return (region, first, planes) -> {
      float[][] out = scratch.planes(planes.length, RUN_PIXELS);
      for (Region run : region.strips(RUN_PIXELS)) {
        reader.read(run, 0, samples);
        held[0] = new Tile(run, samples);
        results.read(run, first, out);
        new Tile(run, out).read(region, 0, planes);
      }
    };
  }
}
