package org.spectralmargins.learn.patches;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Cloud;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * Runs a classifier of patches over an image.
 *
 * <p>Its sites are nodes a quarter of a patch apart, with node (0, 0) at the image's corner. The
 * plain grid is every fourth node, starting from (2, 2).
 */
public record PatchPredictor(Model model) implements Predictor {
  static final int NODES_PER_PATCH = 4;
  static final int HALF = NODES_PER_PATCH / 2;

  private static final int TILE_VALUES = 1 << 22;
  private static final int MOST_TILE_SIDE = 512;
  private static final int BATCH_VALUES = 1 << 19;
  private static final double MOST_INVALID = 0.5;

  /** One node's share of the map. */
  private static final int SPECK_CELLS = 16;

  /** A patch takes the class at its centre, so a narrower focus can fall between two. */
  private static final double SMALLEST_FOCUS_PATCHES = 1.5;

  @Override
  public ModelImage see(Cube image) {
    if (model.card().pixels() != null || model.card().dense() != null) {
      throw model.unlikeItsKind();
    }
    ModelImage seen = model.fit(image).projected(model.card().projection());
    if (seen.coarsening() > Tissue.CELLS_PER_PATCH / NODES_PER_PATCH) {
      throw new BadInputException(
          "%s holds more than 8 million patches of %s; take a part of it, or train with a larger \"patch\"."
              .formatted(image.name(), model.name()));
    }
    return seen;
  }

  @Override
  public int halo() {
    return side() / 2;
  }

  @Override
  public Tiling sites(ModelImage image) {
    Region patches = Resize.grid(image.seen().width(), image.seen().height(), side());
    double fitting = Math.sqrt((double) TILE_VALUES / image.featureCount());
    int tile = NODES_PER_PATCH * (int) Math.max(1, Math.min(MOST_TILE_SIDE, fitting) / side());
    return new Tiling(
        new Region(
            0, 0, patches.width() * NODES_PER_PATCH + 1, patches.height() * NODES_PER_PATCH + 1),
        tile,
        tile);
  }

  @Override
  public Cube scores(ModelImage image, Mask.Test wanted) {
    Region nodes = sites(image).bounds();
    Metadata metadata = model.card().probabilitiesOf(image.seen().metadata());
    return new Cube(
        nodes.width(),
        nodes.height(),
        metadata.withPixelSizeUm(metadata.pixelSizeUm() * side() / NODES_PER_PATCH),
        Cube.Access.BY_PIXEL,
        () ->
            (region, first, planes) -> classify(image, region, wanted).read(region, first, planes));
  }

  @Override
  public Prediction predict(
      ModelImage image, Tissue tissue, Scorer scorer, Optional<Boundary> boundary) {
    PatchGrid grid = PatchGrid.over(image, tissue);
    Nodes nodes = new Nodes(grid);
    Mask occupied = grid.occupied();
    Cube plain = scorer.score(nodes.centres(occupied), "Classifying");
    Cube scores = boundary.map(line -> new Refinement(nodes, scorer, line).run()).orElse(plain);
    Cube centres = Overview.of(scores, NODES_PER_PATCH).without(occupied.inverse());
    int patchPx = (int) Math.round(samplePx(image));
    double[] smallest = new double[scores.channelCount()];
    Arrays.fill(smallest, SMALLEST_FOCUS_PATCHES * patchPx);
    return new Prediction(
        boundary.isPresent()
            ? scorer.keep(NodeInterpolation.of(nodes, scores), "Smoothing the map")
            : grid.spread(centres),
        centres,
        () -> Prediction.patchesOf(scores, node -> corner(node, patchPx)),
        new Prediction.Detail(
            patchPx, boundary.isPresent() ? 0 : grid.side(), SPECK_CELLS, smallest));
  }

  @Override
  public double samplePx(ModelImage image) {
    return Math.rint(image.stepPx() * side());
  }

  private int side() {
    return model.card().input().inputSide();
  }

  private static int corner(int node, int side) {
    return (int) Math.round((double) (node - HALF) * side / NODES_PER_PATCH);
  }

  /** The features under the wanted patches are read once, since these may overlap many times. */
  private Tile classify(ModelImage image, Region nodes, Mask.Test wanted) {
    int classes = model.card().classes().size();
    Cloud familiar = model.card().structure();
    Tile scores = Tile.blank(nodes, familiar == null ? classes : classes + 1);
    int[] chosen =
        IntStream.range(0, nodes.area())
            .filter(i -> wanted.holdsAt(nodes.column(i), nodes.row(i)))
            .toArray();
    List<Region> squares =
        Arrays.stream(chosen)
            .mapToObj(
                i ->
                    new Region(
                        corner(nodes.column(i), side()),
                        corner(nodes.row(i), side()),
                        side(),
                        side()))
            .toList();
    if (squares.isEmpty()) {
      return scores;
    }
    int channels = image.featureCount();
    Region window = squares.stream().reduce(Region::union).orElseThrow();
    Tile features = Tile.read(Mirror.reader(image.features()), window, channels);
    int batch = Math.max(1, BATCH_VALUES / (side() * side() * channels));
    for (int first = 0; first < chosen.length; first += batch) {
      Patches patches = Patches.blank(Math.min(batch, chosen.length - first), side(), channels);
      boolean[] valid = new boolean[patches.count()];
      for (int i = 0; i < valid.length; i++) {
        patches.cut(i, features, squares.get(first + i));
        valid[i] = patches.fillGaps(i) <= MOST_INVALID;
      }
      Classifier.Answers answers = model.answer(patches);
      for (int i = 0; i < valid.length; i++) {
        for (int c = 0; valid[i] && c < scores.planes().length; c++) {
          scores.planes()[c][chosen[first + i]] =
              c < classes
                  ? answers.probabilities()[i * classes + c]
                  : answers.strangeness(requireNonNull(familiar), i);
        }
      }
    }
    return scores;
  }
}
