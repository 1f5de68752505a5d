package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Region;

/** The names of the channels that hold a matrix. */
public final class Elements {
  /** m00, m01 .. m33. */
  public static final List<String> MUELLER = names("m", 4, 4);

  /** The 16 intensities: b12 is analyser state 1 with generator state 2. */
  public static final List<String> INTENSITIES = names("b", 4, 4);

  private Elements() {}

  /** A letter with each row and column, counted from 0, row by row. */
  public static List<String> names(String letter, int rows, int columns) {
    return IntStream.range(0, rows * columns)
        .mapToObj(k -> letter + k / columns + k % columns)
        .toList();
  }

  /** An image of one pixel that holds a matrix. It stands for the same matrix at every pixel. */
  public static Cube constant(Metadata metadata, double[] matrix) {
    float[][] planes =
        Arrays.stream(matrix)
            .mapToObj(value -> new float[] {(float) value})
            .toArray(float[][]::new);
    return Cube.of(1, 1, metadata, planes);
  }

  /** A Mueller image from one whose other elements were divided by m00. */
  public static Cube timesM00(Cube normalized) {
    PixelOperator.Kernel kernel =
        (in, out, count) -> {
          for (int k = 0; k < in.length; k++) {
            for (int i = 0; i < count; i++) {
              out[k][i] = k == 0 ? in[0][i] : in[k][i] * in[0][i];
            }
          }
        };
    return PixelOperator.apply(
        normalized, normalized.metadata().withEncoding(Encoding.FLOAT), () -> kernel);
  }

  /** Channels that are weighted sums of an image's own, with a row of weights for each. */
  public static Cube weighted(Cube image, double[][] weights, Metadata result) {
    PixelOperator.Kernel kernel =
        (in, out, count) -> {
          for (int k = 0; k < out.length; k++) {
            Arrays.fill(out[k], 0, count, 0);
            for (int c = 0; c < in.length; c++) {
              Runs.addScaled(out[k], in[c], (float) weights[k][c], count);
            }
          }
        };
    return PixelOperator.apply(image, result, () -> kernel);
  }

  public static boolean isConstant(Cube matrices) {
    return matrices.width() == 1 && matrices.height() == 1;
  }

  /** The channels of one pixel. */
  public static double[] at(Cube matrices, int x, int y) {
    return Arrays.stream(matrices.read(new Region(x, y, 1, 1))).mapToDouble(p -> p[0]).toArray();
  }
}
