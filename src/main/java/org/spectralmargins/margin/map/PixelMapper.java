package org.spectralmargins.margin.map;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.pixels.PixelImage;
import org.spectralmargins.learn.pixels.PixelInput;
import org.spectralmargins.learn.pixels.method.PixelClassifier;
import org.spectralmargins.spectral.Tissue;

/** Runs a classifier of pixels over an image. */
public final class PixelMapper {
  /** The side of the square over which a refined map is averaged, in cells. */
  public static final int SMOOTHING = 5;

  private PixelMapper() {}

  /** With {@code refine} the map is smoothed; without, each pixel keeps its own probability. */
  public static ProbabilityMap map(Cube cube, Model model, boolean refine, Progress progress) {
    ModelCard card = model.card();
    PixelImage image = PixelInput.of(card).fit(cube, "the model " + model.name());
    int cellPx = image.cellPx();
    Cube cells =
        Resize.of(image.appearance(), cellPx).inMemory(progress.task("Finding the tissue"));
    Tissue tissue = image.tissue(cells, requireNonNull(card.pixels()).dimmest());
    Cube raw =
        ((PixelClassifier) model.classifier()).probability(image.features(), card.positiveIndex());
    Cube coarse = Resize.of(raw, cellPx);
    float[] map = coarse.load(progress.task("Classifying"))[0];
    tissue.known().inverse().cells().forEach(cell -> map[cell] = Float.NaN);
    return new ProbabilityMap(
        Extent.of(cube),
        1,
        cellPx,
        Cube.of(
            coarse.width(),
            coarse.height(),
            coarse.metadata(),
            refine ? smoothed(map, coarse.width()) : map),
        tissue,
        image.picture(cells),
        List.of(),
        refine);
  }

  /** The mean of the classified cells around each classified cell. */
  private static float[] smoothed(float[] map, int width) {
    float[] values = new float[map.length];
    float[] weights = new float[map.length];
    for (int i = 0; i < map.length; i++) {
      values[i] = Float.isNaN(map[i]) ? 0 : map[i];
      weights[i] = Float.isNaN(map[i]) ? 0 : 1;
    }
    float[] sums = sumsAround(values, width);
    float[] counts = sumsAround(weights, width);
    for (int i = 0; i < map.length; i++) {
      sums[i] = Float.isNaN(map[i]) ? Float.NaN : sums[i] / counts[i];
    }
    return sums;
  }

  private static float[] sumsAround(float[] values, int width) {
    float[] across = new float[values.length];
    float[] around = new float[values.length];
    for (int shift = -SMOOTHING / 2; shift <= SMOOTHING / 2; shift++) {
      for (int row = 0; row < values.length; row += width) {
        addShifted(values, shift, across, row, row + width);
      }
    }
    for (int shift = -SMOOTHING / 2; shift <= SMOOTHING / 2; shift++) {
      addShifted(across, shift * width, around, 0, values.length);
    }
    return around;
  }

  private static void addShifted(float[] values, int shift, float[] sums, int from, int to) {
    for (int i = Math.max(from, from - shift); i < Math.min(to, to - shift); i++) {
      sums[i] += values[i + shift];
    }
  }
}
