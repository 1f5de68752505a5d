package org.spectralmargins.learn.model;

import java.util.List;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;

/**
 * Patches of one size, as a network takes them.
 *
 * @param values ordered by patch, row, column and channel
 */
public record Patches(int count, int width, int height, int channels, float[] values) {
  private static final int STRIP_PIXELS = 1 << 16;

  /** Square ones. */
  public static Patches blank(int count, int side, int channels) {
    return blank(count, side, side, channels);
  }

  public static Patches blank(int count, int width, int height, int channels) {
    return new Patches(
        count, width, height, channels, new float[count * width * height * channels]);
  }

  /** Replaces every NaN in place. */
  public Patches withGapsAtZero() {
    for (int i = 0; i < values.length; i++) {
      if (Float.isNaN(values[i])) {
        values[i] = 0;
      }
    }
    return this;
  }

  /** Where a patch starts in {@link #values}. */
  public int start(int patch) {
    return patch * width * height * channels;
  }

  /** Fills a patch from a region of an image's first channels, a strip at a time. */
  public void cut(int patch, BlockReader image, Region region) {
    List<Region> strips = region.tiles(width, Math.max(1, STRIP_PIXELS / width));
    float[][] planes = new float[channels][strips.get(0).area()];
    for (Region strip : strips) {
      image.read(strip, 0, planes);
      interleave(
          planes, strip.area(), start(patch) + region.index(strip.x(), strip.y()) * channels);
    }
  }

  /** Fills a patch from one row-major array for each channel. */
  public void put(int patch, float[][] planes) {
    interleave(planes, width * height, start(patch));
  }

  /** Row by row, so that the scattered writes stay in the cache. */
  private void interleave(float[][] planes, int pixels, int start) {
    for (int row = 0; row < pixels; row += width) {
      for (int c = 0; c < channels; c++) {
        float[] plane = planes[c];
        for (int x = 0, at = start + row * channels + c; x < width; x++, at += channels) {
          values[at] = plane[row + x];
        }
      }
    }
  }

  /** A patch as one row-major array for each channel. */
  public float[][] planes(int patch) {
    float[][] planes = new float[channels][width * height];
    for (int pixel = 0, at = start(patch); pixel < width * height; pixel++) {
      for (float[] plane : planes) {
        plane[pixel] = values[at++];
      }
    }
    return planes;
  }

  /** Replaces the NaN pixels of a patch with the mean of the others, and returns their share. */
  public double fillGaps(int patch) {
    int from = start(patch);
    int to = start(patch + 1);
    int gaps = 0;
    for (int pixel = from; pixel < to; pixel += channels) {
      gaps += Float.isNaN(values[pixel]) ? 1 : 0;
    }
    for (int c = 0; gaps > 0 && c < channels; c++) {
      double sum = 0;
      for (int i = from + c; i < to; i += channels) {
        sum += Float.isNaN(values[i]) ? 0 : values[i];
      }
      float mean = (float) (sum / Math.max(1, width * height - gaps));
      for (int i = from + c; i < to; i += channels) {
        values[i] = Float.isNaN(values[i]) ? mean : values[i];
      }
    }
    return (double) gaps / (width * height);
  }
}
