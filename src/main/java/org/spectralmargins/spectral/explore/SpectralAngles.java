package org.spectralmargins.spectral.explore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealVector;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.spectral.Projection;

/**
 * The angle between each pixel's spectrum and some others, which their brightness does not change.
 */
public final class SpectralAngles {
  private SpectralAngles() {}

  /**
   * In radians, a channel for each spectrum, lazily.
   *
   * @param spectra by name, each with a value for every channel of the cube
   */
  public static Cube of(Cube cube, Map<String, double[]> spectra) {
    int[] bands = cube.metadata().usableChannels();
    List<double[]> units = new ArrayList<>();
    spectra.forEach(
        (name, values) -> {
          RealVector spectrum =
              MatrixUtils.createRealVector(
                  Arrays.stream(bands).mapToDouble(band -> values[band]).toArray());
          if (!(spectrum.getNorm() > 0)) {
            throw new BadInputException(
                "The spectrum \"%s\" is zero, or lacks a band of %s.".formatted(name, cube.name()));
          }
          units.add(spectrum.unitVector().toArray());
        });
    Cube products =
        new Projection(Channel.allNumbered(units.size()), units.toArray(double[][]::new))
            .withSquares(Bands.usable(cube));
    PixelOperator.Kernel angles =
        (in, out, count) -> {
          float[] norms = in[out.length];
          for (int i = 0; i < count; i++) {
            norms[i] = 1 / (float) Math.sqrt(norms[i]);
          }
          for (int k = 0; k < out.length; k++) {
            arcCosines(in[k], norms, out[k], count);
          }
        };
    List<Channel> names = spectra.keySet().stream().map(Channel::named).toList();
    return PixelOperator.apply(
        products,
        Bands.result(cube, "angles to " + String.join(", ", spectra.keySet()), names),
        () -> angles);
  }

  /** The place of the smallest angle, counted from 1; 0 where even that is over a limit. */
  public static Cube nearest(Cube angles, double mostRadians) {
    PixelOperator.Kernel least =
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            int best = 0;
            for (int k = 1; k < in.length; k++) {
              best = in[k][i] < in[best][i] ? k : best;
            }
            out[0][i] = in[best][i] <= mostRadians ? best + 1 : 0;
          }
        };
    Metadata metadata =
        angles
            .metadata()
            .derive(List.of(Channel.named("nearest")))
            .withEncoding(Encoding.of(SampleType.UINT16));
    return PixelOperator.apply(angles, metadata.withName(angles.name() + " nearest"), () -> least);
  }

  /** Abramowitz and Stegun's 4.4.46, in short loops, since {@code Math.acos} takes 50 ns. */
  private static void arcCosines(float[] products, float[] inverseNorms, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      products[i] *= inverseNorms[i];
      float x = Math.abs(products[i]);
      out[i] =
          -0.050174303f
              + x * (0.03089188f + x * (-0.017088126f + x * (0.00667009f - 0.0012624911f * x)));
    }
    for (int i = 0; i < count; i++) {
      float x = Math.abs(products[i]);
      out[i] = 1.5707963f + x * (-0.2145988f + x * (0.08897899f + x * out[i]));
    }
    for (int i = 0; i < count; i++) {
      out[i] *= (float) Math.sqrt(Math.abs(1 - Math.abs(products[i])));
    }
    for (int i = 0; i < count; i++) {
      if (products[i] < 0) {
        out[i] = (float) Math.PI - out[i];
      }
    }
  }
}
