package org.spectralmargins.learn.patches;

import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.Tissue;

/** The spots of the blocks that fit in memory, divided between training and validation. */
public final class PatchPool {
  private static final long MOST_BYTES = 600L << 20;
  private static final int BLOCKS_AT_ONCE = 16;
  private static final int MOST_VALIDATION_PATCHES = 1024;
  private static final int BLOCKS_FOR_EACH_HELD_OUT = 5;
  private static final int HALF_PATCH_CELLS = Tissue.CELLS_PER_PATCH / 2;

  private final int classCount;
  private final List<Sample> all;
  private final List<Sample> training;
  private final List<Sample> validation;

  /** A place for a patch. */
  public static final class Sample {
    private final LoadedBlock source;
    private final Block.Spot spot;

    private Sample(LoadedBlock source, Block.Spot spot) {
      this.source = source;
      this.spot = spot;
    }

    public int label() {
      return spot.label();
    }

    /** See {@link LoadedBlock#cut}. */
    public void cut(AffineTransform view, Patches patches, int patch) {
      source.cut(spot, view, patches, patch);
    }

    /** The cells that its patch covers. */
    private Region cells() {
      return new Region(spot.x(), spot.y(), 1, 1).grow(HALF_PATCH_CELLS);
    }
  }

  public PatchPool(Training run, List<Block> blocks, double[][] projection) {
    classCount = run.classes().size();
    List<LoadedBlock> loaded = load(blocks, projection, run.progress().task("Reading the slides"));
    all = samples(loaded);
    Set<String> heldOut = run.split().heldOut();
    List<Sample> held;
    if (heldOut.isEmpty()) {
      List<LoadedBlock> heldBlocks = drawBlocks(loaded);
      List<Sample> clear =
          all.stream()
              .filter(s -> heldBlocks.stream().noneMatch(b -> overlaps(s, b.block())))
              .toList();
      boolean canSpare = missingClass(clear).isEmpty();
      training = canSpare ? clear : all;
      held =
          canSpare
              ? samples(heldBlocks).stream().filter(PatchPool::liesWithinItsBlock).toList()
              : List.of();
    } else {
      Predicate<Sample> isHeld =
          sample -> heldOut.contains(sample.source.block().slide().patient());
      training = all.stream().filter(isHeld.negate()).toList();
      held = all.stream().filter(isHeld).toList();
    }
    missingClass(training)
        .ifPresent(
            label -> {
              throw run.noAreaFor(label);
            });
    List<Sample> shuffled = new ArrayList<>(held);
    Collections.shuffle(shuffled, new Random(run.seed()));
    validation = List.copyOf(shuffled.subList(0, Math.min(MOST_VALIDATION_PATCHES, held.size())));
  }

  /**
   * No patch of these, as it is cut without turning, shares a pixel with one of {@link
   * #validation}.
   */
  public List<Sample> training() {
    return training;
  }

  /** Empty if nothing could be spared. */
  public List<Sample> validation() {
    return validation;
  }

  /** Those held out too. */
  public List<Sample> all() {
    return all;
  }

  private static List<LoadedBlock> load(
      List<Block> blocks, double[][] projection, Progress.Task progress) {
    long budget = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 3);
    long bytes = LoadedBlock.bytes(blocks.get(0).image().inputSide(), projection.length);
    int wanted = (int) Math.min(blocks.size(), Math.max(1, budget / bytes));
    List<LoadedBlock> loaded = new ArrayList<>();
    // Blocks of blank glass are dropped, so it is not known beforehand how many must be read.
    for (int first = 0; first < blocks.size() && loaded.size() < wanted; first += BLOCKS_AT_ONCE) {
      List<Block> next = blocks.subList(first, Math.min(blocks.size(), first + BLOCKS_AT_ONCE));
      LoadedBlock[] batch = new LoadedBlock[next.size()];
      double done = (double) loaded.size() / wanted;
      Workers.forEach(
          batch.length,
          fraction -> progress.update(done),
          () -> i -> batch[i] = new LoadedBlock(next.get(i), projection));
      Arrays.stream(batch).filter(block -> !block.block().spots().isEmpty()).forEach(loaded::add);
    }
    return loaded;
  }

  private static List<Sample> samples(List<LoadedBlock> blocks) {
    return blocks.stream()
        .flatMap(b -> b.block().spots().stream().map(spot -> new Sample(b, spot)))
        .toList();
  }

  /** A fifth of the blocks of each class that has several. They are in random order already. */
  private List<LoadedBlock> drawBlocks(List<LoadedBlock> blocks) {
    List<LoadedBlock> drawn = new ArrayList<>();
    for (int label = 0; label < classCount; label++) {
      Predicate<LoadedBlock> shows = showsInside(label);
      long available = blocks.stream().filter(shows).count();
      long wanted = available < 2 ? 0 : Math.max(1, available / BLOCKS_FOR_EACH_HELD_OUT);
      long lacking = Math.max(0, wanted - drawn.stream().filter(shows).count());
      drawn.addAll(
          blocks.stream()
              .filter(shows)
              .filter(block -> !drawn.contains(block))
              .limit(lacking)
              .toList());
    }
    return drawn;
  }

  private static Predicate<LoadedBlock> showsInside(int label) {
    return block ->
        samples(List.of(block)).stream().anyMatch(s -> s.label() == label && liesWithinItsBlock(s));
  }

  private static boolean liesWithinItsBlock(Sample sample) {
    return sample.source.block().cells().intersect(sample.cells()).equals(sample.cells());
  }

  private static boolean overlaps(Sample sample, Block block) {
    return sample.source.block().image().equals(block.image())
        && block.cells().intersect(sample.cells()).area() > 0;
  }

  private OptionalInt missingClass(List<Sample> samples) {
    Set<Integer> present = samples.stream().map(Sample::label).collect(Collectors.toSet());
    return IntStream.range(0, classCount).filter(label -> !present.contains(label)).findFirst();
  }
}
