package org.spectralmargins.network.dense;

import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.network.Lessons;

/** Batches of a few new tiles and some recent ones, whose frozen features the engine still has. */
final class Echoes {
  private static final int NEW_TILES = 2;
  private static final int KEPT_TILES = 128;

  private final Map<Long, Lessons.Batch> kept = new HashMap<>();

  /** The newer a tile is, the likelier it comes again. {@code tiles} makes the one of a number. */
  Lessons.Batch batch(long step, int size, LongFunction<Lessons.Batch> tiles) {
    long newest = (step + 1) * NEW_TILES - 1;
    kept.keySet().removeIf(number -> number > newest || number <= newest - KEPT_TILES);
    SplittableRandom random = new SplittableRandom(step);
    List<Lessons.Batch> parts =
        IntStream.range(0, size)
            .mapToLong(
                i ->
                    i < NEW_TILES
                        ? i
                        : (long)
                            (Math.pow(random.nextDouble(), 2)
                                * (double) Math.min(KEPT_TILES, newest + 1)))
            .mapToObj(age -> kept.computeIfAbsent(newest - age, tiles::apply))
            .toList();
    Patches one = parts.get(0).patches();
    FloatBuffer values = FloatBuffer.allocate(size * one.values().length);
    FloatBuffer targets = FloatBuffer.allocate(size * parts.get(0).targets().length);
    for (Lessons.Batch part : parts) {
      values.put(part.patches().values());
      targets.put(part.targets());
    }
    return new Lessons.Batch(
        new Patches(size, one.width(), one.height(), one.channels(), values.array()),
        targets.array());
  }
}
