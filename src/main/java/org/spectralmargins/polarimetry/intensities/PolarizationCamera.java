package org.spectralmargins.polarimetry.intensities;

import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.SensorMosaic;
import org.spectralmargins.polarimetry.Wavelengths;

/** A sensor with a polariser in front of each pixel, in a pattern of 2 x 2. */
public final class PolarizationCamera {
  public static final int POLARIZERS = 4;

  /** Where each polariser sees the scene, from the middle of its pattern. */
  private static final List<Shift> PLACES =
      List.of(
          new Shift(0.25, 0.25),
          new Shift(-0.25, 0.25),
          new Shift(0.25, -0.25),
          new Shift(-0.25, -0.25));

  private PolarizationCamera() {}

  /**
   * Every exposure through the first polariser, then through the next, along the pattern's rows.
   */
  public static Cube split(Cube exposures) {
    int count = exposures.channelCount();
    Cube split =
        SensorMosaic.ofEach(exposures, 2, 2)
            .select(
                IntStream.range(0, POLARIZERS * count)
                    .map(k -> k % count * POLARIZERS + k / count)
                    .toArray());
    return split.withMetadata(
        Wavelengths.at(Wavelengths.of(exposures.metadata()), split.metadata()));
  }

  /** Those channels as if all four pixels lay in one place. Else every slope reads as polarized. */
  public static Cube centred(Cube split) {
    int count = split.channelCount() / POLARIZERS;
    return Shift.undo(
        split,
        IntStream.range(0, split.channelCount()).mapToObj(k -> PLACES.get(k / count)).toList());
  }
}
