package org.spectralmargins.phantom.slide;

import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Scratch;

/**
 * A 12-bit camera behind a halogen lamp, with vignetting, dark current, read noise and shot noise.
 *
 * <p>Noise depends on the seed, the cube's name and the sample's place, so an exposure reads the
 * same in any blocks, and fields with different names have independent noise. Thread safe.
 */
public final class SimulatedCamera {
  private static final int SATURATION = 4095;
  private static final float ELECTRONS_PER_COUNT = 6;
  private static final float READ_NOISE_COUNTS = 1.5f;
  private static final int REFERENCE_FRAMES = 16;

  private final Dice dice;
  private final double lampKelvin;
  private final double cornerLoss;

  public SimulatedCamera(long seed) {
    dice = new Dice(seed).of("camera");
    lampKelvin = dice.of("lamp").between(3000, 3400);
    cornerLoss = dice.of("vignetting").between(0.2, 0.3);
  }

  /** The counts of one exposure. */
  public Cube expose(Cube transmittance) {
    return record(transmittance.values(), 1);
  }

  /** Blank glass, as the mean of 16 exposures with the size and bands of another cube. */
  public Cube white(Cube like) {
    return record(uniform(like, "white", 1), REFERENCE_FRAMES);
  }

  /** The closed shutter, likewise. */
  public Cube dark(Cube like) {
    return record(uniform(like, "dark", 0), REFERENCE_FRAMES);
  }

  private static Cube uniform(Cube like, String name, float transmittance) {
    Metadata metadata = like.metadata().withName("simulated " + name);
    return Cube.constant(like.width(), like.height(), metadata, transmittance);
  }

  private Cube record(Cube scene, int frames) {
    Metadata metadata =
        scene
            .metadata()
            .derive(scene.metadata().channels())
            .withEncoding(Encoding.of(SampleType.UINT16).withSaturation(SATURATION))
            .asSimulated();
    return new Cube(
        scene.width(), scene.height(), metadata, scene.access(), () -> new Sensor(scene, frames));
  }

  /** Blank glass on the axis: Planck's law in photons, times the response of filter and sensor. */
  private float whiteCounts(double wavelengthNm) {
    double nm = Double.isNaN(wavelengthNm) ? 600 : wavelengthNm;
    double lamp =
        StrictMath.pow(600 / nm, 4) * StrictMath.exp(1.4388e7 / lampKelvin * (1.0 / 600 - 1 / nm));
    double response = StrictMath.exp(-0.5 * StrictMath.pow((nm - 470) / 170, 2));
    return (float) (4000 * lamp * response);
  }

  private final class Sensor implements BlockReader {
    private final Cube scene;
    private final BlockReader source;
    private final int frames;
    private final Scratch scratch = new Scratch();

    Sensor(Cube scene, int frames) {
      this.scene = scene;
      this.source = scene.reader();
      this.frames = frames;
    }

    @Override
    public void read(Region region, int first, float[][] planes) {
      source.read(region, first, planes);
      float[][] pattern = scratch.planes(2, region.area());
      fixedPattern(region, pattern[0], pattern[1]);
      for (int i = 0; i < planes.length; i++) {
        count(region, first + i, pattern[0], pattern[1], planes[i]);
      }
    }

    /** What every exposure shares: each pixel's share of the light, and its dark counts. */
    private void fixedPattern(Region region, float[] gains, float[] darks) {
      Dice pixels = dice.of("pixels");
      for (int y = region.y(), i = 0; y < region.bottom(); y++) {
        double down = (y + 0.5) / scene.height() - 0.5;
        for (int x = region.x(); x < region.right(); x++, i++) {
          double across = (x + 0.5) / scene.width() - 0.5;
          Dice pixel = pixels.at(x, y);
          double vignetting = 1 - 2 * cornerLoss * (across * across + down * down);
          gains[i] = (float) (vignetting * pixel.between(0.99, 1.01));
          darks[i] = (float) pixel.of("dark current").between(90, 110);
        }
      }
    }

    private void count(Region region, int band, float[] gains, float[] darks, float[] samples) {
      float white = whiteCounts(scene.metadata().channels().get(band).wavelengthNm());
      float floor = READ_NOISE_COUNTS * READ_NOISE_COUNTS / frames;
      float variancePerCount = 1 / (ELECTRONS_PER_COUNT * frames);
      Dice noise = dice.of(scene.name()).at(band);
      for (int y = region.y(), i = 0; y < region.bottom(); y++) {
        for (int x = region.x(); x < region.right(); x++, i++) {
          float mean = darks[i] + white * gains[i] * samples[i];
          float deviation = (float) Math.sqrt(floor + variancePerCount * mean);
          int counts = (int) (mean + deviation * noise.at(x, y).normal() + 0.5f);
          samples[i] = Math.max(0, Math.min(SATURATION, counts));
        }
      }
    }
  }
}
