package org.spectralmargins.network.dense;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Cloud;
import org.spectralmargins.learn.model.DenseCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.patches.PatchGrid;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * Runs a dense network over an image. Each tile is classified with all that its cells depend on, so
 * the map is what the network would make of the whole image at once, and has no seams. A pretrained
 * encoder looks farther than any rim, so with one the map depends a little on the tiles, which
 * always lie in the same places.
 */
final class DensePredictor implements Predictor {
  private static final int TILE_CELLS = 256;

  /** A transformer needs about the context that it learned with, at an image's edge too. */
  private static final int LEAST_WINDOW_CELLS = 32;

  /** A square of 4 x 4 cells. */
  private static final int SPECK_CELLS = 16;

  private final Model model;
  private final DenseCard dense;
  private final DenseInput input;

  /** A tile is large, and the engine takes one at a time, so few are made ahead. */
  private final Semaphore tilesInMemory;

  DensePredictor(Model model, DenseCard dense) {
    this.model = model;
    this.dense = dense;
    this.input = DenseInput.of(model.card(), dense);
    long side = (long) tileCells() * cellSide() + 2L * halo();
    long bytesInTransit = 2L * Float.BYTES * side * side * dense.means().length;
    this.tilesInMemory = new Semaphore((int) Math.max(1, TileCache.BUDGET_BYTES / bytesInTransit));
  }

  @Override
  public ModelImage see(Cube image) {
    return input.see(image, "the model " + model.name());
  }

  @Override
  public int halo() {
    return dense.haloCells() * cellSide();
  }

  @Override
  public Tiling sites(ModelImage image) {
    int side = Math.max(1, TILE_CELLS / image.coarsening());
    return new Tiling(image.cells(), side, side);
  }

  @Override
  public Cube scores(ModelImage image, Mask.Test wanted) {
    Cube features = image.features();
    Region grid = Resize.grid(features.width(), features.height(), cellSide());
    Metadata metadata = model.card().probabilitiesOf(features.metadata());
    BlockReader reader =
        (cells, first, planes) -> classify(features, cells, grid).read(cells, first, planes);
    Cube finest =
        new Cube(
            grid.width(),
            grid.height(),
            metadata.withPixelSizeUm(metadata.pixelSizeUm() * cellSide()),
            Cube.Access.BY_PIXEL,
            () -> reader);
    return Resize.of(TileCache.of(finest, tileCells(), tileCells()), image.coarsening());
  }

  /** Without a boundary, each patch of the plain grid gets the mean over its tissue. */
  @Override
  public Prediction predict(
      ModelImage image, Tissue tissue, Scorer scorer, Optional<Boundary> boundary) {
    Mask known = tissue.known();
    Cube cells = scorer.score(known, "Classifying").without(known.inverse());
    PatchGrid grid = PatchGrid.over(image, tissue);
    Cube patches = CellMeans.ofAny(cells, grid.side());
    int patchPx = (int) Math.round(grid.side() * image.cellPx());
    double[] smallest =
        Arrays.stream(dense.smallestFocusCells())
            .mapToDouble(width -> width == 0 ? Double.NaN : width * image.finestCellPx())
            .map(px -> Math.max(px, boundary.isPresent() ? 2 * image.cellPx() : 1.5 * patchPx))
            .toArray();
    return new Prediction(
        boundary.isPresent() ? cells : grid.spread(scorer.keep(patches, "Averaging the patches")),
        cells,
        () -> Prediction.patchesOf(patches, place -> place * patchPx),
        new Prediction.Detail(
            patchPx, boundary.isPresent() ? 0 : grid.side(), SPECK_CELLS, smallest));
  }

  @Override
  public double samplePx(ModelImage image) {
    return image.cellPx();
  }

  /** Some cells with a rim, as far as the grid goes, and out to the network's coarsest places. */
  static Region window(Region cells, int rim, Region grid) {
    int stride = Blueprint.Dense.STRIDE_CELLS;
    Region near = cells.grow(rim).intersect(grid);
    int x = Math.max(grid.x(), Math.min(near.x(), near.right() - LEAST_WINDOW_CELLS));
    int y = Math.max(grid.y(), Math.min(near.y(), near.bottom() - LEAST_WINDOW_CELLS));
    return new Region(x, y, near.right() - x, near.bottom() - y).inSquaresOf(stride).scaled(stride);
  }

  /** The first channels of an image as the network takes them. */
  static Patches cut(Cube image, int features, Region pixels) {
    Patches tile = Patches.blank(1, pixels.width(), pixels.height(), features);
    tile.cut(0, Mirror.reader(image), pixels);
    return tile.withGapsAtZero();
  }

  private Tile classify(Cube features, Region cells, Region grid) {
    Region window = window(cells, dense.haloCells(), grid);
    Classifier.Answers answers;
    tilesInMemory.acquireUninterruptibly();
    try {
      Patches tile = cut(features, features.channelCount(), window.scaled(cellSide()));
      answers = model.answer(tile);
    } finally {
      tilesInMemory.release();
    }
    int classes = model.card().classes().size();
    Cloud familiar = model.card().structure();
    float[][] planes = new float[familiar == null ? classes : classes + 1][cells.area()];
    for (int i = 0; i < cells.area(); i++) {
      for (int c = 0; c < classes; c++) {
        planes[c][i] =
            answers.probabilities()[window.index(cells.column(i), cells.row(i)) * classes + c];
      }
    }
    if (familiar != null) {
      int stride = Blueprint.Dense.STRIDE_CELLS;
      Region blocks = window.inSquaresOf(stride);
      for (Region block : new Tiling(grid, stride, stride).tilesIn(cells)) {
        float value =
            answers.strangeness(familiar, blocks.index(block.x() / stride, block.y() / stride));
        Region part = block.intersect(cells);
        for (int y = part.y(); y < part.bottom(); y++) {
          Arrays.fill(
              planes[classes], cells.index(part.x(), y), cells.index(part.right(), y), value);
        }
      }
    }
    return new Tile(cells, planes);
  }

  private int tileCells() {
    return dense.tileCells() > 0 ? dense.tileCells() : TILE_CELLS;
  }

  private int cellSide() {
    return model.card().input().inputSide() / Tissue.CELLS_PER_PATCH;
  }
}
