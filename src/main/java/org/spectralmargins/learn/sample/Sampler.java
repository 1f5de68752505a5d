package org.spectralmargins.learn.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelImage;

/** The labelled tiles of a dataset. It holds their counts, and reads their labels when asked. */
public record Sampler(List<LabelledSlide> slides) {

  /**
   * Where an image's labels are taken.
   *
   * @param px the image's pixels in the side of a place
   * @param tileSide the places in the side of a tile
   */
  public record Grid(double px, int tileSide) {
    private static final int TILES_ACROSS = 8;
    private static final int MOST_TILE_SIDE = 1024;

    /** About eight tiles across an image. */
    public static Grid across(ModelImage image, double px) {
      double places = Math.max(image.seen().width(), image.seen().height()) * image.stepPx() / px;
      return new Grid(px, (int) Math.min(MOST_TILE_SIDE, Math.ceil(places / TILES_ACROSS)));
    }
  }

  /**
   * Checks every slide, and counts its labels.
   *
   * @param classes those by which labels are counted; they must include the dataset's
   * @param sight how the model sees an image
   */
  public static Sampler of(
      Dataset dataset,
      List<String> classes,
      Function<Cube, ModelImage> sight,
      Function<ModelImage, Grid> gridOf,
      Progress progress) {
    List<Slide> slides = dataset.slides();
    List<ModelImage> images = slides.stream().map(slide -> sight.apply(slide.image())).toList();
    LabelledSlide[] counted = new LabelledSlide[slides.size()];
    Workers.forEach(
        counted.length,
        progress.task("Reading the labels"),
        () ->
            i ->
                counted[i] =
                    new LabelledSlide(
                        slides.get(i), images.get(i), gridOf.apply(images.get(i)), classes));
    return new Sampler(List.of(counted));
  }

  /** Every class and patient comes early, so the first few, however few, are a fair sample. */
  public List<LabelledTile> inFairOrder(long seed) {
    Map<List<Object>, List<LabelledTile>> byKind = new LinkedHashMap<>();
    for (LabelledSlide slide : slides) {
      for (LabelledTile tile : slide.tiles()) {
        byKind
            .computeIfAbsent(List.of(tile.patient(), tile.classes()), kind -> new ArrayList<>())
            .add(tile);
      }
    }
    Random random = new Random(seed);
    List<List<LabelledTile>> groups = new ArrayList<>(byKind.values());
    Collections.shuffle(groups, random);
    groups.forEach(group -> Collections.shuffle(group, random));
    List<LabelledTile> tiles = new ArrayList<>();
    for (int round = 0; !groups.isEmpty(); round++) {
      int next = round + 1;
      groups.forEach(group -> tiles.add(group.get(next - 1)));
      groups.removeIf(group -> group.size() == next);
    }
    return tiles;
  }

  public long labelledCount() {
    return slides.stream().flatMapToLong(slide -> Arrays.stream(slide.counts())).sum();
  }

  /** For each slide, how to draw the same share of its places, about so many in all. */
  public List<PixelDraw> draws(double most, long seed) {
    double share = Math.min(1, most / (double) labelledCount());
    Random seeds = new Random(seed);
    return slides.stream().map(slide -> new PixelDraw(slide, share, seeds.nextLong())).toList();
  }
}
