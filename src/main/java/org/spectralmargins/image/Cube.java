package org.spectralmargins.image;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import net.imglib2.Interval;
import net.imglib2.RandomAccess;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.real.FloatType;

/**
 * An image with channels, whose samples are read or computed only when they are asked for.
 *
 * <p>A cube is immutable and thread safe. Operators take cubes and return cubes, and read through
 * {@link #reader()} block by block. It is an ImgLib2 image with the axes x, y and channel, and
 * {@link ImgLib2Cubes#wrap} makes a cube of any such image.
 *
 * @param readers makes a reader for each thread
 */
public record Cube(
    int width, int height, Metadata metadata, Access access, Supplier<BlockReader> readers)
    implements RandomAccessibleInterval<FloatType> {

  /** Which blocks are cheap to read. */
  public enum Access {
    /** One channel costs its share of the whole. */
    BY_CHANNEL,
    /** One channel costs about as much as all of them. */
    BY_PIXEL;

    /** For a cube that reads all of these. */
    public static Access of(List<Cube> sources) {
      return sources.stream().allMatch(cube -> cube.access() == BY_CHANNEL) ? BY_CHANNEL : BY_PIXEL;
    }
  }

  /** A cube over row-major arrays, one a channel. They are not copied. */
  public static Cube of(int width, int height, Metadata metadata, float[]... samples) {
    Region all = new Region(0, 0, width, height);
    BlockReader reader =
        (region, first, planes) -> {
          for (int i = 0; i < planes.length; i++) {
            all.copy(samples[first + i], region, planes[i]);
          }
        };
    return new Cube(width, height, metadata, Access.BY_CHANNEL, () -> reader);
  }

  /** A cube with one value everywhere. */
  public static Cube constant(int width, int height, Metadata metadata, float value) {
    BlockReader reader =
        (region, first, planes) -> {
          for (float[] plane : planes) {
            Arrays.fill(plane, 0, region.area(), value);
          }
        };
    return new Cube(width, height, metadata, Access.BY_CHANNEL, () -> reader);
  }

  public String name() {
    return metadata.name();
  }

  public int channelCount() {
    return metadata.channels().size();
  }

  /** Of one channel. A slide may have more than an int can count. */
  public long pixelCount() {
    return (long) width * height;
  }

  public Region bounds() {
    return new Region(0, 0, width, height);
  }

  /** The size for messages, such as "844 x 169 x 41". */
  public String shape() {
    return width + " x " + height + " x " + channelCount();
  }

  public BlockReader reader() {
    return readers.get();
  }

  /** Every channel of a region, in new arrays, on the calling thread. */
  public float[][] read(Region region) {
    float[][] planes = new float[channelCount()][region.area()];
    reader().read(region, 0, planes);
    return planes;
  }

  /** The whole cube in new arrays, read in parallel. */
  public float[][] load(Progress.Task progress) {
    float[][] samples = new float[channelCount()][bounds().area()];
    Blocks.forEach(
        this,
        progress,
        () ->
            (region, first, planes) -> {
              for (int i = 0; i < planes.length; i++) {
                region.copy(planes[i], bounds(), samples[first + i]);
              }
            });
    return samples;
  }

  /** The same cube, computed once and held in memory. */
  public Cube inMemory(Progress.Task progress) {
    return of(width, height, metadata, load(progress));
  }

  public Cube withMetadata(Metadata newMetadata) {
    return new Cube(width, height, newMetadata, access, readers);
  }

  public Cube withReaders(Supplier<BlockReader> newReaders) {
    return new Cube(width, height, metadata, access, newReaders);
  }

  /** With NaN in the pixels of a mask of its own size. */
  public Cube without(Mask mask) {
    return withReaders(
        () -> {
          BlockReader source = reader();
          return (region, first, planes) -> {
            source.read(region, first, planes);
            mask.forEachRun(
                region,
                (y, from, to) -> {
                  for (float[] plane : planes) {
                    Arrays.fill(plane, region.index(from, y), region.index(to, y), Float.NaN);
                  }
                });
          };
        });
  }

  public Cube withName(String name) {
    return withMetadata(metadata.withName(name));
  }

  /** With the stored value at which its camera saturates. */
  public Cube withSaturation(double level) {
    return withMetadata(metadata.withEncoding(metadata.encoding().withSaturation(level)));
  }

  /** The given channels, in the given order. */
  public Cube select(int... channels) {
    List<Channel> selected = Arrays.stream(channels).mapToObj(metadata.channels()::get).toList();
    return new Cube(
        width,
        height,
        metadata.withChannels(selected),
        access,
        () -> new ChannelSelection(reader(), channels, access));
  }

  /** The part that lies in a region. */
  public Cube crop(Region part) {
    return new Cube(part.width(), part.height(), metadata, access, () -> new Crop(reader(), part));
  }

  /** The cube with each sample changed in place, block by block. */
  public Cube map(Metadata newMetadata, SampleOperator operator) {
    Supplier<BlockReader> mapped =
        () -> {
          BlockReader source = reader();
          return (region, first, planes) -> {
            source.read(region, first, planes);
            for (int i = 0; i < planes.length; i++) {
              operator.apply(first + i, planes[i], region.area());
            }
          };
        };
    return new Cube(width, height, newMetadata, access, mapped);
  }

  /**
   * Each channel divided by a number. Unlike any other {@link #map}, it is binned at its source.
   */
  public Cube divided(Metadata newMetadata, IntToDoubleFunction divisors) {
    Cube plainly =
        map(
            newMetadata,
            (channel, samples, count) -> {
              float divisor = (float) divisors.applyAsDouble(channel);
              for (int i = 0; i < count; i++) {
                samples[i] /= divisor;
              }
            });
    return plainly.withReaders(
        () ->
            BlockReader.binning(
                plainly.reader(),
                (side, ceiling) ->
                    ceiling < Float.POSITIVE_INFINITY
                        ? Optional.empty()
                        : Optional.of(
                            Binning.of(this, side, ceiling)
                                .divided(newMetadata, divisors)
                                .reader())));
  }

  /** What the stored samples mean: divided by the scale factor, and NaN where there is no data. */
  public Cube values() {
    Encoding stored = metadata.encoding();
    if (stored.scaleFactor() == 1 && Double.isNaN(stored.noData())) {
      return this;
    }
    float scale = (float) stored.scaleFactor();
    float noData = (float) stored.noData();
    Cube known =
        Float.isNaN(noData)
            ? this
            : map(
                metadata,
                (channel, samples, count) -> {
                  for (int i = 0; i < count; i++) {
                    if (samples[i] == noData) {
                      samples[i] = Float.NaN;
                    }
                  }
                });
    Encoding decoded = Encoding.FLOAT.withSaturation((float) stored.saturationLevel() / scale);
    return known.divided(metadata.withEncoding(decoded), channel -> scale);
  }

  @Override
  public int numDimensions() {
    return 3;
  }

  @Override
  public long min(int axis) {
    return 0;
  }

  @Override
  public long max(int axis) {
    return (axis == 0 ? width : axis == 1 ? height : channelCount()) - 1L;
  }

  @Override
  public FloatType getType() {
    return new FloatType();
  }

  /**
   * Each caches the tiles that it visits. {@link ImgLib2Cubes#view} shares one cache among many.
   */
  @Override
  public RandomAccess<FloatType> randomAccess() {
    return ImgLib2Cubes.view(this).randomAccess();
  }

  @Override
  public RandomAccess<FloatType> randomAccess(Interval interval) {
    return randomAccess();
  }

  /** Changes the first {@code count} samples of one channel. Called from many threads. */
  @FunctionalInterface
  public interface SampleOperator {
    void apply(int channel, float[] samples, int count);
  }
}
