package org.spectralmargins.learn.pixels.method;

/**
 * One feature of a sample in ascending order.
 *
 * @param pixels the place in the sample of each value's pixel
 */
record SortedFeature(float[] values, int[] pixels) {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  /** A radix sort, which is several times as fast as one that compares. It reuses the array. */
  static SortedFeature of(float[] column) {
    long[] entries = new long[column.length];
    for (int i = 0; i < entries.length; i++) {
      int bits = Float.floatToRawIntBits(column[i]);
      int ascending = bits ^ ((bits >> 31) | Integer.MIN_VALUE);
      entries[i] = ((long) ascending << 32) | i;
    }
    long[] spare = new long[entries.length];
    sortByDigit(entries, 32, spare);
    sortByDigit(spare, 32 + DIGIT_BITS, entries);
    sortByDigit(entries, 32 + 2 * DIGIT_BITS, spare);
    int[] pixels = new int[column.length];
    for (int i = 0; i < pixels.length; i++) {
      int ascending = (int) (spare[i] >> 32);
      column[i] = Float.intBitsToFloat(ascending ^ ((~ascending >> 31) | Integer.MIN_VALUE));
      pixels[i] = (int) spare[i];
    }
    return new SortedFeature(column, pixels);
  }

  private static void sortByDigit(long[] entries, int shift, long[] sorted) {
    int[] starts = new int[DIGITS + 1];
    for (long entry : entries) {
      starts[((int) (entry >>> shift) & (DIGITS - 1)) + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      starts[digit + 1] += starts[digit];
    }
    for (long entry : entries) {
      sorted[starts[(int) (entry >>> shift) & (DIGITS - 1)]++] = entry;
    }
  }
}
