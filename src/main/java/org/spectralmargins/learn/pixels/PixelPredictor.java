package org.spectralmargins.learn.pixels;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.pixels.method.PixelClassifier;
import org.spectralmargins.spectral.ground.Tissue;

/** Runs a classifier of pixels over an image. A cell is a pixel, unless the image is very large. */
public record PixelPredictor(Model model) implements Predictor {
  /** The side of the square over which a refined map is averaged, in cells. */
  private static final int SMOOTHING = 5;

  /** Noise outlasts the smoothing in pieces of up to about this size. */
  private static final int SPECK_CELLS = 81;

  private static final int TILE_SIDE = 256;

  @Override
  public ModelImage see(Cube image) {
    return PixelInput.of(model.card()).fit(image, "the model " + model.name());
  }

  @Override
  public int halo() {
    return 0;
  }

  @Override
  public Tiling sites(ModelImage image) {
    return new Tiling(image.cells(), TILE_SIDE, TILE_SIDE);
  }

  @Override
  public Cube scores(ModelImage image, Mask.Test wanted) {
    return Resize.of(pixels(image), image.cellSide());
  }

  /** With a boundary the map is smoothed; without, each cell keeps its own probability. */
  @Override
  public Prediction predict(
      ModelImage image, Tissue tissue, Scorer scorer, Optional<Boundary> boundary) {
    Mask known = tissue.known();
    Cube cells = scorer.score(known, "Classifying").without(known.inverse());
    double[] smallest = new double[cells.channelCount()];
    Arrays.fill(smallest, (boundary.isPresent() ? SMOOTHING : 1) * image.cellPx());
    return new Prediction(
        boundary.isPresent() ? scorer.keep(smoothed(cells), "Smoothing the map") : cells,
        pixels(image),
        Stream::empty,
        new Prediction.Detail(1, boundary.isPresent() ? 0 : 1, SPECK_CELLS, smallest));
  }

  @Override
  public double samplePx(ModelImage image) {
    return 1;
  }

  private Cube pixels(ModelImage image) {
    Cube features = image.features();
    return ((PixelClassifier) model.classifier())
        .probabilities(features, model.card().probabilitiesOf(features.metadata()));
  }

  /** The mean of the classified cells around each classified cell. */
  private static Cube smoothed(Cube cells) {
    BlockReader reader =
        (region, first, planes) -> {
          Region around = region.grow(SMOOTHING / 2).intersect(cells.bounds());
          float[][] maps = new float[planes.length][around.area()];
          cells.reader().read(around, first, maps);
          for (int c = 0; c < planes.length; c++) {
            around.copy(smoothed(maps[c], around.width()), region, planes[c]);
          }
        };
    return new Cube(
        cells.width(), cells.height(), cells.metadata(), Cube.Access.BY_PIXEL, () -> reader);
  }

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
