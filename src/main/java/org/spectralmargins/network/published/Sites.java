package org.spectralmargins.network.published;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.patches.Block;
import org.spectralmargins.spectral.Tissue;

/**
 * Where the patches of a training run lie.
 *
 * <p>They are the published grid without overlap. Where that gives too few, the grid is made finer,
 * down to an eighth of a patch.
 *
 * @param validation empty if nothing could be spared
 */
record Sites(List<Site> training, List<Site> validation) {
  private static final int CELLS = Tissue.CELLS_PER_PATCH;
  private static final int FINEST_STEP = 2;
  private static final int ENOUGH_TO_TRAIN = 3000;
  private static final int ENOUGH_TO_VALIDATE = 300;
  private static final int ENOUGH_OF_A_CLASS = 30;
  private static final int BLOCKS_FOR_EACH_HELD_OUT = 5;

  /** A patch, by the cells that it covers on its slide's {@link Tissue} map. */
  record Site(Slide slide, Region cells, int label) {}

  static Sites of(Training run) {
    Dataset dataset = run.split().dataset();
    // Finding tissue needs one pixel a cell, and none of the network's detail.
    ModelInput coarse = ModelInput.like(dataset.slides().get(0).image(), run.patchSize(), CELLS);
    Block[] blocks = Block.of(dataset, coarse, run.seed()).toArray(Block[]::new);
    Workers.forEach(
        blocks.length,
        run.progress().task("Finding the tissue"),
        () -> i -> blocks[i] = blocks[i].surveyed());
    List<Block> all = Arrays.stream(blocks).filter(block -> !block.spots().isEmpty()).toList();

    Set<String> heldOut = run.split().heldOut();
    Predicate<Block> isHeld = block -> heldOut.contains(block.slide().patient());
    Sites sites =
        heldOut.isEmpty()
            ? byBlock(all, run.classes().size())
            : new Sites(
                grid(all.stream().filter(isHeld.negate()).toList(), site -> true, ENOUGH_TO_TRAIN),
                grid(all.stream().filter(isHeld).toList(), site -> true, ENOUGH_TO_VALIDATE));
    Set<Integer> present = counts(sites.training).keySet();
    for (int label = 0; label < run.classes().size(); label++) {
      if (!present.contains(label)) {
        throw run.noAreaFor(label);
      }
    }
    return sites;
  }

  /** For too few patients. No training patch shares a pixel with one for validation. */
  private static Sites byBlock(List<Block> blocks, int classes) {
    List<Block> held =
        IntStream.range(0, classes)
            .boxed()
            .flatMap(label -> someShowing(blocks, label))
            .distinct()
            .toList();
    Function<Site, Stream<Integer>> sharedAreas =
        site ->
            held.stream()
                .filter(b -> b.slide().equals(site.slide()))
                .map(b -> b.cells().intersect(site.cells()).area());
    Sites sites =
        new Sites(
            grid(
                blocks,
                site -> sharedAreas.apply(site).allMatch(area -> area == 0),
                ENOUGH_TO_TRAIN),
            grid(
                held,
                site -> sharedAreas.apply(site).anyMatch(area -> area == CELLS * CELLS),
                ENOUGH_TO_VALIDATE));
    boolean canSpare =
        counts(sites.training).size() == classes && counts(sites.validation).size() == classes;
    return canSpare ? sites : new Sites(grid(blocks, site -> true, ENOUGH_TO_TRAIN), List.of());
  }

  /** A fifth of the blocks that hold a whole patch of a class. They are in random order already. */
  private static Stream<Block> someShowing(List<Block> blocks, int label) {
    List<Block> showing =
        blocks.stream()
            .filter(
                block ->
                    atStep(List.of(block), FINEST_STEP)
                        .anyMatch(
                            site ->
                                site.label() == label
                                    && block.cells().intersect(site.cells()).equals(site.cells())))
            .toList();
    return showing.stream().limit(Math.max(1, showing.size() / BLOCKS_FOR_EACH_HELD_OUT));
  }

  private static List<Site> grid(List<Block> blocks, Predicate<Site> isAllowed, int enough) {
    long classes =
        blocks.stream()
            .flatMap(b -> b.spots().stream())
            .mapToInt(Block.Spot::label)
            .distinct()
            .count();
    for (int step = CELLS; ; step /= 2) {
      List<Site> sites = atStep(blocks, step).filter(isAllowed).toList();
      long wellShown =
          counts(sites).values().stream().filter(count -> count >= ENOUGH_OF_A_CLASS).count();
      if (step == FINEST_STEP || (sites.size() >= enough && wellShown == classes)) {
        return sites;
      }
    }
  }

  private static Stream<Site> atStep(List<Block> blocks, int step) {
    return blocks.stream()
        .flatMap(
            block ->
                block.spots().stream()
                    .map(
                        spot ->
                            new Site(
                                block.slide(),
                                new Region(corner(spot.x()), corner(spot.y()), CELLS, CELLS),
                                spot.label())))
        .filter(site -> site.cells().x() % step == 0 && site.cells().y() % step == 0);
  }

  private static int corner(int centre) {
    return centre - centre % FINEST_STEP - CELLS / 2;
  }

  private static Map<Integer, Long> counts(List<Site> sites) {
    return sites.stream().collect(Collectors.groupingBy(Site::label, Collectors.counting()));
  }
}
