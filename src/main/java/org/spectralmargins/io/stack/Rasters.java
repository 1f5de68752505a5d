package org.spectralmargins.io.stack;

import java.awt.image.Raster;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.io.Hints;

/** Decoded pictures as cubes, whatever their colour model. What is transparent has no data. */
public final class Rasters {
  /** Of an alpha channel's samples, at least so many are clear or opaque. Else it is a band. */
  private static final double ALPHA_SHARE = 0.9;

  private Rasters() {}

  /** The samples as they are stored. A decoder may hand over signed ones as unsigned, and back. */
  public static Cube toCube(String name, Raster raster, SampleType type, boolean areSignedBytes) {
    BlockReader reader =
        new BlockReader() {
          @Override
          public void read(Region region, int first, float[][] planes) {
            for (int i = 0; i < planes.length; i++) {
              float[] plane =
                  raster.getSamples(
                      region.x(),
                      region.y(),
                      region.width(),
                      region.height(),
                      first + i,
                      planes[i]);
              for (int p = 0;
                  (type == SampleType.INT16 || type == SampleType.UINT32) && p < region.area();
                  p++) {
                plane[p] = (float) signed(plane[p]);
              }
            }
          }

          @Override
          public double[] readExactly(Region region, int channel) {
            double[] stored =
                raster.getSamples(
                    region.x(),
                    region.y(),
                    region.width(),
                    region.height(),
                    channel,
                    new double[region.area()]);
            return Arrays.stream(stored).map(this::signed).toArray();
          }

          private double signed(double value) {
            if (type == SampleType.INT16) {
              return areSignedBytes ? (byte) value : (short) value;
            }
            return type == SampleType.UINT32 && value < 0 ? value + 0x1p32 : value;
          }
        };
    Metadata metadata = Metadata.of(name, Channel.allNumbered(raster.getNumBands()));
    return new Cube(
        raster.getWidth(),
        raster.getHeight(),
        metadata.withEncoding(Encoding.of(type)),
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }

  /**
   * Names the colours, of which there are 1 or 3, and applies an alpha channel that follows them.
   */
  public static Cube withColours(Cube samples, int colours, boolean mayHaveAlpha) {
    SampleType type = samples.metadata().encoding().type();
    if (type != SampleType.UINT8 && type != SampleType.UINT16) {
      return samples;
    }
    boolean hasAlpha =
        mayHaveAlpha && samples.channelCount() == colours + 1 && isAlpha(samples.select(colours));
    if (samples.channelCount() != colours + (hasAlpha ? 1 : 0)) {
      return samples;
    }
    Cube opaque = hasAlpha ? samples.select(IntStream.range(0, colours).toArray()) : samples;
    Metadata metadata = opaque.metadata();
    Cube picture =
        colours == 1
            ? opaque
            : opaque.withMetadata(
                metadata
                    .withChannels(metadata.deriveRgb().channels())
                    .withEncoding(Encoding.of(type).withScaleFactor(type.max())));
    return hasAlpha
        ? without(
            picture,
            Mask.where(samples.select(colours), (alpha, pixel) -> alpha[0][pixel] < type.max() / 2))
        : picture;
  }

  /** The colours that some indices stand for. Labels are the indices themselves. */
  public static Cube withPalette(Cube indices, int[] argb, Hints hints) {
    if (hints.purpose() == Hints.Purpose.LABELS) {
      return indices;
    }
    boolean isGrey =
        Arrays.stream(argb).allMatch(colour -> (colour & 0xffffff) == 0x010101 * (colour & 0xff));
    int[] shifts = isGrey ? new int[] {0, 24} : new int[] {16, 8, 0, 24};
    Cube samples =
        indices
            .select(new int[shifts.length])
            .map(
                indices
                    .metadata()
                    .withChannels(Channel.allNumbered(shifts.length))
                    .withEncoding(Encoding.of(SampleType.UINT8)),
                (channel, values, count) -> {
                  for (int i = 0; i < count; i++) {
                    values[i] =
                        values[i] < argb.length
                            ? argb[(int) values[i]] >> shifts[channel] & 0xff
                            : 0;
                  }
                });
    return withColours(samples, shifts.length - 1, true);
  }

  /** With no profile of the press, the inks simply multiply. */
  public static Cube fromCmyk(Cube inks) {
    if (inks.channelCount() < 4) {
      return inks;
    }
    float full = (float) inks.metadata().encoding().type().max();
    PixelOperator.Kernel kernel =
        (in, out, count) -> {
          for (int c = 0; c < 3; c++) {
            for (int i = 0; i < count; i++) {
              out[c][i] = (float) Math.round(255 * (1 - in[c][i] / full) * (1 - in[3][i] / full));
            }
          }
        };
    return PixelOperator.apply(inks, inks.metadata().deriveRgb(), () -> kernel);
  }

  /** Says so if a file asks to be shown turned, by an orientation of TIFF's and Exif's. */
  public static Metadata withTurn(Metadata metadata, int orientation) {
    return orientation < 2 || orientation > 8
        ? metadata
        : metadata.withRemark(
            metadata.name()
                + " asks to be shown turned or mirrored. It is read as it is stored, as ImageJ"
                + " shows it, so labels must be drawn on that view.");
  }

  private static boolean isAlpha(Cube channel) {
    SparseSample sample = new SparseSample(channel, 64);
    double full = channel.metadata().encoding().type().max();
    return sample.shareBelow(0, 0.5) + 1 - sample.shareBelow(0, full - 0.5) >= ALPHA_SHARE;
  }

  private static Cube without(Cube picture, Mask clear) {
    Metadata metadata = picture.metadata();
    return clear.isEmpty()
        ? picture
        : picture
            .without(clear)
            .withMetadata(metadata.withEncoding(metadata.encoding().withType(SampleType.FLOAT32)));
  }
}
