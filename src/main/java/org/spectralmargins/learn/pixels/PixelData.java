package org.spectralmargins.learn.pixels;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.PixelCard;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.learn.pixels.method.PixelSample;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.learn.sample.PixelDraw;
import org.spectralmargins.learn.sample.Sampler;
import org.spectralmargins.learn.sample.SlidePixels;

/**
 * The labelled pixels of a dataset, in memory.
 *
 * @param classes in the order by which the pixels' labels count them
 * @param dimmest for each Mueller image, about the lowest relative m00 that is labelled
 */
public record PixelData(
    String source,
    PixelInput input,
    List<String> classes,
    List<SlidePixels> slides,
    Map<LabelledSlide, Double> dimmest) {

  /** Growing a tree on so many takes about 400 MB. */
  private static final long MOST_VALUES = 24_000_000;

  /** With the features that the options choose from the first slide. */
  public static PixelData read(
      Dataset dataset, PixelOptions options, long seed, Progress progress) {
    Cube first = dataset.slides().get(0).image();
    PixelInput input = PixelInput.like(first, options);
    int features = input.names().size();
    List<PixelDraw> draws =
        Sampler.of(
                dataset,
                dataset.classes(),
                image -> input.fit(image, "a model of " + first.name()),
                image -> Sampler.Grid.across(image, 1),
                progress)
            .draws(Math.min(options.mostPixels(), (double) MOST_VALUES / features), seed);
    SlidePixels[] drawn = new SlidePixels[draws.size()];
    Map<LabelledSlide, Double> dimmest = new ConcurrentHashMap<>();
    Workers.forEach(
        drawn.length,
        progress.task("Reading the labelled pixels"),
        () ->
            i -> {
              ModelImage image = draws.get(i).slide().image();
              boolean isMueller = input.set().isMueller();
              SlidePixels pixels = draws.get(i).from(isMueller ? image.seen() : image.features());
              if (isMueller) {
                dimmest.put(
                    pixels.source(), MuellerGround.dimmestFor(pixels.sample().column(features)));
              }
              drawn[i] = pixels.withSample(pixels.sample().firstFeatures(features));
            });
    return new PixelData(dataset.source(), input, dataset.classes(), List.of(drawn), dimmest);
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
    return SlidePixels.counts(slides, classes.size());
  }

  public List<String> notes() {
    return SlidePixels.notes(slides, classes, "pixels");
  }

  /** The card of a classifier that has learned from these pixels. */
  ModelCard card(PixelMethod method, String positive, int seed, Validation validation) {
    Dataset dataset = dataset();
    return new ModelCard(
        ModelCard.FORMAT_VERSION,
        method.key(),
        classes,
        classes.get(ClassNames.indexOf(classes, positive)),
        input.bands(),
        new double[0][],
        seed,
        dataset.patients(),
        validation,
        dataset.isSimulated(),
        new PixelCard(
            input.set(),
            input.illuminationNm(),
            slides.stream().mapToDouble(s -> dimmest.getOrDefault(s.source(), 0.0)).min().orElse(0),
            counts(),
            slides.stream().mapToInt(SlidePixels::invalidCount).sum()),
        null,
        null,
        null);
  }

  private PixelData with(List<SlidePixels> some) {
    return new PixelData(source, input, classes, some, dimmest);
  }
}
