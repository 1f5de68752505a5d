package org.spectralmargins.learn.pixels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.PixelCard;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.learn.pixels.method.PixelSample;

/**
 * The labelled pixels of a dataset, in memory.
 *
 * @param classes in the order by which the pixels' labels count them
 */
public record PixelData(
    String source, PixelInput input, List<String> classes, List<SlidePixels> slides) {
  /** A Mueller pixel with less of the specimen's median m00 is dim, unless labels say otherwise. */
  static final double DIM = 0.6;

  /** A model classifies down to this share of the dimmest pixels that it has learned from. */
  private static final double DIM_ALLOWANCE = 0.8;

  private static final int HANDFUL = 30;

  /** Growing a tree on so many takes about 400 MB. */
  private static final long MOST_VALUES = 24_000_000;

  /** With the features that the options choose from the first slide. */
  public static PixelData read(
      Dataset dataset, PixelOptions options, long seed, Progress progress) {
    Cube first = dataset.slides().get(0).image();
    return read(
        dataset,
        PixelInput.like(first, options),
        "a model of " + first.name(),
        dataset.classes(),
        options.mostPixels(),
        seed,
        progress);
  }

  /** As a model takes them, whose classes must include the dataset's. */
  public static PixelData read(Dataset dataset, Model model, int mostPixels, Progress progress) {
    ModelCard card = model.card();
    return read(
        dataset,
        PixelInput.of(card),
        "the model " + model.name(),
        card.classes(),
        mostPixels,
        card.seed(),
        progress);
  }

  private static PixelData read(
      Dataset dataset,
      PixelInput input,
      String model,
      List<String> classes,
      int mostPixels,
      long seed,
      Progress progress) {
    List<Slide> slides = dataset.slides();
    List<PixelImage> images =
        slides.stream().map(slide -> input.fit(slide.image(), model)).toList();
    SlideSampler[] samplers = new SlideSampler[slides.size()];
    Workers.forEach(
        samplers.length,
        progress.task("Counting the labelled pixels"),
        () -> i -> samplers[i] = new SlideSampler(slides.get(i), images.get(i), classes));
    double labelled = (double) Arrays.stream(samplers).mapToLong(SlideSampler::labelledCount).sum();
    double most = Math.min(mostPixels, (double) MOST_VALUES / input.names().size());
    double share = Math.min(1, most / labelled);
    long[] seeds = new Random(seed).longs(samplers.length).toArray();
    SlidePixels[] drawn = new SlidePixels[samplers.length];
    Workers.forEach(
        drawn.length,
        progress.task("Reading the labelled pixels"),
        () -> i -> drawn[i] = samplers[i].draw(share, new Random(seeds[i])));
    return new PixelData(dataset.source(), input, classes, List.of(drawn));
  }

  public Dataset dataset() {
    return new Dataset(source, slides.stream().map(SlidePixels::slide).toList());
  }

  /** The slides of some patients. */
  public PixelData of(Collection<String> patients) {
    return with(slides.stream().filter(s -> patients.contains(s.slide().patient())).toList());
  }

  /** In each slide, the pixels whose place passes the test that is made for that slide. */
  public PixelData only(Function<SlidePixels, IntPredicate> test) {
    return with(slides.stream().map(slide -> slide.only(test.apply(slide))).toList());
  }

  public PixelSample joined() {
    return PixelSample.join(slides.stream().map(SlidePixels::sample).toList());
  }

  /** The valid pixels of each class. */
  public int[] counts() {
    List<int[]> each = slides.stream().map(s -> s.sample().counts(classes.size())).toList();
    return IntStream.range(0, classes.size())
        .map(label -> each.stream().mapToInt(counts -> counts[label]).sum())
        .toArray();
  }

  /** Tells of rare classes, and says so if these are not all the labelled pixels. */
  public List<String> notes() {
    long labelled = slides.stream().flatMapToLong(s -> Arrays.stream(s.labelled())).sum();
    long drawn = slides.stream().mapToLong(s -> s.sample().count() + s.invalidCount()).sum();
    List<String> notes = new ArrayList<>(rareClasses(classes, counts()));
    if (drawn < labelled) {
      notes.add(
          "%s of the %s labelled pixels were drawn at random; \"pixels\" sets how many."
              .formatted(drawn, labelled));
    }
    return notes;
  }

  /** A warning for each class that has a mere handful of pixels. */
  public static List<String> rareClasses(List<String> classes, int[] counts) {
    return IntStream.range(0, counts.length)
        .filter(label -> counts[label] > 0 && counts[label] < HANDFUL)
        .mapToObj(
            label ->
                "The class %s has only %s valid pixels, too few to learn or to score reliably."
                    .formatted(classes.get(label), counts[label]))
        .toList();
  }

  /** The card of a classifier that has learned from these pixels. */
  public ModelCard card(PixelMethod method, int positive, int seed, Validation validation) {
    double dimmest = slides.stream().mapToDouble(SlidePixels::dimmest).min().orElseThrow();
    Dataset dataset = dataset();
    return new ModelCard(
        ModelCard.FORMAT_VERSION,
        method.key(),
        classes,
        classes.get(positive),
        input.bands(),
        new double[0][],
        seed,
        dataset.patients(),
        validation,
        dataset.isSimulated(),
        new PixelCard(
            input.set(),
            input.illuminationNm(),
            input.set().isMueller() ? Math.min(DIM, DIM_ALLOWANCE * dimmest) : 0,
            counts(),
            slides.stream().mapToInt(SlidePixels::invalidCount).sum()));
  }

  private PixelData with(List<SlidePixels> some) {
    return new PixelData(source, input, classes, some);
  }
}
