package org.spectralmargins.spectral.explore;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.image.Workers;

/**
 * The valid pixels of a cube, or of short runs spread evenly over a large one.
 *
 * @param bands one array for each usable band, all as long as there are pixels
 */
record SpectralSample(float[][] bands) {
  /** A cube of up to so many values is taken whole. */
  private static final int MOST_VALUES = 1 << 23;

  private static final int SAMPLED_VALUES = 1 << 22;
  private static final int RUN = 64;
  private static final int BATCH = 512;

  static SpectralSample of(Cube usable) {
    int channels = usable.channelCount();
    int run = Math.min(RUN, usable.width());
    float[][] planes =
        usable.pixelCount() * channels <= MOST_VALUES
            ? usable.load(Progress.Task.NONE)
            : new SparseSample(usable, Math.max(SAMPLED_VALUES / channels, 8 * channels) / run, run)
                .planes();
    float[] faults = new float[planes[0].length];
    for (float[] plane : planes) {
      for (int i = 0; i < faults.length; i++) {
        faults[i] += 0 * plane[i];
      }
    }
    int[] valid = IntStream.range(0, faults.length).filter(i -> faults[i] == 0).toArray();
    if (valid.length < 2) {
      throw new BadInputException(
          usable.name()
              + " has no pixels that are valid in every band; flag dead bands as bad, or cut them"
              + " off with Convert Cube.");
    }
    return valid.length == faults.length
        ? new SpectralSample(planes)
        : new SpectralSample(planes).only(valid);
  }

  int size() {
    return bands[0].length;
  }

  SpectralSample only(int[] pixels) {
    float[][] chosen = new float[bands.length][pixels.length];
    for (int band = 0; band < bands.length; band++) {
      for (int i = 0; i < pixels.length; i++) {
        chosen[band][i] = bands[band][pixels[i]];
      }
    }
    return new SpectralSample(chosen);
  }

  double[] pixel(int index) {
    return Arrays.stream(bands).mapToDouble(band -> band[index]).toArray();
  }

  double[] mean() {
    double[] mean = new double[bands.length];
    for (int band = 0; band < bands.length; band++) {
      for (float value : bands[band]) {
        mean[band] += value;
      }
      mean[band] /= size();
    }
    return mean;
  }

  /**
   * Pixel by pixel, since a sum over the pixels would not vectorise. Floats add up one batch at a
   * time.
   */
  RealMatrix covariance() {
    int count = bands.length;
    double[] mean = mean();
    double[][] total = new double[count][count];
    Workers.forEach(
        Resize.length(size(), BATCH),
        Progress.Task.NONE,
        () -> {
          float[][] spectra = new float[4][count];
          float[][] sums = new float[count][count];
          return batch -> {
            for (int first = batch * BATCH;
                first < Math.min(size(), (batch + 1) * BATCH);
                first += spectra.length) {
              for (int band = 0; band < count; band++) {
                for (int i = 0; i < spectra.length; i++) {
                  spectra[i][band] =
                      first + i < size() ? (float) (bands[band][first + i] - mean[band]) : 0;
                }
              }
              for (int band = 0; band < count; band++) {
                addProducts(spectra[0], spectra[1], spectra[2], spectra[3], band, sums[band]);
              }
            }
            moveInto(total, sums);
          };
        });
    for (int band = 0; band < count; band++) {
      for (int other = 0; other < band; other++) {
        total[other][band] = total[band][other];
      }
    }
    return MatrixUtils.createRealMatrix(total).scalarMultiply(1.0 / (size() - 1));
  }

  private static void addProducts(
      float[] a, float[] b, float[] c, float[] d, int band, float[] sums) {
    float wa = a[band];
    float wb = b[band];
    float wc = c[band];
    float wd = d[band];
    for (int other = 0; other <= band; other++) {
      sums[other] += (wa * a[other] + wb * b[other]) + (wc * c[other] + wd * d[other]);
    }
  }

  private static void moveInto(double[][] total, float[][] sums) {
    synchronized (total) {
      for (int band = 0; band < sums.length; band++) {
        for (int other = 0; other <= band; other++) {
          total[band][other] += sums[band][other];
        }
        Arrays.fill(sums[band], 0);
      }
    }
  }
}
