package org.spectralmargins.phantom.cervix;

import java.util.Locale;
import java.util.function.Supplier;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * An imaging polarimeter with four generator and four analyser states near a regular tetrahedron.
 * The states are a few degrees off, and change with the wavelength and across the field. The camera
 * has 16 bits, a dark level, shot noise and read noise.
 *
 * <p>Intensity images have 16 channels: channel 4 a + g is analyser state a with generator state g.
 * All cubes are lazy and of one wavelength; {@link Wavelengths#join} stacks them.
 *
 * @param seed picks the faults of the optics
 * @param noise scales the camera's noise; at 0 the counts are exact floats
 * @param unevenness scales how much the states change across the field; 0 for not at all
 */
public record SimulatedPolarimeter(long seed, LightPath geometry, double noise, double unevenness) {
  private static final double DARK_COUNTS = 400;
  private static final double GAIN_COUNTS = 26_000;
  private static final double READ_NOISE_COUNTS = 4;
  private static final double ELECTRONS_PER_COUNT = 16;
  private static final int[][] TETRAHEDRON = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};

  /** What the filter wheel holds for a calibration. No part stands exactly at its nominal angle. */
  public enum Standard {
    AIR,
    POLARIZER_0,
    POLARIZER_90,
    PLATE_30;

    double[] matrix(double nm, LightPath geometry) {
      double retardanceDeg = (geometry == LightPath.DOUBLE_PASS ? 42 : 84) * 550 / nm;
      return switch (this) {
        case AIR -> Matrix4.diagonal(1, 1, 1, 1);
        case POLARIZER_0 -> Matrix4.scale(Optics.polarizer(0), 0.86);
        case POLARIZER_90 -> Matrix4.scale(Optics.polarizer(89.2), 0.84);
        case PLATE_30 ->
            Matrix4.scale(
                Matrix4.product(
                    Optics.retarder(retardanceDeg, 31.3), Optics.linearDiattenuator(0.01, 31.3)),
                0.96);
      };
    }
  }

  /** A backscatter instrument with ordinary noise and unevenness. */
  public static SimulatedPolarimeter of(long seed) {
    return new SimulatedPolarimeter(seed, LightPath.REFLECTION, 1, 1);
  }

  /**
   * The counts that a specimen gives.
   *
   * @param mueller 16 channels at one stated wavelength; in backscatter, in the mirror frame
   * @param exposure another number gives other noise
   */
  public Cube measure(Cube mueller, long exposure) {
    double nm = Wavelengths.of(mueller.metadata());
    if (mueller.channelCount() != 16 || Double.isNaN(nm)) {
      throw new IllegalArgumentException(mueller.name() + " is not 16 channels of one wavelength");
    }
    Metadata metadata =
        Wavelengths.derive(mueller.metadata(), Elements.INTENSITIES)
            .asSimulated()
            .withEncoding(Encoding.of(noise > 0 ? SampleType.UINT16 : SampleType.FLOAT32));
    Supplier<BlockReader> readers = () -> new Exposure(mueller, nm, exposure);
    return new Cube(mueller.width(), mueller.height(), metadata, Cube.Access.BY_PIXEL, readers);
  }

  /** The counts that a calibration standard gives, in front of a mirror in backscatter. */
  public Cube reference(Standard standard, int width, int height, double nm) {
    double[] once = standard.matrix(nm, geometry);
    double[] seen =
        switch (geometry) {
          case TRANSMISSION -> once;
          case REFLECTION -> Matrix4.product(Optics.mirror(), once, Optics.mirror());
          case DOUBLE_PASS -> Matrix4.product(once, once);
        };
    return uniform(standard.name().toLowerCase(Locale.ROOT), seen, width, height, nm);
  }

  /** The counts with the shutter closed. */
  public Cube dark(int width, int height, double nm) {
    return uniform("dark", new double[16], width, height, nm);
  }

  /** The true A of every pixel, in counts, marked with the geometry as a calibration is. */
  public Cube analyzer(int width, int height, double nm) {
    return truth("a", new States(true, nm), width, height, nm);
  }

  /** The true W of every pixel, with W00 = 1. */
  public Cube generator(int width, int height, double nm) {
    return truth("w", new States(false, nm), width, height, nm);
  }

  private Cube truth(String letter, States states, int width, int height, double nm) {
    Metadata metadata = Painted.metadata("simulated " + letter, Elements.names(letter, 4, 4), nm);
    return Painted.cube(
        width,
        height,
        geometry.mark(metadata),
        (x, y) -> states.at((x + 0.5) / width, (y + 0.5) / height, new double[16]));
  }

  private Cube uniform(String name, double[] matrix, int width, int height, double nm) {
    Metadata metadata = Painted.metadata("simulated " + name, Elements.MUELLER, nm);
    return measure(Painted.cube(width, height, metadata, (x, y) -> matrix), name.hashCode());
  }

  /** A or W at one wavelength: its value at the centre, and its slopes across the field. */
  private final class States {
    private final double[] centre = new double[16];
    private final double[] alongX = new double[16];
    private final double[] alongY = new double[16];

    States(boolean isAnalyzer, double nm) {
      Noise faults = new Noise(seed).fork(isAnalyzer ? 1 : 2);
      for (int state = 0; state < 4; state++) {
        double[] stokes = {1, 0, 0, 0};
        double length = 0;
        for (int i = 1; i < 4; i++) {
          double dispersion = 0.8 * (550 / nm - 1) * faults.uniform(state, 4 + i);
          stokes[i] = TETRAHEDRON[state][i - 1] + 0.15 * faults.uniform(state, i) + dispersion;
          length = Math.hypot(length, stokes[i]);
        }
        double gain =
            (isAnalyzer ? GAIN_COUNTS : 1) * (1 + 0.01 * state * faults.uniform(state, 0));
        for (int i = 0; i < 4; i++) {
          int k = isAnalyzer ? 4 * state + i : 4 * i + state;
          double slope = i == 0 ? 0 : 0.015 * unevenness * gain;
          centre[k] = gain * (i == 0 ? 1 : 0.97 * stokes[i] / length);
          alongX[k] = slope * faults.uniform(state, 8 + i);
          alongY[k] = slope * faults.uniform(state, 12 + i);
        }
      }
    }

    /** The matrix at a place in the field, which spans 0 to 1 both ways. */
    double[] at(double x, double y, double[] out) {
      for (int k = 0; k < 16; k++) {
        out[k] = centre[k] + (x - 0.5) * alongX[k] + (y - 0.5) * alongY[k];
      }
      return out;
    }
  }

  /** B = A M W, and the camera. */
  private final class Exposure implements BlockReader {
    private final Cube mueller;
    private final BlockReader matrices;
    private final States analyzer;
    private final States generator;
    private final Noise camera;
    private final Scratch scratch = new Scratch();
    private final double[] light = new double[16];
    private final double[] factor = new double[16];

    Exposure(Cube mueller, double nm, long exposure) {
      this.mueller = mueller;
      this.matrices = mueller.reader();
      this.analyzer = new States(true, nm);
      this.generator = new States(false, nm);
      this.camera = new Noise(seed).fork(exposure).fork(Math.round(nm));
    }

    @Override
    public void read(Region region, int first, float[][] planes) {
      float[][] elements = scratch.planes(16, region.area());
      matrices.read(region, 0, elements);
      double[] mirror = Optics.mirror();
      for (int i = 0; i < region.area(); i++) {
        int x = region.x() + i % region.width();
        int y = region.y() + i / region.width();
        double across = (x + 0.5) / mueller.width();
        double down = (y + 0.5) / mueller.height();
        analyzer.at(across, down, light);
        if (geometry.isBackscatter()) {
          Matrix4.multiply(light, mirror, light);
        }
        Matrix4.gather(elements, 0, i, factor);
        Matrix4.multiply(light, factor, light);
        Matrix4.multiply(light, generator.at(across, down, factor), light);
        for (int c = 0; c < planes.length; c++) {
          planes[c][i] = counts(light[first + c], camera.normal(16L * x + first + c, y));
        }
      }
    }

    private float counts(double signal, double normal) {
      double variance =
          READ_NOISE_COUNTS * READ_NOISE_COUNTS + Math.abs(signal) / ELECTRONS_PER_COUNT;
      double counts = DARK_COUNTS + signal + noise * Math.sqrt(variance) * normal;
      return (float) (noise > 0 ? Math.max(0, Math.min(65535, Math.rint(counts))) : counts);
    }
  }
}
