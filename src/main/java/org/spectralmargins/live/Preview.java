package org.spectralmargins.live;

import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Once;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.network.dense.LiveNetwork;

/**
 * Keeps a network's prediction of the visible part of a slide up to date, tile by tile, and first
 * where the last stroke was. It leaves most of the engine's time to learning.
 */
public final class Preview implements AutoCloseable {
  private static final int TILE_CELLS = 128;

  /** Before so many steps, a prediction would be noise. */
  private static final int FIRST_STEPS = 12;

  private static final int STEPS_BETWEEN_QUICK_LOOKS = 6;
  private static final int QUICK_STEPS = 100;
  private static final int MOST_STEPS_BETWEEN_LOOKS = 80;
  private static final int MOST_SURVEYED_CELLS = 1 << 18;
  private static final long POLL_NS = 10_000_000;

  private final LiveNetwork network;
  private final Runnable onChange;
  private volatile @Nullable Sight sight;
  private volatile Rectangle2D stroke = new Rectangle2D.Double();
  private volatile boolean closed;

  /** The probability of each class on some cells, NaN off the tissue, after so many steps. */
  public record Piece(Tile probabilities, double cellPx, long step) {}

  /** One slide, the part of it that is seen, and what is known of it so far. */
  private record Sight(
      Cube image,
      Region pixels,
      Map<Region, Piece> pieces,
      Set<Region> prepared,
      Once<Mask> glass) {}

  Preview(LiveNetwork network, Runnable onChange, Consumer<Throwable> onFailure) {
    this.network = network;
    this.onChange = onChange;
    Thread thread = new Thread(() -> follow(onFailure), "Spectral Margins preview");
    thread.setDaemon(true);
    thread.start();
  }

  /** Says what is on the screen, and returns at once with what there is of that slide. */
  public Collection<Piece> lookAt(Cube image, Region pixels) {
    Sight old = sight;
    Sight next =
        old != null && old.image.equals(image)
            ? new Sight(image, pixels, old.pieces, old.prepared, old.glass)
            : new Sight(image, pixels, new ConcurrentHashMap<>(), new HashSet<>(), new Once<>());
    sight = next;
    return next.pieces.values();
  }

  void favour(Rectangle2D changed) {
    stroke = changed;
  }

  @Override
  public void close() {
    closed = true;
  }

  private void follow(Consumer<Throwable> onFailure) {
    try {
      while (!closed) {
        Sight now = sight;
        LockSupport.parkNanos(now == null ? POLL_NS : refresh(now));
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      if (!closed) {
        onFailure.accept(e);
      }
    }
  }

  /** Does what is most due, and returns how long to rest. */
  private long refresh(Sight now) {
    double cellPx = network.see(now.image).finestCellPx();
    Region grid = network.cells(now.image);
    List<Region> tiles =
        new Tiling(grid, TILE_CELLS, TILE_CELLS)
            .tilesIn(cellsOf(now.pixels, cellPx).intersect(grid));
    Rectangle box = stroke.getBounds();
    Region changed = cellsOf(new Region(box.x, box.y, box.width, box.height), cellPx);
    tiles.sort(
        Comparator.comparingDouble(
            tile ->
                Math.hypot(
                    tile.x() + TILE_CELLS / 2.0 - changed.x(),
                    tile.y() + TILE_CELLS / 2.0 - changed.y())));
    long step = network.steps();
    if (step < FIRST_STEPS) {
      Optional<Region> next = tiles.stream().filter(now.prepared::add).findFirst();
      next.ifPresentOrElse(tile -> network.prepare(now.image, tile), () -> glass(now));
      return next.isPresent() ? 0 : POLL_NS;
    }
    int since = network.stepsSinceChange();
    Predicate<Region> isUrgent = tile -> since < QUICK_STEPS && tile.intersect(changed).area() > 0;
    ToDoubleFunction<Region> due =
        tile -> {
          Piece piece = now.pieces.get(tile);
          int interval =
              !network.isLearning()
                  ? 1
                  : isUrgent.test(tile)
                      ? STEPS_BETWEEN_QUICK_LOOKS
                      : Math.min(
                          MOST_STEPS_BETWEEN_LOOKS, 3 * STEPS_BETWEEN_QUICK_LOOKS + since / 4);
          double lateness = piece == null ? 1e6 : (double) (step - piece.step) / interval;
          return isUrgent.test(tile) && lateness >= 1 ? 1e9 + lateness : lateness;
        };
    Region tile = tiles.stream().max(Comparator.comparingDouble(due)).orElse(null);
    if (tile == null || due.applyAsDouble(tile) < 1) {
      return POLL_NS;
    }
    long start = System.nanoTime();
    boolean mayWait = now.pieces.containsKey(tile) && since >= QUICK_STEPS && network.isLearning();
    Tile probabilities = network.predict(now.image, tile);
    glass(now)
        .forEachRun(
            tile,
            (y, from, to) ->
                Arrays.stream(probabilities.planes())
                    .forEach(
                        plane ->
                            Arrays.fill(plane, tile.index(from, y), tile.index(to, y), Float.NaN)));
    now.pieces.put(tile, new Piece(probabilities, cellPx, step));
    onChange.run();
    return mayWait ? Math.min(10 * POLL_NS, System.nanoTime() - start) : 0;
  }

  /** Telling the ground takes all of a slide, so a large one goes without. */
  private Mask glass(Sight now) {
    return now.glass.get(
        () -> {
          ModelImage image = network.see(now.image);
          Region grid = network.cells(now.image);
          return (long) grid.width() * grid.height() > MOST_SURVEYED_CELLS
              ? Mask.empty(grid.width(), grid.height())
              : image
                  .ground()
                  .tissue(image.appearance().inMemory(Progress.Task.NONE))
                  .present()
                  .inverse();
        });
  }

  private static Region cellsOf(Region pixels, double cellPx) {
    int x = (int) (pixels.x() / cellPx);
    int y = (int) (pixels.y() / cellPx);
    return new Region(
        x,
        y,
        Resize.length(pixels.right(), cellPx) - x,
        Resize.length(pixels.bottom(), cellPx) - y);
  }
}
