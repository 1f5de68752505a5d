package org.spectralmargins.network.dense;

import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Median;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.ground.Tissue;
import org.spectralmargins.spectral.stain.Absorbance;

/**
 * The scale at which a dense network looks at a dataset, as the side of a patch of 16 cells. The
 * network takes a cell as 4 x 4 pixels, so the images are binned by a 64th of the patch.
 */
final class DenseScale {
  private static final int FULL_SIDE = 64;

  /** A nucleus is still about three binned pixels wide. */
  private static final double BINNED_UM = 2.4;

  private static final int MOST_STEP_BY_TEXTURE = 6;

  /** An image must hold a tile of training, which is two patches wide, with room to move. */
  private static final double LEAST_PATCHES_ACROSS = 2.25;

  private static final int LEAST_CELLS_ACROSS_A_LESION = 6;
  private static final int MOST_SLIDES = 24;
  private static final int LABEL_GRID = 256;
  private static final int RUN = 96;
  private static final int FAR = 32;

  private DenseScale() {}

  /** As coarse as the pixel size or the texture, the size of the images and the labels allow. */
  static int patchPx(Dataset dataset, String positive) {
    List<Slide> all = dataset.slides();
    List<Slide> slides =
        IntStream.iterate(0, i -> i < all.size(), i -> i + Resize.length(all.size(), MOST_SLIDES))
            .mapToObj(all::get)
            .toList();
    double pixelSizeUm = slides.get(0).image().metadata().pixelSizeUm();
    double step =
        Double.isNaN(pixelSizeUm)
            ? Math.max(1, Math.min(MOST_STEP_BY_TEXTURE, grainPx(slides)))
            : BINNED_UM / pixelSizeUm;
    double byDetail = FULL_SIDE * Math.max(0.5, Math.rint(step));
    double bySize = shortSide(dataset) / LEAST_PATCHES_ACROSS;
    double byLabels =
        thicknessPx(slides, positive) * Tissue.CELLS_PER_PATCH / LEAST_CELLS_ACROSS_A_LESION;
    int most = (int) Math.min(byDetail, Math.min(bySize, byLabels));
    return most < FULL_SIDE ? inputSide(most) : most - most % (FULL_SIDE / 2);
  }

  /** Small patches are not enlarged; their cells have fewer pixels. */
  static int inputSide(int patchPx) {
    return Math.max(Tissue.CELLS_PER_PATCH, Math.min(FULL_SIDE, Integer.highestOneBit(patchPx)));
  }

  /** The median over the images. */
  static double shortSide(Dataset dataset) {
    return Median.of(
            dataset.slides().stream()
                .mapToDouble(slide -> Math.min(slide.image().width(), slide.image().height())))
        .orElseThrow();
  }

  /**
   * The distance at which two pixels differ half as much as unrelated ones. Binning by more would
   * wipe out the texture.
   */
  private static int grainPx(List<Slide> slides) {
    if (MuellerImages.areIn(slides.get(0).image())) {
      // Its elements have no colour, and no texture that stays when it is turned.
      return 1;
    }
    double[] differences = new double[FAR + 1];
    for (Slide slide : slides) {
      Cube image = Levels.relativeToWhite(slide.image());
      Cube green = Absorbance.of(Colors.projection(image.metadata()).apply(image)).select(1);
      float[] runs = new SparseSample(green, 2048 / slides.size(), RUN).planes()[0];
      int length = Math.min(RUN, image.width());
      for (int i = 0; i < runs.length; i++) {
        for (int apart = 1; i % length + FAR < length && apart <= FAR; apart++) {
          double difference = runs[i + apart] - runs[i];
          differences[apart] += Double.isNaN(difference) ? 0 : difference * difference;
        }
      }
    }
    return IntStream.rangeClosed(1, FAR)
        .filter(apart -> differences[apart] >= differences[FAR] / 2)
        .findFirst()
        .orElse(1);
  }

  /**
   * The width of the positive areas, where they border on other labels. Boxes and strokes that
   * border on nothing say nothing of it, and give infinity.
   */
  private static double thicknessPx(List<Slide> slides, String positive) {
    double area = 0;
    double border = 0;
    for (Slide slide : slides) {
      int label = ClassNames.indexOf(slide.labels().classes(), positive) + 1;
      Cube image = slide.image();
      double step = Math.max(1, (double) Math.max(image.width(), image.height()) / LABEL_GRID);
      Region cells = Resize.grid(image.width(), image.height(), step);
      int[] labels = label == 0 ? new int[0] : slide.labels().rasterize(cells, step);
      for (int i = 0; i < labels.length; i++) {
        area += labels[i] == label ? step * step : 0;
        int left = cells.column(i) == 0 ? i : i - 1;
        for (int other : new int[] {left, cells.row(i) == 0 ? i : i - cells.width()}) {
          boolean differ = (labels[i] == label) != (labels[other] == label);
          border += differ && labels[i] > 0 && labels[other] > 0 ? step : 0;
        }
      }
    }
    // A disc's border, counted in sides of cells, is four times its width.
    return border == 0 ? Double.POSITIVE_INFINITY : 16 / Math.PI * area / border;
  }
}
