package org.spectralmargins.network.dense;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.augment.Components;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.pixels.MuellerGround;
import org.spectralmargins.learn.sample.LabelledTile;

/**
 * A sample of the labelled pixels, as a dense network would see all their channels.
 *
 * @param rows the channels of each, and then those of its appearance
 */
record Spectra(List<double[]> rows, int channels) {
  private static final int WANTED = 4000;
  private static final int MOST_TILES = 200;
  private static final int RUNS = 192;
  private static final int RUN_PIXELS = 24;
  private static final double PALEST_TISSUE = 0.85;
  private static final double DIMMEST_SPECIMEN = 0.6;
  private static final int BAND_COMPONENTS = 6;
  private static final int OTHER_COMPONENTS = 12;

  /** Weak components are raised half way to the strongest: they carry stain, and noise. */
  private static final double WHITENING = 0.5;

  private static final double WEAKEST = 0.01;

  /** From tiles that are in a fair order. */
  static Spectra of(List<LabelledTile> all, long seed) {
    List<LabelledTile> tiles = all.subList(0, Math.min(MOST_TILES, all.size()));
    List<List<double[]>> drawn = new ArrayList<>(Collections.nCopies(tiles.size(), List.of()));
    Workers.forEach(
        tiles.size(),
        Progress.Task.NONE,
        () -> i -> drawn.set(i, draw(tiles.get(i), WANTED / tiles.size(), new Random(seed + i))));
    return new Spectra(
        drawn.stream().flatMap(List::stream).toList(), all.get(0).source().image().featureCount());
  }

  /** From anywhere in some images but their glass or holder, unless they show little else. */
  static Spectra ofTissue(List<ModelImage> images) {
    List<double[]> all = new ArrayList<>();
    List<double[]> tissue = new ArrayList<>();
    for (ModelImage image : images) {
      float[][] planes = new SparseSample(image.seen(), RUNS / images.size(), RUN_PIXELS).planes();
      for (int i = 0; i < planes[0].length; i++) {
        int pixel = i;
        double[] row = Arrays.stream(planes).mapToDouble(plane -> plane[pixel]).toArray();
        double looks = Arrays.stream(row).skip(image.featureCount()).min().orElseThrow();
        if (Arrays.stream(row).allMatch(Double::isFinite)) {
          all.add(row);
          if (image.ground() instanceof Ground.Stained
              ? looks < PALEST_TISSUE
              : (looks > DIMMEST_SPECIMEN || image.ground() instanceof Ground.Derived)) {
            tissue.add(row);
          }
        }
      }
    }
    return new Spectra(tissue.size() >= RUNS ? tissue : all, images.get(0).featureCount());
  }

  /** The first channel of the appearance. */
  float[] brightness() {
    FloatBuffer values = FloatBuffer.allocate(rows.size());
    rows.forEach(row -> values.put((float) row[channels]));
    return values.array();
  }

  /**
   * The directions in which they vary most.
   *
   * @param areBands false for channels that share no unit, which are first scaled alike
   */
  Components principal(Metadata bands, boolean areBands) {
    double[] mean = new double[channels];
    Arrays.setAll(mean, c -> rows.stream().mapToDouble(row -> row[c]).average().orElseThrow());
    double[] scales = new double[channels];
    Arrays.setAll(scales, c -> areBands ? 1 : 1 / Math.sqrt(covariance(mean, c, c) + 1e-12));
    RealMatrix covariance = MatrixUtils.createRealMatrix(channels, channels);
    for (int a = 0; a < channels; a++) {
      for (int b = 0; b <= a; b++) {
        covariance.setEntry(a, b, scales[a] * scales[b] * covariance(mean, a, b));
        covariance.setEntry(b, a, covariance.getEntry(a, b));
      }
    }
    SingularValueDecomposition axes = new SingularValueDecomposition(covariance);
    double strongest = Math.sqrt(Math.max(1e-6, axes.getNorm()));
    int count = Math.min(channels, areBands ? BAND_COMPONENTS : OTHER_COMPONENTS);
    double[][] weights = new double[count][channels];
    double[] spreads = new double[count];
    for (int k = 0; k < count; k++) {
      double share = Math.max(WEAKEST, Math.sqrt(axes.getSingularValues()[k]) / strongest);
      double gain = 1 / (strongest * Math.pow(share, WHITENING));
      double[] axis = axes.getV().getColumn(k);
      Arrays.setAll(weights[k], c -> gain * scales[c] * axis[c]);
      spreads[k] = gain * strongest * share;
    }
    return new Components(bands, weights, mean, spreads);
  }

  private double covariance(double[] mean, int a, int b) {
    double sum = 0;
    for (double[] row : rows) {
      sum += (row[a] - mean[a]) * (row[b] - mean[b]);
    }
    return sum / rows.size();
  }

  private static List<double[]> draw(LabelledTile tile, int count, Random random) {
    int[] labels = tile.labels();
    int[] cells = IntStream.range(0, labels.length).filter(i -> labels[i] >= 0).toArray();
    ModelImage image = tile.source().image();
    Cube seen = image.seen();
    BlockReader reader = seen.reader();
    int side = image.finestCellSide();
    float[][] pixel = new float[seen.channelCount()][1];
    List<double[]> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int cell = cells[random.nextInt(cells.length)];
      int x = Math.min(seen.width() - 1, tile.bounds().column(cell) * side + random.nextInt(side));
      int y = Math.min(seen.height() - 1, tile.bounds().row(cell) * side + random.nextInt(side));
      reader.read(new Region(x, y, 1, 1), 0, pixel);
      double[] row = Arrays.stream(pixel).mapToDouble(channel -> channel[0]).toArray();
      // A labelled cell at the rim reaches onto the holder, which must not pass for dark tissue.
      boolean strays =
          image.ground() instanceof MuellerGround
              && row[image.featureCount()] < DIMMEST_SPECIMEN
              && tile.source().labels(new Region(x, y, 1, 1), image.stepPx())[0] < 0;
      if (!strays && Arrays.stream(row).allMatch(Double::isFinite)) {
        rows.add(row);
      }
    }
    return rows;
  }
}
