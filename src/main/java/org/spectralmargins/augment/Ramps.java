package org.spectralmargins.augment;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A ramp for each band. */
record Ramps(List<Ramp> byBand) implements Step {
  static Ramps of(int bands, IntFunction<Ramp> ramp) {
    return new Ramps(IntStream.range(0, bands).mapToObj(ramp).toList());
  }

  Ramps then(Ramps next) {
    return of(byBand.size(), band -> byBand.get(band).then(next.byBand.get(band)));
  }

  @Override
  public void apply(int band, float[] plane, int width, int height) {
    if (!byBand.get(band).equals(Ramp.UNCHANGED)) {
      byBand.get(band).apply(plane, width * height);
    }
  }
}
