package org.spectralmargins.spectral;

import java.util.Arrays;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.Tile;

/** The inner loops of a {@link Projection}. An output past its weights is the sum of squares. */
final class ProjectionReader implements BlockReader {
  private static final int RUN_PIXELS = 8192;
  private static final int RUN_SAMPLES = 1 << 18;
  private static final int GROUP = 4;
  private static final double MOST_MISSING = 0.25;

  private final BlockReader source;
  private final int bandCount;
  private final int mostGap;

  /** A source that gives a pixel's bands together would do its work again for each group. */
  private final boolean readsAllBands;

  private final int runPixels;
  private final float[][] weights;
  private final float[][] group = new float[GROUP][RUN_PIXELS];
  private final Scratch sums = new Scratch();
  private final Scratch spectra = new Scratch();

  /** Dead bands run through the whole image, so after one gap the next is expected. */
  private boolean expectGaps;

  ProjectionReader(Cube cube, double[][] exactWeights, int mostGap) {
    this.mostGap = mostGap;
    source = cube.reader();
    bandCount = cube.channelCount();
    readsAllBands = cube.access() == Cube.Access.BY_PIXEL && bandCount > GROUP;
    runPixels = readsAllBands ? Math.min(RUN_PIXELS, RUN_SAMPLES / bandCount) : RUN_PIXELS;
    // The last group is filled up with weights of zero.
    weights = new float[exactWeights.length][bandCount + GROUP];
    for (int k = 0; k < weights.length; k++) {
      for (int band = 0; band < bandCount; band++) {
        weights[k][band] = (float) exactWeights[k][band];
      }
    }
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    float[][] out = sums.planes(planes.length, RUN_PIXELS);
    for (Region run : region.strips(runPixels)) {
      if (!expectGaps) {
        project(readsAllBands ? new Tile(run, allBands(run)) : source, run, first, out);
        expectGaps = mostGap > 0 && hasNaN(out[0], run.area());
      }
      if (expectGaps) {
        projectWithGapsFilled(run, first, out);
      }
      for (int k = 0; k < planes.length; k++) {
        run.copy(out[k], region, planes[k]);
      }
    }
  }

  private void project(BlockReader bands, Region run, int first, float[][] out) {
    int count = run.area();
    for (float[] sum : out) {
      Arrays.fill(sum, 0, count, 0);
    }
    for (int band = 0; band < bandCount; band += GROUP) {
      int size = Math.min(GROUP, bandCount - band);
      bands.read(run, band, size == GROUP ? group : Arrays.copyOf(group, size));
      for (int i = size; i < GROUP; i++) {
        Arrays.fill(group[i], 0, count, 0);
      }
      for (int k = 0; k < out.length; k++) {
        // The first output takes every band, weighted or not, so that it shows every gap.
        if (first + k == weights.length) {
          addSquares(out[k], count);
        } else if (k == 0 || hasWeight(weights[first + k], band)) {
          accumulate(weights[first + k], band, out[k], count);
        }
      }
    }
  }

  private static boolean hasWeight(float[] row, int band) {
    return row[band] != 0 || row[band + 1] != 0 || row[band + 2] != 0 || row[band + 3] != 0;
  }

  private void accumulate(float[] row, int band, float[] sum, int count) {
    float[] a = group[0];
    float[] b = group[1];
    float[] c = group[2];
    float[] d = group[3];
    float wa = row[band];
    float wb = row[band + 1];
    float wc = row[band + 2];
    float wd = row[band + 3];
    for (int i = 0; i < count; i++) {
      sum[i] += (wa * a[i] + wb * b[i]) + (wc * c[i] + wd * d[i]);
    }
  }

  private void addSquares(float[] sum, int count) {
    float[] a = group[0];
    float[] b = group[1];
    float[] c = group[2];
    float[] d = group[3];
    for (int i = 0; i < count; i++) {
      sum[i] += (a[i] * a[i] + b[i] * b[i]) + (c[i] * c[i] + d[i] * d[i]);
    }
  }

  private static boolean hasNaN(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      if (Float.isNaN(values[i])) {
        return true;
      }
    }
    return false;
  }

  private float[][] allBands(Region run) {
    float[][] bands = spectra.planes(bandCount, runPixels);
    source.read(run, 0, bands);
    return bands;
  }

  private void projectWithGapsFilled(Region run, int first, float[][] out) {
    int count = run.area();
    float[][] bands = allBands(run);
    int[] missing = new int[count];
    for (int band = 0; band < bandCount; band++) {
      for (int i = 0; i < count; i++) {
        if (!Float.isFinite(bands[band][i]) && ++missing[i] <= MOST_MISSING * bandCount) {
          bands[band][i] = fromNeighbours(bands, band, i);
        }
      }
    }
    expectGaps = Arrays.stream(missing).anyMatch(gaps -> gaps > 0);
    project(new Tile(run, bands), run, first, out);
    for (int i = 0; i < count; i++) {
      for (int k = 1; Float.isNaN(out[0][i]) && k < out.length; k++) {
        out[k][i] = Float.NaN;
      }
    }
  }

  /** The band below is sound or filled already, so this steps towards the next sound one. */
  private float fromNeighbours(float[][] bands, int band, int pixel) {
    int above = band + 1;
    while (above < bandCount && !Float.isFinite(bands[above][pixel])) {
      above++;
    }
    if (above - band > mostGap) {
      return Float.NaN;
    }
    if (band == 0 || above == bandCount) {
      return band > 0 ? bands[band - 1][pixel] : bands[Math.min(above, bandCount - 1)][pixel];
    }
    float below = bands[band - 1][pixel];
    return below + (bands[above][pixel] - below) / (above - band + 1);
  }
}
