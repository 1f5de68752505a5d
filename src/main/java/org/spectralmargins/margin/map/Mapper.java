package org.spectralmargins.margin.map;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Tissue;

/** Runs a model over an image of any size. Blank glass is skipped, and the image is read once. */
public final class Mapper {
  private static final int CELLS = Tissue.CELLS_PER_PATCH;
  private static final int TILE_WIDTH_PX = 2048;
  private static final int TILE_VALUES = 1 << 22;

  private final FittedImage image;
  private final Cube features;
  private final List<Region> tiles;
  private final PatchScores scores;
  private final Progress progress;

  private Mapper(Cube cube, Model model, Progress progress) {
    this.image = model.fit(cube);
    this.progress = progress;
    int side = image.inputSide();
    int byWidth = TILE_WIDTH_PX / Math.max(side, image.patchPx());
    int byMemory = TILE_VALUES / side / side / model.card().projection().length;
    int tileWidth = side * Math.max(1, Math.min(byWidth, byMemory));
    this.features = TileCache.of(image.features(model.card().projection()), tileWidth, side);
    this.tiles = features.bounds().tiles(tileWidth, side);
    this.scores = new PatchScores(features, model);
  }

  /** The published plain grid of patches. */
  public static ProbabilityMap plain(Cube cube, Model model, Progress progress) {
    return new Mapper(cube, model, progress).map(OptionalDouble.empty());
  }

  /** The grid, refined along the boundary at which the probability crosses a threshold. */
  public static ProbabilityMap refined(
      Cube cube, Model model, double threshold, Progress progress) {
    return new Mapper(cube, model, progress).map(OptionalDouble.of(threshold));
  }

  private ProbabilityMap map(OptionalDouble threshold) {
    Cube colors = survey();
    Tissue tissue = Tissue.of(colors);
    PatchGrid grid = PatchGrid.over(tissue.known());
    Mask occupied = grid.occupied();
    scores.classify(PatchGrid.centres(occupied), progress.task("Classifying pale tissue"));
    float[] probability =
        threshold.isPresent()
            ? new Refinement(
                    grid, scores, threshold.getAsDouble(), progress.task("Refining the boundary"))
                .run()
            : spread(occupied, tissue.unknown());
    Metadata metadata = colors.metadata().derive(List.of(Channel.named("probability")));
    Set<PatchScores.Node> onGrid = new HashSet<>(PatchGrid.centres(occupied));
    return new ProbabilityMap(
        Extent.of(image.values()),
        image.patchPx(),
        Cube.of(colors.width(), colors.height(), metadata, probability),
        tissue,
        Colors.encode(colors, image.stored()),
        scores.patches(image.patchPx(), node -> onGrid.contains(node) || grid.isOnTissue(node)),
        threshold.isPresent());
  }

  /**
   * Collects the colour of every cell, and classifies stained patches while their tile is at hand.
   */
  private Cube survey() {
    int cellSide = image.inputSide() / CELLS;
    Region map =
        new Region(
            0,
            0,
            Resize.length(features.width(), cellSide),
            Resize.length(features.height(), cellSide));
    float[][] colors = new float[FittedImage.COLOR_CHANNELS][map.area()];
    Workers.forEach(
        tiles.size(),
        progress.task("Classifying"),
        () -> {
          BlockReader reader = features.reader();
          Scratch scratch = new Scratch();
          return job -> {
            Region tile = tiles.get(job);
            float[][] planes = scratch.planes(colors.length, tile.area());
            reader.read(tile, features.channelCount() - colors.length, planes);
            Cube cells = image.colorCells(tile, planes);
            Region place =
                new Region(tile.x() / cellSide, tile.y() / cellSide, cells.width(), cells.height());
            float[][] rgb = cells.read(cells.bounds());
            for (int c = 0; c < rgb.length; c++) {
              place.copy(rgb[c], map, colors[c]);
            }
            scores.classify(stainedPatches(place, rgb), reader);
          };
        });
    return Cube.of(map.width(), map.height(), image.cellMetadata(), colors);
  }

  private static List<PatchScores.Node> stainedPatches(Region cells, float[][] rgb) {
    return IntStream.range(0, cells.area())
        .filter(cell -> Tissue.isStained(rgb, cell))
        .map(cell -> (cells.x() + cell % cells.width()) / CELLS)
        .distinct()
        .sorted()
        .mapToObj(column -> PatchScores.Node.ofGrid(column, cells.y() / CELLS))
        .toList();
  }

  /** Gives every cell the score of its patch. */
  private float[] spread(Mask occupied, Mask unknown) {
    float[] map = new float[unknown.width() * unknown.height()];
    for (int cell = 0; cell < map.length; cell++) {
      int x = cell % unknown.width();
      int y = cell / unknown.width();
      boolean classified = occupied.has(x / CELLS, y / CELLS) && !unknown.has(x, y);
      map[cell] = classified ? scores.at(PatchScores.Node.ofGrid(x / CELLS, y / CELLS)) : Float.NaN;
    }
    return map;
  }
}
