package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.spectral.ground.Hues;

/**
 * What a model's training data looked like.
 *
 * @param hues the colours of its tissue; null for a Mueller image
 * @param blockSide the pixels that the model sees in the side of a block
 * @param spectrum of the blocks: the mean of each feature, and how much they vary within one
 * @param structure of what a network makes of a place before its last layer; null for other models
 */
public record Familiarity(
    @Nullable Hues hues, int blockSide, Cloud spectrum, @Nullable Cloud structure) {

  /** With more features than this, their variation is pooled. */
  private static final int MOST_SPREADS = 16;

  /** The strangeness of each block's spectrum, lazily, on cells so many pixels wide. */
  public Cube ofSpectra(Cube features, int cellSide) {
    Region cells = Resize.grid(features.width(), features.height(), cellSide);
    BlockReader reader =
        (region, first, planes) -> {
          Region pixels = region.scaled(cellSide).intersect(features.bounds());
          Tile seen = new Tile(pixels, features.read(pixels));
          int side = Math.max(blockSide, cellSide);
          Tiling blocks = new Tiling(features.bounds(), side, side);
          for (Region block : blocks.tilesIn(pixels)) {
            Region part = new Region(block.x(), block.y(), blockSide, blockSide).intersect(pixels);
            float value =
                describe(seen, part).map(d -> spectrum.strangeness(d, 0)).orElse(Float.NaN);
            Region covered = block.intersect(pixels);
            for (int y = covered.y() / cellSide; y <= (covered.bottom() - 1) / cellSide; y++) {
              Arrays.fill(
                  planes[0],
                  region.index(covered.x() / cellSide, y),
                  region.index((covered.right() - 1) / cellSide, y) + 1,
                  value);
            }
          }
        };
    Metadata metadata = features.metadata().derive(List.of(Channel.named("unfamiliar spectrum")));
    return new Cube(cells.width(), cells.height(), metadata, Cube.Access.BY_PIXEL, () -> reader);
  }

  /** What {@link #spectrum} is made of, for one block; none if any of it is invalid. */
  public static Optional<float[]> describe(Tile features, Region block) {
    int count = features.planes().length;
    float[] point = new float[sizeFor(count)];
    for (int c = 0; c < count; c++) {
      float[] plane = features.planes()[c];
      double sum = 0;
      double squares = 0;
      for (int y = block.y(); y < block.bottom(); y++) {
        for (int i = features.bounds().index(block.x(), y), end = i + block.width(); i < end; i++) {
          sum += plane[i];
          squares += (double) plane[i] * plane[i];
        }
      }
      double mean = sum / block.area();
      if (!Double.isFinite(mean)) {
        return Optional.empty();
      }
      point[c] = (float) mean;
      point[count + (count > MOST_SPREADS ? 0 : c)] +=
          (float)
              (Math.sqrt(Math.max(0, squares / block.area() - mean * mean))
                  / (count > MOST_SPREADS ? count : 1));
    }
    return Optional.of(point);
  }

  boolean isComplete(int features) {
    return blockSide > 0
        && blockSide <= 1024
        && spectrum != null
        && spectrum.isComplete()
        && spectrum.size() == sizeFor(features)
        && (structure == null || structure.isComplete());
  }

  private static int sizeFor(int features) {
    return features + (features > MOST_SPREADS ? 1 : features);
  }
}
