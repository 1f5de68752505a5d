package org.spectralmargins.spectral;

import java.util.Arrays;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.Shorts;

/**
 * The short way through {@link FlatField}, for sound blocks of three 16-bit files with counts under
 * 2^15. Subtracting as integers leaves two conversions to float in place of three, and those take
 * most of the time.
 */
final class CountDivider {
  private static final int SIGN = Short.MIN_VALUE;

  private final BlockReader rawReader;
  private final BlockReader whiteReader;
  private final BlockReader darkReader;
  private final short leastSignal;
  private final short mostCount;
  private final Scratch signals = new Scratch();
  private short[] raws = {};
  private short[] whites = {};
  private short[] darks = {};
  private short[] faults = {};
  private short[] zeros = {};

  CountDivider(
      BlockReader raw, BlockReader white, BlockReader dark, float floor, float saturation) {
    rawReader = raw;
    whiteReader = white;
    darkReader = dark;
    leastSignal = (short) Math.min(Short.MAX_VALUE, (int) floor + 1);
    mostCount = (short) Math.min(Short.MAX_VALUE, Math.ceil(saturation) - 1);
  }

  /** Fills a plane with transmittance, or returns false if the block needs the careful way. */
  boolean divide(Region region, int band, float[] plane) {
    int count = region.area();
    if (raws.length < count) {
      raws = new short[count];
      whites = new short[count];
      darks = new short[count];
      faults = new short[count];
      zeros = new short[count];
    }
    if (!darkReader.readCounts(region, band, darks)
        || !whiteReader.readCounts(region, band, whites)
        || !rawReader.readCounts(region, band, raws)) {
      return false;
    }
    markDim(whites, darks, leastSignal, faults, count);
    markAbove(whites, mostCount, faults, count);
    markAbove(raws, mostCount, faults, count);
    if (!Arrays.equals(faults, 0, count, zeros, 0, count)) {
      return false;
    }
    float[] signal = signals.plane(count);
    biasedDifference(raws, darks, plane, count);
    biasedDifference(whites, darks, signal, count);
    for (int i = 0; i < count; i++) {
      plane[i] = (plane[i] - Shorts.BIAS) / (signal[i] - Shorts.BIAS);
    }
    return true;
  }

  /** These loops mark a fault by the sign of a 16-bit difference, 16 samples an instruction. */
  private static void markDim(
      short[] whites, short[] darks, short least, short[] faults, int count) {
    for (int i = 0; i < count; i++) {
      faults[i] = (short) (((whites[i] - darks[i] - least) | darks[i]) & SIGN);
    }
  }

  private static void markAbove(short[] samples, short most, short[] faults, int count) {
    for (int i = 0; i < count; i++) {
      faults[i] = (short) (faults[i] | (((most - samples[i]) | samples[i]) & SIGN));
    }
  }

  private static void biasedDifference(short[] samples, short[] darks, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      samples[i] = (short) (samples[i] - darks[i]);
    }
    Shorts.toBiasedFloats(samples, out, count);
  }
}
