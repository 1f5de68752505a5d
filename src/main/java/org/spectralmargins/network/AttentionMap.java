package org.spectralmargins.network;

import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.RealMatrix;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.Projection;
import org.spectralmargins.spectral.ground.SlideSurvey;

/**
 * Where a transformer looks, and at which wavelengths, over the plain grid of an image's patches.
 *
 * @param rollout one channel for each frame, at the image's size. Within a patch its mean over all
 *     frames is 1. It is NaN on blank glass.
 * @param frames the mean of each frame's bands, or the picture's brightness, to draw the rollout on
 * @param shares each frame's share of the attention, averaged over the patches
 */
public record AttentionMap(Cube rollout, Cube frames, double[] shares) {
  private static final Set<String> TRANSFORMERS = Set.of("timesformer", "vit");

  /** The rollout is held in memory, with a value for every token. */
  private static final int MOST_PATCHES = 10_000;

  public static AttentionMap of(Cube cube, Model model, Progress progress) {
    if (!TRANSFORMERS.contains(model.card().kind())) {
      throw new BadInputException(
          "%s is a %s model, and only timesformer and vit have attention to show."
              .formatted(model.name(), model.card().kind()));
    }
    FittedImage image = model.fit(cube);
    Cube features = image.projected(model.card().projection()).seen();
    int side = image.inputSide();
    int columns = Resize.length(features.width(), side);
    int rows = Resize.length(features.height(), side);
    if ((long) columns * rows > MOST_PATCHES) {
      throw new BadInputException(
          "%s has more than %s patches; show the attention on a part of it."
              .formatted(cube.name(), MOST_PATCHES));
    }
    NetworkClassifier network = (NetworkClassifier) model.classifier();
    int bands = model.card().projection().length;
    float[][] patches = new float[columns * rows][0];
    Workers.forEach(
        patches.length,
        progress.task("Following the attention"),
        () -> {
          BlockReader reader = Mirror.reader(features);
          return i -> {
            Region place = new Region(i % columns * side, i / columns * side, side, side);
            if (isStained(reader, place.intersect(features.bounds()), bands)) {
              Patches patch = Patches.blank(1, side, bands);
              patch.cut(0, reader, place);
              patches[i] = patch.fillGaps(0) <= 0.5 ? network.rollout(patch) : patches[i];
            }
          };
        });
    if (Arrays.stream(patches).allMatch(patch -> patch.length == 0)) {
      throw new BadInputException(cube.name() + " shows no tissue.");
    }
    Projection frames = frames(model.card(), image, network.serving());
    return assemble(patches, columns, image, frames);
  }

  private static boolean isStained(BlockReader reader, Region region, int firstColor) {
    float[][] rgb = new float[3][region.area()];
    reader.read(region, firstColor, rgb);
    // Noise alone makes a few pixels of glass look stained.
    return IntStream.range(0, region.area()).filter(i -> SlideSurvey.isColoured(rgb, i)).count()
        > region.area() / 16;
  }

  /** Averages the features of each frame. ViT has one frame, of them all. */
  private static Projection frames(ModelCard card, FittedImage image, Serving serving) {
    double[] nm = serving.linearRgb() ? null : card.input().wavelengthsNm();
    int features = card.projection().length;
    int each = serving.frameBands() == 0 ? features : serving.frameBands();
    double[][] means = new double[Resize.length(features, each)][features];
    List<Channel> frames = new ArrayList<>();
    for (int first = 0; first < features; first += each) {
      int end = Math.min(features, first + each);
      Arrays.fill(means[frames.size()], first, end, 1.0 / (end - first));
      frames.add(
          nm == null || serving.frameBands() == 0
              ? Channel.named("Frame " + (frames.size() + 1))
              : Channel.at(Arrays.stream(nm, first, end).average().orElseThrow()));
    }
    RealMatrix weights =
        createRealMatrix(means)
            .multiply(createRealMatrix(card.projection()))
            .multiply(createRealMatrix(image.bands()));
    return new Projection(frames, weights.getData());
  }

  private static AttentionMap assemble(
      float[][] patches, int columns, FittedImage image, Projection frames) {
    int count = frames.outputs().size();
    int places = Arrays.stream(patches).mapToInt(patch -> patch.length).max().orElseThrow() / count;
    int across = (int) Math.sqrt(places);
    Region grid = new Region(0, 0, columns * across, patches.length / columns * across);
    float[][] tokens = new float[count][grid.area()];
    Arrays.stream(tokens).forEach(plane -> Arrays.fill(plane, Float.NaN));
    double[] sums = new double[count];
    for (int p = 0; p < patches.length; p++) {
      float[] patch = patches[p];
      double mean = IntStream.range(0, patch.length).mapToDouble(i -> patch[i]).average().orElse(1);
      for (int i = 0; i < patch.length; i++) {
        int at =
            grid.index(
                p % columns * across + i % across, p / columns * across + i % places / across);
        tokens[i / places][at] = (float) (patch[i] / mean);
        sums[i / places] += patch[i] / mean;
      }
    }
    double step = (double) image.patchPx() / across;
    Metadata stored = image.stored();
    Metadata metadata =
        stored
            .derive(frames.outputs())
            .withName(stored.stem() + " attention")
            .withPixelSizeUm(stored.pixelSizeUm() * step);
    Cube values = image.values();
    double total = Arrays.stream(sums).sum();
    return new AttentionMap(
        Resize.nearest(
            Cube.of(grid.width(), grid.height(), metadata, tokens),
            step,
            values.width(),
            values.height()),
        frames.apply(values),
        Arrays.stream(sums).map(sum -> sum / total).toArray());
  }
}
