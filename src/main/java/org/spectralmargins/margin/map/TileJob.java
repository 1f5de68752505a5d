package org.spectralmargins.margin.map;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Predictor;

/**
 * One tile of the work on an image. Jobs are cut the same way whoever does them, so the map is the
 * same too.
 *
 * @param wanted the sites of the tile that need a score; null for the appearance of its cells and,
 *     if the model can tell, how unfamiliar their spectrum is
 * @param marks the cells of the map that the model is not to see
 */
public record TileJob(Region tile, @Nullable Mask wanted, @Nullable Mask marks)
    implements Serializable {
  public Tile run(Model model, Predictor predictor, ModelImage image) {
    if (wanted == null) {
      return survey(image, model.card().familiarity());
    }
    ModelImage shown = marks == null ? image : image.wiped(marks);
    Cube scores = predictor.scores(shown, (x, y) -> wanted.has(x - tile.x(), y - tile.y()));
    return new Tile(tile, scores.read(tile));
  }

  Tile survey(ModelImage image, @Nullable Familiarity familiarity) {
    if (familiarity == null) {
      return new Tile(tile, image.appearance().read(tile));
    }
    Region pixels = tile.scaled(image.cellSide()).intersect(image.seen().bounds());
    Tile once = new Tile(pixels, image.seen().read(pixels));
    ModelImage held = image.withSeen(image.seen().withReaders(() -> once));
    Cube strangeness = familiarity.ofSpectra(held.features(), image.cellSide());
    return new Tile(tile, Concatenation.of(List.of(held.appearance(), strangeness)).read(tile));
  }

  /** Does the jobs for one image and one model on other machines. */
  @FunctionalInterface
  public interface Runner {
    /** Hands over the result of each job as it comes, so that they need not fit in memory. */
    void run(List<TileJob> jobs, Consumer<Tile> results, Progress.Task progress);
  }
}
