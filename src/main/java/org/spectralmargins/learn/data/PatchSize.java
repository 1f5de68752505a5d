package org.spectralmargins.learn.data;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Median;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.ClassNames;

/** The side of a patch that suits a dataset. */
public final class PatchSize {
  private static final int PUBLISHED_PX = 250;
  private static final double PUBLISHED_UM = 139;
  private static final int PUBLISHED_FIELD_PX = 2000;
  private static final int PATCHES_ACROSS = PUBLISHED_FIELD_PX / PUBLISHED_PX;

  /** A patch should show a few cells, unless that leaves fewer than five patches across. */
  private static final int COMFORTABLE_PX = 32;

  private static final int LEAST_PX = 8;

  private PatchSize() {}

  /**
   * The published size for fields as large as the published ones. Smaller images get eight patches
   * across, or more if the positive areas would otherwise be too small to outlast the opening.
   */
  public static int of(Dataset dataset, String positive) {
    double shortSide =
        median(
            dataset.slides().stream()
                .mapToDouble(s -> Math.min(s.image().width(), s.image().height())));
    double pixelSizeUm = dataset.slides().get(0).image().metadata().pixelSizeUm();
    double published =
        Double.isNaN(pixelSizeUm)
            ? PUBLISHED_PX
            : Math.max(COMFORTABLE_PX, Math.min(PUBLISHED_PX, PUBLISHED_UM / pixelSizeUm));
    if (shortSide >= PUBLISHED_FIELD_PX) {
      return (int) Math.round(published);
    }
    double byImage = Math.min(shortSide / 5, Math.max(COMFORTABLE_PX, shortSide / PATCHES_ACROSS));
    double area =
        median(
            dataset.slides().stream()
                .mapToDouble(slide -> areaPx(slide, positive))
                .filter(a -> a > 0));
    double byLabels = Math.max(COMFORTABLE_PX / 2.0, Math.sqrt(area) / 5);
    int size = (int) Math.min(published, Math.min(byImage, byLabels));
    return Math.max(LEAST_PX, size - size % LEAST_PX);
  }

  private static double areaPx(Slide slide, String className) {
    int label = ClassNames.indexOf(slide.labels().classes(), className) + 1;
    if (label == 0) {
      return 0;
    }
    Cube image = slide.image();
    double step = Math.max(1, Math.max(image.width(), image.height()) / 256.0);
    Region cells = Resize.grid(image.width(), image.height(), step);
    return step
        * step
        * (double)
            Arrays.stream(slide.labels().rasterize(cells, step)).filter(l -> l == label).count();
  }

  /** Infinite if there are no values. */
  private static double median(DoubleStream values) {
    return Median.of(values).orElse(Double.POSITIVE_INFINITY);
  }
}
