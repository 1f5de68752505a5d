package org.spectralmargins.microscope.acquire;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.spectralmargins.microscope.Habits;
import org.spectralmargins.microscope.Histogram;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;

/** Finds the count at which a camera tops out, which may be far below its stated depth. */
final class Ceiling {
  private static final double FACTOR = 4;
  private static final double LONGEST_MS = 4000;
  private static final double SHORTEST_MS = 0.02;
  private static final double LEAST_RISE = 1.03;

  /** Where the wells fill before the converter clips, each pixel has a ceiling of its own. */
  private static final double SHALLOWEST_WELLS = 0.01;

  private static final double WELL_MARGIN = 0.99;

  private Ceiling() {}

  /** Lengthens the exposure until the counts stop rising, and then puts it back. */
  static void measure(Rig rig, int band) {
    if (rig.knowsCeiling()) {
      return;
    }
    rig.report("Finding the camera's ceiling", 0);
    double startMs = rig.exposureMs();
    try {
      find(rig, band, startMs).ifPresent(rig.habits()::setCeiling);
    } finally {
      rig.setExposureMs(startMs);
    }
  }

  private static OptionalInt find(Rig rig, int band, double startMs) {
    int fullDepth = rig.camera().fullDepth();
    short[] last = new short[0];
    int lastTop = 0;
    for (double ms = Math.max(SHORTEST_MS, startMs); ms <= LONGEST_MS; ms *= FACTOR) {
      short[] frame = expose(rig, band, ms);
      int top = new Histogram(frame).brightest();
      if (top >= fullDepth) {
        return OptionalInt.of(fullDepth);
      }
      if (top >= Habits.LEAST_CEILING && top < LEAST_RISE * lastTop && isLight(rig, band, top)) {
        return OptionalInt.of(plateau(last, frame, top));
      }
      last = frame;
      lastTop = top;
    }
    return OptionalInt.empty();
  }

  /** The dark level does not rise with the exposure either. */
  private static boolean isLight(Rig rig, int band, int top) {
    short[] dim =
        rig.has(Microscope.Part.SHUTTER)
            ? rig.inDark(() -> rig.frame(band))
            : expose(rig, band, SHORTEST_MS);
    return new Histogram(dim).highestBut(0.5) < top / 2;
  }

  /** The count of the pixels that were nearly full even at the shorter exposure. */
  private static int plateau(short[] shorter, short[] longer, int top) {
    int[] full =
        IntStream.range(0, longer.length)
            .filter(i -> (shorter[i] & 0xffff) > 0.75 * top)
            .map(i -> longer[i] & 0xffff)
            .sorted()
            .toArray();
    int lowest = full.length == 0 ? top : full[(int) (SHALLOWEST_WELLS * full.length)];
    return lowest == top ? top : (int) (WELL_MARGIN * lowest);
  }

  private static short[] expose(Rig rig, int band, double milliseconds) {
    rig.setExposureMs(milliseconds);
    return rig.frame(band);
  }
}
