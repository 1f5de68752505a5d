package org.spectralmargins.learn.patches;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.learn.sample.LabelledTile;
import org.spectralmargins.learn.sample.Sampler;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * Where the patches of a training run lie.
 *
 * <p>They are the published grid without overlap. Where that gives too few, the grid is made finer,
 * down to an eighth of a patch.
 *
 * @param validation empty if nothing could be spared
 * @param tiles those that they lie in, in a fair order
 */
public record PatchSites(
    List<Site> training, List<Site> validation, List<LabelledTile> tiles, HoldOut holdOut) {
  private static final int CELLS = Tissue.CELLS_PER_PATCH;
  private static final int TILE_CELLS = 4 * CELLS;
  private static final int FINEST_STEP = 2;
  private static final int ENOUGH_TO_TRAIN = 3000;
  private static final int ENOUGH_TO_VALIDATE = 300;
  private static final int ENOUGH_OF_A_CLASS = 30;

  /** A patch, by the tile that holds its centre and the cells that it covers. */
  public record Site(LabelledTile tile, Region cells, int label) {
    /** Its square among the features of its slide. */
    public Region square() {
      return cells.scaled(tile.source().image().finestCellSide());
    }
  }

  /** A tile, with the cells on which no patch can be centred. */
  private record Surveyed(LabelledTile tile, Mask unknown) {}

  /** For a model that sees images in the given way. */
  public static PatchSites of(Training run, Function<Cube, ModelImage> sight) {
    List<LabelledTile> tiles =
        Sampler.of(
                run.split().dataset(),
                run.classes(),
                sight,
                image -> new Sampler.Grid(image.finestCellPx(), TILE_CELLS),
                run.progress())
            .inFairOrder(run.seed());
    Surveyed[] surveyed = new Surveyed[tiles.size()];
    Workers.forEach(
        surveyed.length,
        run.progress().task("Finding the tissue"),
        () -> i -> surveyed[i] = survey(tiles.get(i)));
    HoldOut holdOut = HoldOut.of(run.split(), tiles);
    PatchSites sites = divided(List.of(surveyed), holdOut);
    int classes = run.classes().size();
    if (holdOut.patients().isEmpty()
        && (counts(sites.training).size() < classes || counts(sites.validation).size() < classes)) {
      sites = divided(List.of(surveyed), HoldOut.NONE);
    }
    run.requireAreas(counts(sites.training)::containsKey);
    return sites;
  }

  private static Surveyed survey(LabelledTile tile) {
    ModelImage image = tile.source().image();
    Cube cells = CellMeans.of(image.looks(), image.finestCellSide()).crop(tile.bounds());

    return new Surveyed(tile, image.ground().invalid(cells.inMemory(Progress.Task.NONE)));
  }

  /** No training patch shares a pixel with one for validation. */
  private static PatchSites divided(List<Surveyed> all, HoldOut holdOut) {
    return new PatchSites(
        grid(
            all.stream().filter(each -> !holdOut.holds(each.tile)).toList(),
            site -> holdOut.isClearOf(site.tile.source(), site.cells),
            ENOUGH_TO_TRAIN),
        grid(
            all.stream().filter(each -> holdOut.holds(each.tile)).toList(),
            site -> holdOut.encloses(site.tile, site.cells),
            ENOUGH_TO_VALIDATE),
        all.stream().map(Surveyed::tile).toList(),
        holdOut);
  }

  private static List<Site> grid(List<Surveyed> tiles, Predicate<Site> isAllowed, int enough) {
    long classes = tiles.stream().flatMap(each -> each.tile.classes().stream()).distinct().count();
    for (int step = CELLS; ; step /= 2) {
      int spacing = step;
      List<Site> sites =
          tiles.stream().flatMap(tile -> atStep(tile, spacing)).filter(isAllowed).toList();
      long wellShown =
          counts(sites).values().stream().filter(count -> count >= ENOUGH_OF_A_CLASS).count();
      if (step == FINEST_STEP || (sites.size() >= enough && wellShown == classes)) {
        return sites;
      }
    }
  }

  /**
   * Each square of cells gives its first labelled one, so that a thin label is not stepped over.
   */
  private static Stream<Site> atStep(Surveyed surveyed, int step) {
    Region bounds = surveyed.tile.bounds();
    int[] labels = surveyed.tile.labels();
    List<Site> sites = new ArrayList<>();
    for (Region square : bounds.tiles(FINEST_STEP, FINEST_STEP)) {
      Region cells = new Region(square.x() - CELLS / 2, square.y() - CELLS / 2, CELLS, CELLS);
      if (cells.x() % step == 0 && cells.y() % step == 0) {
        IntStream.range(0, square.area())
            .map(i -> bounds.index(square.column(i), square.row(i)))
            .filter(cell -> labels[cell] != LabelledSlide.UNLABELLED)
            .limit(1)
            .filter(cell -> !surveyed.unknown.has(cell % bounds.width(), cell / bounds.width()))
            .forEach(cell -> sites.add(new Site(surveyed.tile, cells, labels[cell])));
      }
    }
    return sites.stream();
  }

  private static Map<Integer, Long> counts(List<Site> sites) {
    return sites.stream().collect(Collectors.groupingBy(Site::label, Collectors.counting()));
  }
}
