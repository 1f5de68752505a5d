package org.spectralmargins.spectral;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Binning;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.image.Workers;

/**
 * Transmittance from raw counts: (raw - dark) / (white - dark), without clipping.
 *
 * <p>A sample is NaN where it cannot be known: the raw or white sample is saturated or missing, or
 * white is not clearly above dark. Those samples are counted as they are read.
 */
public final class FlatField {
  /** White is clearly above dark beyond this share of the brightest band's difference. */
  private static final double LEAST_SIGNAL = 1e-3;

  /** The same in counts, for cameras with few of them. */
  private static final double LEAST_COUNTS = 2;

  private static final double MOST_RAW_OVER_WHITE = 5;
  private static final int SAMPLED_RUNS = 5;

  private final Cube raw;
  private final Cube white;
  private final Cube dark;
  private final float saturation;
  private final float floor;
  private final boolean hasDark;
  private final int whiteLines;
  private final LongAdder saturated = new LongAdder();
  private final LongAdder invalid = new LongAdder();

  /** For each band, the rows in which a fault has been met. */
  private final Map<Integer, BitSet> faultyRows = new HashMap<>();

  /** Calibrates with the saturation level of the raw cube's {@link Encoding}. */
  public FlatField(Cube raw, Cube white, @Nullable Cube dark) {
    raw.metadata()
        .quantity()
        .ifPresent(
            what -> {
              throw new BadInputException(
                  "%s holds %s, which needs no references.".formatted(raw.name(), what));
            });
    Encoding encoding = raw.metadata().encoding();
    this.raw = raw.values();
    // One camera took both, so where only the reference states its limit, that holds.
    boolean onlyWhiteStates =
        Double.isNaN(encoding.saturation())
            && !Double.isNaN(white.metadata().encoding().saturation());
    this.saturation =
        (float)
            (onlyWhiteStates ? white.values() : this.raw).metadata().encoding().saturationLevel();
    this.white = Reference.fit(white, raw, saturation);
    this.dark =
        dark == null
            ? Cube.constant(raw.width(), raw.height(), raw.metadata(), 0)
            : Reference.fit(dark, raw, saturation);
    boolean holdsFractions = !encoding.type().isInteger() || encoding.scaleFactor() != 1;
    if (holdsFractions && !Levels.areCounts(raw) && Levels.areCounts(white)) {
      throw new BadInputException(
          "%s is calibrated already, while the reference %s holds counts; leave the references out."
              .formatted(raw.name(), white.name()));
    }
    SparseSample darks = new SparseSample(this.dark, SAMPLED_RUNS);
    double signal = signalOf(this.white, darks);
    double leastCounts = encoding.type().isInteger() ? LEAST_COUNTS / encoding.scaleFactor() : 0;
    if (!(signal > leastCounts)) {
      throw new BadInputException(
          "The white reference %s is no brighter than the dark one; are the two swapped?"
              .formatted(white.name()));
    }
    this.floor = (float) Math.max(LEAST_SIGNAL * signal, leastCounts);
    if (signalOf(this.raw, darks) > MOST_RAW_OVER_WHITE * signal) {
      throw new BadInputException(
          "%s is many times brighter than the white reference %s, which cannot be blank glass at the same exposure."
              .formatted(raw.name(), white.name()));
    }
    this.hasDark = dark != null;
    this.whiteLines = white.height() != raw.height() && white.height() > 1 ? white.height() : 0;
  }

  /** The lazy calibrated cube. */
  public Cube transmittance() {
    Metadata metadata = raw.metadata().withEncoding(Encoding.FLOAT);
    Map<String, String> properties = new LinkedHashMap<>(metadata.properties());
    properties.keySet().removeIf(key -> key.matches("bit ?depth|bits per pixel|description"));
    List<Channel> channels = new ArrayList<>(metadata.channels());
    for (int band = 0; band < channels.size(); band++) {
      if (!isUsable(white, band) || !isUsable(dark, band)) {
        channels.set(band, channels.get(band).withUsable(false));
      }
    }
    return new Cube(
        raw.width(),
        raw.height(),
        metadata.withProperties(properties).withChannels(channels),
        Cube.Access.of(List.of(raw, white, dark)),
        () -> new Divider(raw, white, dark, 1));
  }

  /** The samples read so far whose raw or white value was saturated. */
  public long saturatedSamples() {
    return saturated.sum();
  }

  /** The other samples read so far that came out as NaN. */
  public long invalidSamples() {
    return invalid.sum();
  }

  /**
   * Counts afresh in the rows where faults were met, since readers may bin samples or visit them
   * twice.
   */
  public void recount(Progress progress) {
    saturated.reset();
    invalid.reset();
    List<Map.Entry<Integer, BitSet>> bands =
        faultyRows.entrySet().stream()
            .map(band -> Map.entry(band.getKey(), band.getValue().get(0, raw.height())))
            .toList();
    Workers.forEach(
        bands.size(),
        progress.task("Counting faults"),
        () -> {
          BlockReader reader = new Divider(raw, white, dark, 1);
          float[][] row = new float[1][raw.width()];
          return job ->
              bands.get(job).getValue().stream()
                  .forEach(
                      y ->
                          reader.read(
                              new Region(0, y, raw.width(), 1), bands.get(job).getKey(), row));
        });
  }

  /** What was assumed of the references, and a sentence for each kind of fault met so far. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!hasDark) {
      notes.add("No dark reference was given, so the dark level is taken as 0.");
    }
    if (whiteLines > 0) {
      notes.add(
          "The %s lines of the white reference were averaged, as for a push-broom camera."
              .formatted(whiteLines));
    }
    if (saturatedSamples() > 0) {
      notes.add(
          "%s samples of %s or its white reference are saturated, and count as missing."
              .formatted(saturatedSamples(), raw.name()));
    }
    if (invalidSamples() > 0) {
      notes.add(
          "%s samples of %s are invalid: they have no data, or white is not clearly above dark there."
              .formatted(invalidSamples(), raw.name()));
    }
    return notes;
  }

  private synchronized void noteFaults(int band, Region pixels) {
    faultyRows.computeIfAbsent(band, absent -> new BitSet()).set(pixels.y(), pixels.bottom());
  }

  private static boolean isUsable(Cube cube, int band) {
    return cube.metadata().channels().get(band).usable();
  }

  /** How far a cube typically lies above the dark one, in its brightest band. */
  private double signalOf(Cube cube, SparseSample darks) {
    SparseSample lights = new SparseSample(cube, SAMPLED_RUNS);
    return IntStream.range(0, raw.channelCount())
        .mapToDouble(band -> lights.quantile(band, 0.75) - darks.quantile(band, 0.75))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  /** Works band by band, so that the references stay in the processor's nearest cache. */
  private final class Divider implements BlockReader {
    private final int binning;
    private final BlockReader rawReader;
    private final BlockReader whiteReader;
    private final BlockReader darkReader;
    private final Scratch whites = new Scratch();
    private final Scratch darks = new Scratch();
    private final Scratch faults = new Scratch();
    private final Scratch zeros = new Scratch();

    Divider(Cube counts, Cube whiteCounts, Cube darkCounts, int binning) {
      this.binning = binning;
      rawReader = counts.reader();
      whiteReader = whiteCounts.reader();
      darkReader = darkCounts.reader();
    }

    /**
     * The counts are binned first, which leaves far fewer to divide. Each square then counts as one
     * sample.
     */
    @Override
    public Optional<BlockReader> binned(int side, float ceiling) {
      return ceiling < Float.POSITIVE_INFINITY
          ? Optional.empty()
          : Optional.of(
              new Divider(
                  Binning.of(raw, side, saturation),
                  Binning.of(white, side, saturation),
                  Binning.of(dark, side, ceiling),
                  side));
    }

    @Override
    public void read(Region region, int first, float[][] planes) {
      int count = region.area();
      float[][] whitePlane = whites.planes(1, count);
      float[][] darkPlane = darks.planes(1, count);
      float[] fault = faults.plane(count);
      for (int i = 0; i < planes.length; i++) {

        rawReader.read(region, first + i, new float[][] {planes[i]});
        whiteReader.read(region, first + i, whitePlane);
        darkReader.read(region, first + i, darkPlane);
        findFaults(planes[i], whitePlane[0], darkPlane[0], fault, count);
        // Nearly every block is sound, and the library compares arrays with vector instructions.
        if (!Arrays.equals(fault, 0, count, zeros.plane(count), 0, count)) {
          blankFaults(planes[i], whitePlane[0], darkPlane[0], count);
          noteFaults(first + i, region.scaled(binning));
        }
        divide(planes[i], whitePlane[0], darkPlane[0], count);
      }
    }

    /**
     * Zero where a sample is sound. |x| - x is zero just where x is not negative, and unlike a
     * comparison it vectorises. With all three tests in one loop, it does so only in some runs.
     */
    private void findFaults(
        float[] samples, float[] white, float[] dark, float[] fault, int count) {
      float lowest = Math.nextUp(floor);
      for (int i = 0; i < count; i++) {
        float signal = white[i] - dark[i] - lowest;
        fault[i] = Math.abs(signal) - signal;
      }
      float highest = Math.nextDown(Math.min(saturation, 1e30f));
      addExcess(samples, highest, fault, count);
      addExcess(white, highest, fault, count);
    }

    private static void addExcess(float[] samples, float highest, float[] fault, int count) {
      for (int i = 0; i < count; i++) {
        float room = highest - samples[i];
        fault[i] += Math.abs(room) - room;
      }
    }

    private void blankFaults(float[] samples, float[] white, float[] dark, int count) {
      int saturatedHere = 0;
      int invalidHere = 0;
      for (int i = 0; i < count; i++) {
        if (samples[i] >= saturation || white[i] >= saturation) {
          samples[i] = Float.NaN;
          saturatedHere++;
        } else if (!(white[i] - dark[i] > floor) || Float.isNaN(samples[i])) {
          samples[i] = Float.NaN;
          invalidHere++;
        }
      }
      saturated.add(saturatedHere);
      invalid.add(invalidHere);
    }

    private static void divide(float[] samples, float[] white, float[] dark, int count) {
      for (int i = 0; i < count; i++) {
        samples[i] = (samples[i] - dark[i]) / (white[i] - dark[i]);
      }
    }
  }
}
