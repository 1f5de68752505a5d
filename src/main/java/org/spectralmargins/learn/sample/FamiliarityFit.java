package org.spectralmargins.learn.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Cloud;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.ground.Hues;

/**
 * Collects what a model's training data looks like. The description is fitted to one part of the
 * data, and its limits are set on the part that was held out.
 */
public final class FamiliarityFit {
  private static final int MOST_WINDOWS = 192;

  private final @Nullable Classifier network;
  private final int blockSide;
  private final Points fitted = new Points();
  private final Points held = new Points();
  private final List<float[]> colours = new ArrayList<>();

  private record Points(List<float[]> spectra, List<float[]> structures) {
    Points() {
      this(new ArrayList<>(), new ArrayList<>());
    }
  }

  /** For a network that takes windows of features; null for a classifier of pixels. */
  public FamiliarityFit(@Nullable Classifier network, int blockSide) {
    this.network = network;
    this.blockSide = blockSide;
  }

  /**
   * Looks at windows round the labels of some tiles, which are in a fair order.
   *
   * @param sight how the model sees a tile's slide
   * @param side of a window, in the pixels that it sees
   */
  public FamiliarityFit addTiles(
      List<LabelledTile> tiles,
      HoldOut holdOut,
      Function<LabelledSlide, ModelImage> sight,
      int side,
      Progress progress) {
    Random random = new Random(0);
    Map<LabelledSlide, ModelImage> images = new HashMap<>();
    for (boolean isHeld : new boolean[] {false, true}) {
      List<LabelledTile> part =
          tiles.stream().filter(tile -> holdOut.holds(tile) == isHeld).toList();
      // With nothing held out, other windows of the same tiles have to do.
      List<LabelledTile> from = part.isEmpty() ? tiles : part;
      for (int i = 0; i < Math.min(MOST_WINDOWS, 16 * from.size()); i++) {
        progress.update(
            "Describing the training data", (isHeld ? 0.5 : 0) + 0.5 * i / MOST_WINDOWS);
        LabelledTile tile = from.get(i % from.size());
        addWindow(tile, images.computeIfAbsent(tile.source(), sight), side, isHeld, random);
      }
    }
    return this;
  }

  /** Looks at some windows of features as the classifier takes them, in which NaN is invalid. */
  public void add(Patches windows, boolean isHeldOut) {
    Points points = isHeldOut ? held : fitted;
    Region bounds = new Region(0, 0, windows.width(), windows.height());
    for (int i = 0; i < windows.count(); i++) {
      Tile window = new Tile(bounds, windows.planes(i));
      for (Region block : bounds.tiles(blockSide, blockSide)) {
        Familiarity.describe(window, block).ifPresent(points.spectra::add);
      }
      windows.fillGaps(i);
    }
    if (network == null) {
      return;
    }
    Classifier.Answers answers = network.answer(windows);
    for (int start = 0; start < answers.structure().length; start += answers.structureSize()) {
      points.structures.add(
          Arrays.copyOfRange(answers.structure(), start, start + answers.structureSize()));
    }
  }

  /** Null if no block was valid. */
  public @Nullable Familiarity result() {
    if (fitted.spectra.isEmpty()) {
      return null;
    }
    float[][] rgb = new float[3][colours.size()];
    for (int i = 0; i < 3 * colours.size(); i++) {
      rgb[i % 3][i / 3] = colours.get(i / 3)[i % 3];
    }
    return new Familiarity(
        colours.isEmpty() ? null : Hues.of(rgb),
        blockSide,
        Cloud.of(fitted.spectra, held.spectra),
        fitted.structures.isEmpty() ? null : Cloud.of(fitted.structures, held.structures));
  }

  private void addWindow(
      LabelledTile tile, ModelImage image, int side, boolean isHeld, Random random) {
    int[] labels = tile.labels();
    int[] places = IntStream.range(0, labels.length).filter(i -> labels[i] >= 0).toArray();
    int place = places[random.nextInt(places.length)];
    double scale = tile.source().gridPx() / image.stepPx();
    Cube seen = image.seen();
    int cell = image.finestCellSide();
    Region window =
        new Region(
            corner((tile.bounds().column(place) + 0.5) * scale, side, seen.width(), cell),
            corner((tile.bounds().row(place) + 0.5) * scale, side, seen.height(), cell),
            side,
            side);
    float[][] planes = Tile.read(Mirror.reader(seen), window, seen.channelCount()).planes();
    if (image.ground() instanceof Ground.Derived) {
      // Glass cannot be told there, so it must not become familiar for lying beside a label.
      int[] own = tile.source().labels(window, image.stepPx());
      if (Arrays.stream(own).filter(label -> label >= 0).count() > own.length / 5) {
        IntStream.range(0, own.length)
            .filter(i -> own[i] < 0)
            .forEach(i -> planes[0][i] = Float.NaN);
      }
    }
    Patches features = Patches.blank(1, side, image.featureCount());
    features.put(0, planes);
    add(features, isHeld);
    if (image.ground() instanceof Ground.Stained) {
      Cube looks = image.withSeen(Cube.of(side, side, seen.metadata(), planes)).looks();
      Cube cells = CellMeans.of(looks, cell);
      float[][] rgb = cells.read(cells.bounds());
      Region grid = new Region(window.x() / cell, window.y() / cell, cells.width(), cells.height());
      int[] own = tile.source().labels(grid, image.finestCellPx());
      IntStream.range(0, own.length)
          .filter(i -> own[i] >= 0)
          .forEach(i -> colours.add(new float[] {rgb[0][i], rgb[1][i], rgb[2][i]}));
    }
  }

  /** On a cell's corner, and within the image as far as the window fits. */
  private static int corner(double middle, int side, int size, int cell) {
    return (int) Math.max(0, Math.min(size - side, middle - side / 2.0)) / cell * cell;
  }
}
