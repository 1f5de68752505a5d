package org.spectralmargins.learn.pixels;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.pixels.method.PixelSample;

/** Counts one slide's labelled pixels, and then draws some of them. It reads strip by strip. */
final class SlideSampler {
  private static final int STRIP_PIXELS = 1 << 14;
  private static final int BLOCKS_ACROSS = 8;

  /** A small zone is kept whole, or nearly, so that sampling never loses a rare class. */
  private static final int LEAST_DRAWN = 50;

  /** A few labelled pixels always stray into a shadow. */
  private static final double DIM_SHARE = 0.005;

  private final Slide slide;
  private final PixelImage image;
  private final List<Region> strips;
  private final int[] labelOf;
  private final @Nullable Mask otherTissue;
  private final long[] labelled;

  SlideSampler(Slide slide, PixelImage image, List<String> classes) {
    this.slide = slide;
    this.image = image;
    this.strips = slide.image().bounds().strips(STRIP_PIXELS);
    this.labelOf = slide.placesAmong(classes);
    this.otherTissue =
        slide.otherTissue().isEmpty()
            ? null
            : image.tissue(Resize.of(image.appearance(), image.cellPx()), PixelData.DIM).known();
    this.labelled = new long[classes.size()];
    for (Region strip : strips) {
      Arrays.stream(labels(strip)).filter(label -> label >= 0).forEach(label -> labelled[label]++);
    }
  }

  long labelledCount() {
    return Arrays.stream(labelled).sum();
  }

  /** Takes a share of each class, with every pixel as likely as any other. */
  SlidePixels draw(double share, Random random) {
    Lottery lottery =
        new Lottery(labelled, n -> Math.max(LEAST_DRAWN, Math.round(share * (double) n)), random);
    Collector drawn = new Collector(lottery.remaining());
    for (Region strip : strips) {
      int[] labels = labels(strip);
      for (int i = 0; i < labels.length; i++) {
        if (labels[i] >= 0 && lottery.draws(labels[i])) {
          drawn.add(strip, i, labels[i]);
        }
      }
    }
    return drawn.result();
  }

  /** -1 where a pixel has no class. */
  private int[] labels(Region strip) {
    int[] labels = slide.labels().rasterize(strip, 1);
    int cellPx = image.cellPx();
    for (int i = 0; i < labels.length; i++) {
      boolean isOther =
          otherTissue != null
              && otherTissue.has(
                  (strip.x() + i % strip.width()) / cellPx,
                  (strip.y() + i / strip.width()) / cellPx);
      labels[i] =
          labels[i] > 0 ? labelOf[labels[i] - 1] : isOther ? labelOf[labelOf.length - 1] : -1;
    }
    return labels;
  }

  /** Gathers the features of the drawn pixels. A strip is read only if it holds one. */
  private final class Collector {
    private final Cube features = image.features();
    private final Cube source =
        image instanceof MuellerImage
            ? Concatenation.of(List.of(features, image.appearance()))
            : features;
    private final BlockReader reader = source.reader();
    private final float[][] planes = new float[source.channelCount()][strips.get(0).area()];
    private final int blockPx =
        Resize.length(Math.max(source.width(), source.height()), BLOCKS_ACROSS);
    private final IntStream.Builder labels = IntStream.builder();
    private final IntStream.Builder blocks = IntStream.builder();
    private final DoubleStream.Builder brightness = DoubleStream.builder();
    private final int[] invalid = new int[labelled.length];
    private final FloatBuffer values;
    private @Nullable Region loaded;

    Collector(int pixels) {
      values = FloatBuffer.allocate(pixels * features.channelCount());
    }

    void add(Region strip, int pixel, int label) {
      if (!strip.equals(loaded)) {
        reader.read(strip, 0, planes);
        loaded = strip;
      }
      for (float[] plane : planes) {
        if (!Float.isFinite(plane[pixel])) {
          invalid[label]++;
          return;
        }
      }
      for (int f = 0; f < features.channelCount(); f++) {
        values.put(planes[f][pixel]);
      }
      if (planes.length > features.channelCount()) {
        brightness.add(planes[planes.length - 1][pixel]);
      }
      labels.add(label);
      int column = (strip.x() + pixel % strip.width()) / blockPx;
      blocks.add((strip.y() + pixel / strip.width()) / blockPx * BLOCKS_ACROSS + column);
    }

    SlidePixels result() {
      double[] sorted = brightness.build().sorted().toArray();
      return new SlidePixels(
          slide,
          new PixelSample(
              features.channelCount(),
              Arrays.copyOf(values.array(), values.position()),
              labels.build().toArray()),
          blocks.build().toArray(),
          labelled,
          invalid,
          sorted.length == 0 ? 1 : sorted[(int) (DIM_SHARE * sorted.length)]);
    }
  }
}
