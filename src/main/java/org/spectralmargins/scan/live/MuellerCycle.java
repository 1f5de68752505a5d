package org.spectralmargins.scan.live;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Region;
import org.spectralmargins.microscope.Histogram;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.acquire.Exposures;
import org.spectralmargins.microscope.acquire.MuellerFrames;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * Cycles through a polarimeter's 16 states, and renews the maps as often as they can be computed.
 */
final class MuellerCycle {
  private static final int STATES = Elements.INTENSITIES.size();

  private final Rig rig;
  private final Polarimeter polarimeter;
  private final double retardanceMaxDeg;
  private final Background<List<LiveMap>> maps;
  private final short[][] frames = new short[STATES][];
  private long taken;
  private int firstState;
  private int brightestState;
  private @Nullable Cube dark;
  private int darkBand;
  private double darkMs = Double.NaN;

  MuellerCycle(
      Rig rig, Polarimeter polarimeter, double retardanceMaxDeg, Background<List<LiveMap>> maps) {
    rig.require(Microscope.Part.GENERATOR);
    rig.require(Microscope.Part.ANALYZER);
    this.rig = rig;
    this.polarimeter = polarimeter;
    this.retardanceMaxDeg = retardanceMaxDeg;
    this.maps = maps;
  }

  /** Frames of two different fields would give a wrong matrix. */
  void restart() {
    taken = 0;
    firstState = brightestState;
    maps.clear();
  }

  /** The state that saturates first, as far as is known. */
  void selectBrightest() {
    MuellerFrames.selectState(rig, brightestState);
  }

  /** Takes the next state. It returns the frames of the brightest alone, so that none flicker. */
  Optional<short[]> advance(int band, double exposureMs, Region shown, int mapWidthPx) {
    if (rig.has(Microscope.Part.STANDARDS)) {
      rig.select(Microscope.Part.STANDARDS, 0);
    }
    if (band != darkBand || exposureMs != darkMs) {
      dark = takeDark(band);
      darkBand = band;
      darkMs = exposureMs;
    }
    int state = (int) ((firstState + taken) % STATES);
    MuellerFrames.selectState(rig, state);
    frames[state] = rig.frame(band);
    long exposedAtNs = System.nanoTime();
    // Maps that waited for their turn would be stale before they were begun.
    if (++taken >= STATES && !maps.isBusy()) {
      Cube mueller =
          polarimeter.mueller(
              band, MuellerFrames.intensities(rig, band, "live", List.of(frames)), dark);
      Cube seen = Overview.of(mueller.crop(shown), Math.max(1, shown.width() / mapWidthPx));
      maps.submit(() -> LiveMap.of(seen, retardanceMaxDeg, exposedAtNs));
    }
    if (taken == STATES) {
      List<Integer> tops =
          Stream.of(frames).map(frame -> new Histogram(frame).highestBut(0.01)).toList();
      brightestState = tops.indexOf(Collections.max(tops));
    }
    return Optional.of(frames[state]).filter(frame -> state == brightestState);
  }

  /** The Mueller image of every band, for a model. */
  Cube takeAllBands() {
    List<Cube> sets = Wavelengths.split(new MuellerFrames(rig, 1).specimen(), STATES);
    List<Cube> matrices = new ArrayList<>();
    for (int band = 0; band < sets.size(); band++) {
      matrices.add(polarimeter.mueller(band, sets.get(band), takeDark(band)));
    }
    return Wavelengths.join(matrices);
  }

  private @Nullable Cube takeDark(int band) {
    return rig.has(Microscope.Part.SHUTTER)
        ? Exposures.cube(
            rig,
            rig.camera().withOnly(band).metadata("dark"),
            List.<short[]>of(rig.inDark(() -> rig.frame(band))))
        : null;
  }
}
