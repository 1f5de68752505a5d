package org.spectralmargins.margin.map;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Predictor;

/**
 * One tile of the work on an image. Jobs are cut the same way whoever does them, so the map is the
 * same too.
 *
 * @param wanted the sites of the tile that need a score; null for the appearance of its cells
 */
public record TileJob(Region tile, @Nullable Mask wanted) implements Serializable {
  public Tile run(Predictor predictor, ModelImage image) {
    Cube source =
        wanted == null
            ? image.appearance()
            : predictor.scores(image, (x, y) -> wanted.has(x - tile.x(), y - tile.y()));
    return new Tile(tile, source.read(tile));
  }

  /** Does the jobs for one image and one model on other machines. */
  @FunctionalInterface
  public interface Runner {
    /** Hands over the result of each job as it comes, so that they need not fit in memory. */
    void run(List<TileJob> jobs, Consumer<Tile> results, Progress.Task progress);
  }
}
