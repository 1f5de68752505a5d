package org.spectralmargins.network.dense;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Components;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.DenseCard;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.sample.FamiliarityFit;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledTile;
import org.spectralmargins.learn.sample.Sampler;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Lessons;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Recipe;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * What a dense network sees, its shape, and the size of its lessons.
 *
 * @param bands the channels that the components are made of
 * @param cells in the side of a tile
 * @param batch the tiles in a step
 */
record DensePlan(
    DenseInput input,
    Components components,
    Metadata bands,
    Blueprint.Dense network,
    int cells,
    int batch,
    @Nullable Backbone backbone) {
  static final String KIND = "compact";
  static final double RATE = 0.015;

  private static final int CELLS_PER_BATCH = 6912;
  private static final int LEAST_TILE_CELLS = 16;
  private static final int MOST_TILE_CELLS = 32;
  private static final int VARIED_BATCHES = 50;

  /**
   * For slides whose channels vary as some spectra do. A tile leaves some room to move within a
   * typical image.
   *
   * @param batch null for the default
   */
  static DensePlan of(
      DenseInput channels,
      Spectra spectra,
      Dataset slides,
      int classes,
      int positive,
      @Nullable Integer batch,
      @Nullable Backbone backbone) {
    Metadata bands = channels.describe(slides.slides().get(0).image());
    Components components = spectra.principal(bands, channels.absorbance());
    int stride = Blueprint.Dense.STRIDE_CELLS;
    double cellPx = (double) channels.bands().patchPx() / Tissue.CELLS_PER_PATCH;
    int fitting = stride * (int) (0.9 * DenseScale.shortSide(slides) / cellPx / stride);
    int cells = Math.max(LEAST_TILE_CELLS, Math.min(MOST_TILE_CELLS, fitting));
    DenseInput input = channels.reducedTo(components);
    return new DensePlan(
        input,
        components,
        bands,
        new Blueprint.Dense(
            channels.bands().inputSide() / Tissue.CELLS_PER_PATCH,
            components.count(),
            classes,
            positive,
            backbone == null ? null : backbone.encoder(input, bands, spectra)),
        cells,
        Objects.requireNonNullElse(batch, Resize.length(CELLS_PER_BATCH, cells * cells)),
        backbone);
  }

  /** The labelled tiles of some slides, in a fair order. */
  static List<LabelledTile> tiles(
      Dataset slides,
      List<String> classes,
      Function<Cube, ModelImage> sight,
      long seed,
      Progress progress) {
    return Sampler.of(
            slides,
            classes,
            sight,
            image -> new Sampler.Grid(image.finestCellPx(), TilePool.TILE_CELLS),
            progress)
        .inFairOrder(seed);
  }

  Recipe recipe(long seed) {
    return new Recipe(
        Recipe.Optimizer.MUON,
        seed,
        backbone == null ? Map.of() : backbone.folder().backbone(),
        isFrozen(),
        Integer.MAX_VALUE,
        Precision.FP32);
  }

  boolean isFrozen() {
    return backbone != null && backbone.frozen();
  }

  /** For cutting the tiles that {@link Echoes} joins, where the encoder is frozen. */
  DensePlan asCut() {
    return isFrozen() ? new DensePlan(input, components, bands, network, cells, 1, backbone) : this;
  }

  int features() {
    return network.channels();
  }

  int cellSide() {
    return network.cellSide();
  }

  int tileSide() {
    return cells * cellSide();
  }

  /** As {@link FocusTrial#run}. */
  int[] smallestFoci(TilePool.Places places, Classifier learned, long seed) {
    return new FocusTrial(places, cells, cellSide(), network.classes()).run(learned, seed);
  }

  /** Adds to a card what only a dense network has, but for what is familiar to it. */
  ModelCard completed(ModelCard card, int[] smallestFoci, Spectra learned) {
    return card.withDense(
            new DenseCard(
                input.absorbance(),
                input.means(),
                network.haloCells(),
                network.tileCells(),
                smallestFoci))
        .withPretrained(backbone == null ? null : backbone.source())
        .withPixels(input.muellerCard(learned, network.classes()));
  }

  /** The labelled tiles are familiar, and so is what training has made of them. */
  @Nullable Familiarity familiarity(
      Classifier learned,
      List<LabelledTile> tiles,
      HoldOut holdOut,
      Function<Cube, ModelImage> sight,
      IntFunction<Lessons.Batch> varied,
      Progress progress) {
    FamiliarityFit familiar =
        new FamiliarityFit(learned, Blueprint.Dense.STRIDE_CELLS * cellSide());
    familiar.addTiles(
        tiles, holdOut, slide -> sight.apply(slide.slide().image()), tileSide(), progress);
    for (int step = 0; step < VARIED_BATCHES; step++) {
      familiar.add(varied.apply(step).patches(), false);
    }
    return familiar.result();
  }
}
