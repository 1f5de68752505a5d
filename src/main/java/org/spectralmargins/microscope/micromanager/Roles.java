package org.spectralmargins.microscope.micromanager;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.WavelengthList;

/** What the user says of the devices when connecting. Null keeps what the profile has. */
public record Roles(
    @Nullable String camera,
    @Nullable String stage,
    @Nullable String focus,
    @Nullable String shutter,
    @Nullable String bands,
    @Nullable String wavelengths,
    @Nullable String generator,
    @Nullable String analyzer,
    @Nullable String standards,
    @Nullable Double settleMs,
    @Nullable Double pixelSizeUm,
    @Nullable Double rotationDeg,
    @Nullable Boolean mirrored,
    @Nullable Integer saturation) {
  private static final double USUAL_SETTLE_MS = 50;

  /** The hardware with these roles, and with every default of the configuration spelt out. */
  public Hardware assign(Hardware before, Path install, Core core) {
    boolean fromCamera = bands != null && bands.matches("(?i)channels|sequence");
    Selector tuner = fromCamera ? null : selector(bands, before.bands(), core);
    List<Double> nm =
        wavelengths == null
            ? before.wavelengthsNm()
            : Arrays.stream(WavelengthList.parse(wavelengths, file -> {}).listed())
                .boxed()
                .toList();
    if (tuner != null && (bands != null || wavelengths != null)) {
      nm = wavelengths == null ? tuner.statedWavelengthsNm() : nm;
      tuner = tuner.forWavelengths(nm);
    }
    return new Hardware(
        install.toAbsolutePath().normalize().toString(),
        before.configuration(),
        first(camera, before.camera(), core.getCameraDevice()),
        first(stage, before.stage(), core.getXYStageDevice()),
        first(focus, before.focus(), core.getFocusDevice()),
        first(shutter, before.shutter(), core.getShutterDevice()),
        nm,
        bands == null ? before.sequence() : bands.equalsIgnoreCase("sequence"),
        tuner,
        selector(generator, before.generator(), core),
        selector(analyzer, before.analyzer(), core),
        selector(standards, before.standards(), core),
        optics(before, core),
        saturation == null ? before.saturation() : saturation);
  }

  /** Left to the configuration unless the user says otherwise, so that it follows the objective. */
  private Hardware.@Nullable Geometry optics(Hardware before, Core core) {
    if (pixelSizeUm == null && rotationDeg == null && mirrored == null) {
      return before.optics();
    }
    if (camera != null) {
      // The configuration's geometry is read from this camera.
      Vectors.requireAmong(camera, core.getLoadedDevices(), "camera");
      core.setCameraDevice(camera);
    }
    Hardware.Geometry known =
        Objects.requireNonNullElseGet(before.optics(), () -> Hardware.Geometry.of(core));
    if (pixelSizeUm == null && Double.isNaN(known.pixelSizeUm())) {
      throw new BadInputException(
          before.configuration() + " has no pixel size; give \"pixel_size\" too.");
    }
    return new Hardware.Geometry(
        Objects.requireNonNullElse(pixelSizeUm, known.pixelSizeUm()),
        Objects.requireNonNullElse(rotationDeg, known.rotationDeg()),
        Objects.requireNonNullElse(mirrored, known.mirrored()));
  }

  private @Nullable Selector selector(@Nullable String text, @Nullable Selector before, Core core) {
    Selector selector = text == null ? before : Selector.parse(text, USUAL_SETTLE_MS, core);
    return selector == null || settleMs == null ? selector : selector.withSettleMs(settleMs);
  }

  private static String first(@Nullable String given, @Nullable String saved, String standard) {
    return given != null ? given : Objects.requireNonNullElse(saved, standard);
  }
}
