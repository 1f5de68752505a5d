package org.spectralmargins.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Travel;

/**
 * What the user asks of a scan.
 *
 * @param focus none to take each field at its planned height
 * @param quick whether to take only the focus band
 * @param smallestPieceUm the width of the smallest piece that a search for tissue must find; null
 *     to visit every field
 * @param exposureMs null for that of the references
 * @param specimen what tells one simulated slide from another
 */
public record ScanSettings(
    Layout layout,
    double overlap,
    Optional<FocusSearch.Settings> focus,
    boolean skipBlank,
    boolean quick,
    @Nullable Double smallestPieceUm,
    Calibration calibration,
    @Nullable Double exposureMs,
    String specimen) {
  public static final double DEFAULT_OVERLAP = 0.1;

  /** Where the references come from. */
  public sealed interface Calibration {
    /** The scan takes its own, at a place of blank glass or else at the profile's. */
    record Own(Travel.@Nullable Place blank) implements Calibration {}

    record Given(Cube white, Cube dark) implements Calibration {}

    /** The mosaic holds counts, and no field counts as blank. */
    record None() implements Calibration {}
  }

  public ScanSettings {
    if (smallestPieceUm != null
        && (calibration instanceof Calibration.None || layout instanceof Layout.Listed)) {
      throw new BadInputException(
          "\"find_tissue\" needs references to tell glass by, and an area rather than a position"
              + " list.");
    }
  }

  /** With autofocus and references of its own, skipping blank fields. */
  public static ScanSettings standard(Layout layout, String specimen) {
    return new ScanSettings(
        layout,
        DEFAULT_OVERLAP,
        Optional.of(FocusSearch.Settings.DEFAULT),
        /* skipBlank= */ true,
        /* quick= */ false,
        null,
        new Calibration.Own(null),
        null,
        specimen);
  }

  /** The manifest of a new scan. Its exposure is set once the references are taken. */
  Manifest plan(Camera device, Position here) {
    Camera camera = quick ? device.withOnly(device.focusBand()) : device;
    if (Double.isNaN(camera.pixelSizeUm())) {
      throw new BadInputException("A scan needs the pixel size; give it to Connect Microscope.");
    }
    boolean calibrated = !(calibration instanceof Calibration.None);
    Map<String, String> entries = new HashMap<>();
    entries.put(
        "fields",
        layout.describe(camera, overlap)
            + (smallestPieceUm == null
                ? ""
                : ", near pieces from " + Numbers.format(smallestPieceUm) + " um"));
    entries.put("overlap", Numbers.format(overlap));
    entries.put(
        "focus",
        focus
            .map(
                f ->
                    "over %s um in steps of %s"
                        .formatted(Numbers.format(f.rangeUm()), Numbers.format(f.stepUm())))
            .orElse("off"));
    entries.put("skip_blank", String.valueOf(skipBlank));
    entries.put("quick", String.valueOf(quick));
    entries.put(
        "references",
        calibration instanceof Calibration.Given given
            ? given.white().name() + " and " + given.dark().name()
            : calibrated ? "its own" : "none");
    entries.put("exposure", exposureMs == null ? "automatic" : Numbers.format(exposureMs) + " ms");
    entries.put("specimen", specimen);
    return new Manifest(
        entries, camera, overlap, calibrated, 0, layout.plan(camera, overlap, here));
  }

  /** The device's bands that the scan takes. */
  int[] bands(Camera device) {
    return quick ? new int[] {device.focusBand()} : IntStream.range(0, device.bands()).toArray();
  }
}
