package org.spectralmargins.network.published;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.batch.Batch;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.patches.PatchSites;
import org.spectralmargins.learn.patches.PatchSites.Site;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.network.Features;
import org.spectralmargins.network.Lessons;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Normalisation;

/**
 * The patches at some sites, as a published network takes them. They are cut once into a scratch
 * store if the disk has room, and otherwise from the slides each time.
 */
final class PatchLessons implements Lessons {
  private static final long MOST_SCRATCH_BYTES = 32L << 30;

  /** Patches that are enlarged take more room than their slides, and are quick to cut again. */
  private static final long MOST_ENLARGED_BYTES = 1L << 30;

  /** One pass through a small dataset would be a handful of steps, and would teach nothing. */
  private static final int LEAST_STEPS = 100;

  private static final int MEASURED_PATCHES = 64;
  private static final double LEAST_DEVIATION = 0.01;

  private final PatchSites sites;
  private final Design design;
  private final Training training;
  private final RandAugment augment;
  private final int steps;
  private final Map<Site, BlockReader> kept = new ConcurrentHashMap<>();
  private int orderedEpoch = -1;
  private int[] order = {};

  PatchLessons(PatchSites sites, Design design, Training training, NetworkOptions options) {
    this.sites = sites;
    this.design = design;
    this.training = training;
    this.augment =
        new RandAugment(options.augment(), design.features().metadata(), training.seed());
    int onePass = Resize.length(sites.training().size(), design.batch());
    this.steps = Objects.requireNonNullElse(options.steps(), Math.max(LEAST_STEPS, onePass));
  }

  int steps() {
    return steps;
  }

  void cutAhead(ScratchStore store, int patchPx) {
    List<Site> all = Stream.concat(sites.training().stream(), sites.validation().stream()).toList();
    long bytes = all.size() * design.patchBytes();
    if (bytes <= (design.side() > patchPx ? MOST_ENLARGED_BYTES : MOST_SCRATCH_BYTES)
        && ScratchStore.hasRoomFor(bytes)) {
      // Patches may overlap many times, so they are cut from tiles, slide by slide.
      Map<LabelledSlide, List<Site>> bySlide =
          all.stream()
              .collect(
                  Collectors.groupingBy(
                      site -> site.tile().source(), LinkedHashMap::new, Collectors.toList()));
      Map<LabelledSlide, Cube> tiled = new HashMap<>();
      bySlide
          .keySet()
          .forEach(
              slide ->
                  tiled.put(
                      slide, TileCache.of(slide.image().features(), design.side(), design.side())));
      List<Site> ordered =
          bySlide.values().stream()
              .flatMap(
                  own -> own.stream().sorted(Comparator.comparingInt(site -> site.square().y())))
              .toList();
      Workers.forEach(
          ordered.size(),
          training.progress().task("Cutting the patches"),
          () ->
              i -> {
                Site site = ordered.get(i);
                Cube features = Objects.requireNonNull(tiled.get(site.tile().source()));
                kept.put(site, store.keep(new Tile(square(), cut(site, features))));
              });
    }
  }

  @Override
  public Batch batch(int epoch, int step, boolean withHeldOut) {
    if (epoch != orderedEpoch) {
      order = order(epoch);
      orderedEpoch = epoch;
    }
    int first = step * design.batch();
    List<Site> chosen =
        Arrays.stream(order, first, first + design.batch())
            .mapToObj(sites.training()::get)
            .toList();
    long firstDraw = (long) epoch * order.length + first;
    int classes = training.classes().size();
    float[] targets = new float[chosen.size() * classes];
    for (int i = 0; i < chosen.size(); i++) {
      targets[i * classes + chosen.get(i).label()] = 1;
    }
    return new Batch(
        patches(
            chosen,
            (planes, i) -> augment.apply(planes, design.side(), design.side(), firstDraw + i)),
        targets);
  }

  @Override
  public List<Question> heldOut() {
    List<Site> all = sites.validation();
    return IntStream.iterate(0, first -> first < all.size(), first -> first + design.batch())
        .mapToObj(first -> all.subList(first, Math.min(all.size(), first + design.batch())))
        .map(
            some ->
                new Question(
                    () -> patches(some, (planes, i) -> {}),
                    some.stream().mapToInt(Site::label).toArray()))
        .toList();
  }

  @Override
  public String describe() {
    return sites.training().size() + " patches";
  }

  /** Each channel's mean and deviation, over patches from all through the training data. */
  Normalisation measure() {
    int size = sites.training().size();
    int count = Math.min(size, MEASURED_PATCHES);
    int channels = design.features().count();
    double[] sums = new double[channels];
    double[] squares = new double[channels];
    for (int i = 0; i < count; i++) {
      float[][] planes = read(sites.training().get((int) ((long) i * size / count)), new Scratch());
      for (int c = 0; c < channels; c++) {
        for (double value : planes[c]) {
          sums[c] += value;
          squares[c] += value * value;
        }
      }
    }
    double samples = (double) count * square().area();
    Normalisation measured = Normalisation.none(channels);
    for (int c = 0; c < channels; c++) {
      double mean = sums[c] / samples;
      measured.means()[c] = (float) mean;
      measured.deviations()[c] =
          (float)
              Math.sqrt(
                  Math.max(LEAST_DEVIATION * LEAST_DEVIATION, squares[c] / samples - mean * mean));
    }
    return measured;
  }

  private Patches patches(List<Site> chosen, ObjIntConsumer<float[][]> change) {
    Patches patches = Patches.blank(chosen.size(), design.side(), design.features().count());
    Workers.forEach(
        chosen.size(),
        Progress.Task.NONE,
        () -> {
          Scratch scratch = new Scratch();
          return i -> {
            float[][] planes = read(chosen.get(i), scratch);
            change.accept(planes, i);
            patches.put(i, planes);
          };
        });
    return patches;
  }

  private float[][] read(Site site, Scratch scratch) {
    BlockReader stored = kept.get(site);
    if (stored == null) {
      return cut(site, site.tile().source().image().features());
    }
    float[][] planes = scratch.planes(design.features().count(), square().area());
    stored.read(square(), 0, planes);
    return planes;
  }

  private float[][] cut(Site site, Cube features) {
    Patches patch = Patches.blank(1, design.side(), design.features().count());
    patch.cut(0, Mirror.reader(features), site.square());
    patch.fillGaps(0);
    return (design.features().linearRgb() ? Features.encoded(patch) : patch).planes(0);
  }

  private Region square() {
    return new Region(0, 0, design.side(), design.side());
  }

  /** Shuffled passes through the patches, as many as fill the epoch. */
  private int[] order(int epoch) {
    Random random =
        new Random(new SplittableRandom(((long) training.seed() << 32) + epoch).nextLong());
    List<Integer> pass =
        new ArrayList<>(IntStream.range(0, sites.training().size()).boxed().toList());
    int[] places = new int[Math.multiplyExact(steps, design.batch())];
    for (int i = 0; i < places.length; i++) {
      if (i % pass.size() == 0) {
        Collections.shuffle(pass, random);
      }
      places[i] = pass.get(i % pass.size());
    }
    return places;
  }
}
