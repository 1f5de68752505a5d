package org.spectralmargins.learn.sample;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.learn.pixels.method.PixelSample;

/** Takes a share of each class of one slide, with every place as likely as any other. */
public record PixelDraw(LabelledSlide slide, double share, long seed) {
  private static final int STRIP_PIXELS = 1 << 14;

  /** A small zone is kept whole, or nearly, so that sampling never loses a rare class. */
  private static final int LEAST_DRAWN = 50;

  /**
   * The values at the drawn places. A strip is read only if it holds one.
   *
   * @param values with a pixel for each place of the slide's grid
   */
  public SlidePixels from(Cube values) {
    StratifiedDraw draw =
        new StratifiedDraw(
            slide.counts(),
            n -> Math.max(LEAST_DRAWN, Math.round(share * (double) n)),
            new Random(seed));
    int channels = values.channelCount();
    FloatBuffer drawn = FloatBuffer.allocate(draw.remaining() * channels);
    IntStream.Builder classes = IntStream.builder();
    List<LabelledTile> tiles = new ArrayList<>();
    int[] invalid = new int[slide.counts().length];
    BlockReader reader = values.reader();
    Scratch scratch = new Scratch();
    for (Region strip : slide.tiling().bounds().strips(STRIP_PIXELS)) {
      int[] labels = slide.tilesIn(strip).isEmpty() ? new int[0] : slide.labels(strip);
      float[][] planes = null;
      for (int i = 0; i < labels.length; i++) {
        if (labels[i] == LabelledSlide.UNLABELLED || !draw.draws(labels[i])) {
          continue;
        }
        if (planes == null) {
          planes = scratch.planes(channels, strip.area());
          reader.read(strip, 0, planes);
        }
        if (put(planes, i, drawn)) {
          classes.add(labels[i]);
          tiles.add(slide.tileAt(strip.column(i), strip.row(i)));
        } else {
          invalid[labels[i]]++;
        }
      }
    }
    float[] kept = Arrays.copyOf(drawn.array(), drawn.position());
    return new SlidePixels(
        slide, new PixelSample(channels, kept, classes.build().toArray()), tiles, invalid);
  }

  /** Returns false, and puts nothing, unless every value is finite. */
  private static boolean put(float[][] planes, int pixel, FloatBuffer drawn) {
    for (float[] plane : planes) {
      if (!Float.isFinite(plane[pixel])) {
        return false;
      }
    }
    for (float[] plane : planes) {
      drawn.put(plane[pixel]);
    }
    return true;
  }
}
