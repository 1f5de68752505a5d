package org.spectralmargins.io.labels;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.envi.EnviHeader;
import org.spectralmargins.spectral.Colors;

/**
 * An image whose values or colours are classes. What is 0, negative, black or transparent has none.
 */
public final class LabelImage implements Labels {
  private static final int MAX_CLASSES = 1000;
  private static final int MAX_COLOURS = 64;
  private static final float WHITE = 0xffffff;

  private final Cube image;
  private final float[] classValues;
  private final List<String> classes;

  /** The size of the image that it labels, which may be some whole number of times its own. */
  private final Extent extent;

  private LabelImage(Cube image, float[] classValues, List<String> classes, Extent extent) {
    this.image = image;
    this.classValues = classValues;
    this.classes = classes;
    this.extent = extent;
  }

  public static LabelImage of(Cube stored) {
    boolean isColour = Colors.isPicture(stored.metadata());
    if (stored.channelCount() != 1 && !isColour) {
      throw new BadInputException(
          "%s has %s channels, but a label image has one, or is a colour picture."
              .formatted(stored.name(), stored.channelCount()));
    }
    Cube image = isColour ? packed(stored) : stored;
    NavigableSet<Float> found = values(image);
    boolean isGrey = isColour && found.stream().allMatch(colour -> colour % 0x010101 == 0);
    if (isColour && !isGrey && !found.contains(0f)) {
      found.remove(WHITE);
    }
    // Where -1 marks what is unlabelled, 0 is a class like any other.
    boolean countsZero = found.contains(-1f) && found.contains(0f);
    found.removeIf(value -> value < 0 || (value == 0 && !countsZero));
    if (found.size() > 1
        && FileNames.extension(Path.of(stored.name().replaceAll("[^\\w.]", "_")))
            .matches("jpe?g")) {
      throw new BadInputException(
          stored.name()
              + " is a JPEG, whose compression blurs the classes of a mask; save the mask as PNG or"
              + " TIFF.");
    }
    if (isColour && found.size() > MAX_COLOURS) {
      throw new BadInputException(
          "%s has more than %s colours, so it is no mask; were its edges smoothed?"
              .formatted(stored.name(), MAX_COLOURS));
    }
    List<String> names =
        new EnviHeader(stored.name(), stored.metadata().properties()).list("class names");
    float[] values = new float[found.size()];
    List<String> classes = new ArrayList<>();
    for (float value : found) {
      values[classes.size()] = value;
      classes.add(
          isGrey
              ? Numbers.format(value / 0x010101)
              : isColour
                  ? Palette.hex(new Color((int) value))
                  : value < names.size() && Set.copyOf(names).size() == names.size()
                      ? names.get((int) value)
                      : Numbers.format(value));
    }
    return new LabelImage(image, values, List.copyOf(classes), Extent.of(image));
  }

  /** A float holds 24 bits exactly. */
  private static Cube packed(Cube picture) {
    PixelOperator.Kernel kernel =
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            out[0][i] =
                (float)
                    (Math.rint(255 * in[0][i]) * 0x10000
                        + Math.rint(255 * in[1][i]) * 0x100
                        + Math.rint(255 * in[2][i]));
          }
        };
    return PixelOperator.apply(
        picture.values(), picture.metadata().derive(Channel.allNumbered(1)), () -> kernel);
  }

  private static NavigableSet<Float> values(Cube image) {
    Set<Float> found = ConcurrentHashMap.newKeySet();
    Blocks.forEach(
        image,
        Progress.Task.NONE,
        () ->
            (region, first, planes) -> {
              float last = Float.NaN;
              for (int i = 0; i < region.area(); i++) {
                float value = planes[0][i];
                if (value != last && !Float.isNaN(value)) {
                  last = value;
                  found.add(value + 0f);
                  if (value != Math.rint(value) || found.size() > MAX_CLASSES + 1) {
                    throw new BadInputException(
                        "%s is not a label image, which holds up to %s different whole numbers%s."
                            .formatted(
                                image.name(),
                                MAX_CLASSES,
                                image.name().matches("(?i).*\\.jpe?g")
                                    ? ", and which JPEG would blur"
                                    : ""));
                  }
                }
              }
            });
    return new TreeSet<>(found);
  }

  @Override
  public String source() {
    return image.name();
  }

  @Override
  public List<String> classes() {
    return classes;
  }

  /** A class that has a name still answers to its number. */
  @Override
  public boolean isA(int label, String className) {
    return Labels.super.isA(label, className)
        || Numbers.format(classValues[label - 1]).equals(className.strip());
  }

  @Override
  public Optional<Extent> extent() {
    return Optional.of(extent);
  }

  @Override
  public Rectangle2D bounds() {
    return new Rectangle(extent.width(), extent.height());
  }

  @Override
  public Labels enlargedTo(int width, int height) {
    long factor = Math.round((double) width / image.width());
    boolean isReduced =
        factor >= 2
            && Math.abs(factor * image.width() - width) < factor
            && Math.abs(factor * image.height() - height) < factor;
    return isReduced
        ? new LabelImage(image, classValues, classes, new Extent(width, height, Double.NaN))
        : this;
  }

  @Override
  public int[] rasterize(Region cells, double stepPx) {
    double step = stepPx / Math.rint((double) extent.width() / image.width());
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
        int index = Arrays.binarySearch(classValues, row[0][pixel(x, step) - left] + 0f);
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
    if (extent.width() != other.width() || extent.height() != other.height()) {
      throw new BadInputException(
          "The label image %s is %s x %s pixels, but %s is %s x %s, which is no whole multiple of that."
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
