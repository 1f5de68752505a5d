package org.spectralmargins.learn.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.pixels.method.PixelSample;

/**
 * The places that were drawn from one slide's labels.
 *
 * @param sample those that are valid
 * @param tiles for each of those, its tile
 * @param invalid those of each class that were drawn, but have no valid value
 */
public record SlidePixels(
    LabelledSlide source, PixelSample sample, List<LabelledTile> tiles, int[] invalid) {
  private static final int HANDFUL = 30;

  public Slide slide() {
    return source.slide();
  }

  /** All the slide's labelled places of each class, drawn or not. */
  public long[] labelled() {
    return source.counts();
  }

  public int invalidCount() {
    return Arrays.stream(invalid).sum();
  }

  /** With just the pixels whose place passes a test. */
  public SlidePixels only(IntPredicate test) {
    List<LabelledTile> kept =
        IntStream.range(0, tiles.size()).filter(test).mapToObj(tiles::get).toList();
    return new SlidePixels(source, sample.only(test), kept, invalid);
  }

  public SlidePixels withSample(PixelSample other) {
    return new SlidePixels(source, other, tiles, invalid);
  }

  /** The valid places of each class on some slides. */
  public static int[] counts(List<SlidePixels> slides, int classes) {
    List<int[]> each = slides.stream().map(slide -> slide.sample().counts(classes)).toList();
    return IntStream.range(0, classes)
        .map(label -> each.stream().mapToInt(counts -> counts[label]).sum())
        .toArray();
  }

  /**
   * Tells of rare classes, and says so if these are not all the labelled places.
   *
   * @param unit what the places are, such as "pixels"
   */
  public static List<String> notes(List<SlidePixels> slides, List<String> classes, String unit) {
    long labelled = slides.stream().flatMapToLong(s -> Arrays.stream(s.labelled())).sum();
    long drawn = slides.stream().mapToLong(s -> s.sample().count() + s.invalidCount()).sum();
    List<String> notes =
        new ArrayList<>(rareClasses(classes, counts(slides, classes.size()), unit));
    if (drawn < labelled) {
      notes.add(
          "%s of the %s labelled %s were drawn at random; \"pixels\" sets how many."
              .formatted(drawn, labelled, unit));
    }
    return notes;
  }

  /** A warning for each class that has a mere handful of places. */
  public static List<String> rareClasses(List<String> classes, int[] counts, String unit) {
    return IntStream.range(0, counts.length)
        .filter(label -> counts[label] > 0 && counts[label] < HANDFUL)
        .mapToObj(
            label ->
                "The class %s has only %s valid %s, too few to learn or to score reliably."
                    .formatted(classes.get(label), counts[label], unit))
        .toList();
  }
}
