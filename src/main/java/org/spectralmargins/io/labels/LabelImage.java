package org.spectralmargins.io.labels;

import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;

/** An image whose values are classes, with 0 for unlabelled pixels. */
public final class LabelImage implements Labels {
  private static final int MAX_CLASSES = 1000;

  private final Cube image;
  private final float[] classValues;

  private LabelImage(Cube image, float[] classValues) {
    this.image = image;
    this.classValues = classValues;
  }

  public static LabelImage of(Cube image) {
    if (image.channelCount() != 1) {
      throw new BadInputException(
          "%s has %s channels, but a label image has one."
              .formatted(image.name(), image.channelCount()));
    }
    Set<Float> found = ConcurrentHashMap.newKeySet();
    Blocks.forEach(
        image,
        Progress.Task.NONE,
        () ->
            (region, first, planes) -> {
              float last = 0;
              for (int i = 0; i < region.area(); i++) {
                float value = planes[0][i];
                if (value != last && value != 0 && !Float.isNaN(value)) {
                  last = value;
                  found.add(value);
                  if (value != Math.rint(value) || value < 0 || found.size() > MAX_CLASSES) {
                    throw new BadInputException(
                        "%s is not a label image, which holds up to %s different whole numbers from 0 up."
                            .formatted(image.name(), MAX_CLASSES));
                  }
                }
              }
            });
    float[] values = new float[found.size()];
    int next = 0;
    for (float value : new TreeSet<>(found)) {
      values[next++] = value;
    }
    return new LabelImage(image, values);
  }

  @Override
  public String source() {
    return image.name();
  }

  @Override
  public List<String> classes() {
    return IntStream.range(0, classValues.length)
        .mapToObj(i -> Numbers.format(classValues[i]))
        .toList();
  }

  @Override
  public Optional<Extent> extent() {
    return Optional.of(Extent.of(image));
  }

  @Override
  public Rectangle2D bounds() {
    return new Rectangle(image.width(), image.height());
  }

  @Override
  public int[] rasterize(Region cells, double step) {
    int[] labels = new int[cells.area()];
    int left = Math.max(0, pixel(cells.x(), step));
    int right = Math.min(image.width(), pixel(cells.right() - 1, step) + 1);
    float[][] row = new float[1][Math.max(0, right - left)];
    BlockReader reader = image.reader();
    for (int y = cells.y(); y < cells.bottom() && left < right; y++) {
      if (y < 0 || pixel(y, step) >= image.height()) {
        continue;
      }
      reader.read(new Region(left, pixel(y, step), right - left, 1), 0, row);
      for (int x = Math.max(0, cells.x()); x < cells.right() && pixel(x, step) < right; x++) {
        int index = Arrays.binarySearch(classValues, row[0][pixel(x, step) - left]);
        labels[cells.index(x, y)] = Math.max(0, index + 1);
      }
    }
    return labels;
  }

  private static int pixel(int cell, double step) {
    return (int) Math.floor((cell + 0.5) * step);
  }

  @Override
  public void requireWithin(Cube other) {
    if (!image.bounds().equals(other.bounds())) {
      throw new BadInputException(
          "The label image %s is %s x %s pixels, but %s is %s x %s."
              .formatted(
                  source(),
                  image.width(),
                  image.height(),
                  other.name(),
                  other.width(),
                  other.height()));
    }
  }
}
