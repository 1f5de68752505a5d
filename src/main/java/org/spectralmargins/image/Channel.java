package org.spectralmargins.image;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One band of a cube, or one named map.
 *
 * @param wavelengthNm NaN where unknown
 * @param usable false for a band that the file flags as bad, which no analysis reads
 */
public record Channel(String name, double wavelengthNm, boolean usable) {
  public static Channel named(String name) {
    return new Channel(name, Double.NaN, true);
  }

  public static Channel at(double wavelengthNm) {
    return new Channel(Numbers.format(wavelengthNm) + " nm", wavelengthNm, true);
  }

  /** A channel of which only the place, counted from 0, is known. */
  public static Channel numbered(int index) {
    return named("Band " + (index + 1));
  }

  /** So many channels, each {@link #numbered}. */
  public static List<Channel> allNumbered(int count) {
    return IntStream.range(0, count).mapToObj(Channel::numbered).toList();
  }

  public Channel withUsable(boolean isUsable) {
    return new Channel(name, wavelengthNm, isUsable);
  }
}
