package org.spectralmargins.scan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.microscope.acquire.ReferenceFrames;
import org.spectralmargins.spectral.FlatField;

/** Puts a scan's references into its folder, and reads them back. */
record ScanReferences(Rig rig, ScanSettings settings, ScanFolder folder) {
  /** Refuses what cannot work, before anything moves or is written. */
  void check(Camera camera) {
    if (settings.calibration() instanceof ScanSettings.Calibration.Given given) {
      for (Cube reference : List.of(given.white(), given.dark())) {
        if (!reference.bounds().equals(camera.bounds())
            || reference.channelCount() != rig.camera().bands()
            || !reference.metadata().encoding().type().isInteger()) {
          throw new BadInputException(
              "The reference %s is not a whole field of this camera's counts; take it with Acquire References."
                  .formatted(reference.name()));
        }
      }
      Metadata field = rig.camera().metadata("the scan").withExposureMs(exposureMs());
      var unused =
          new FlatField(
              Cube.constant(camera.width(), camera.height(), field, 0),
              given.white(),
              given.dark());
    } else if (settings.calibration() instanceof ScanSettings.Calibration.Own own) {
      Travel.Place blank = blank(own);
      rig.drives().checkStage(blank.xUm(), blank.yUm());
    }
  }

  /** Writes the references, and leaves the camera at their exposure. */
  void prepare(Camera camera) throws IOException {
    int[] bands = settings.bands(rig.camera());
    if (settings.calibration() instanceof ScanSettings.Calibration.Own own) {
      rig.drives().startStage(blank(own).xUm(), blank(own).yUm());
      ReferenceFrames frames =
          new ReferenceFrames(rig, camera, bands, ReferenceFrames.DEFAULT_REPEATS);
      write(frames.white(settings.exposureMs()), folder.white());
      write(frames.dark(), folder.dark());
      ReferenceFrames.requireDarker(CubeFiles.open(folder.dark()), CubeFiles.open(folder.white()));
      return;
    }
    rig.setExposureMs(exposureMs());
    if (settings.calibration() instanceof ScanSettings.Calibration.Given given) {
      write(given.white().select(bands), folder.white());
      write(given.dark().select(bands), folder.dark());
      recall();
    }
  }

  /** Has the rig heed what the folder's white says of the devices, if there is one. */
  void recall() {
    if (!(settings.calibration() instanceof ScanSettings.Calibration.None)) {
      ReferenceFrames.recall(CubeFiles.open(folder.white()).metadata(), rig);
    }
  }

  Optional<Glass> glass(Manifest manifest) {
    int band = manifest.camera().focusBand();
    return manifest.calibrated()
        ? Optional.of(
            new Glass(
                manifest.camera().bounds(),
                frame(folder.white(), band),
                frame(folder.dark(), band)))
        : Optional.empty();
  }

  /** One band of a file of counts, as the camera gave it. */
  static short[] frame(Path file, int band) {
    Cube cube = CubeFiles.open(file);
    float[] counts = cube.select(band).read(cube.bounds())[0];
    short[] frame = new short[counts.length];
    for (int i = 0; i < frame.length; i++) {
      frame[i] = (short) counts[i];
    }
    return frame;
  }

  private double exposureMs() {
    double stated =
        settings.calibration() instanceof ScanSettings.Calibration.Given given
            ? given.white().metadata().exposureMs()
            : Double.NaN;
    return Objects.requireNonNullElse(
        settings.exposureMs(), Double.isNaN(stated) ? rig.exposureMs() : stated);
  }

  private Travel.Place blank(ScanSettings.Calibration.Own own) {
    Travel.Place blank = own.blank() != null ? own.blank() : rig.drives().travel().blank();
    if (blank == null || !rig.has(Microscope.Part.SHUTTER)) {
      throw new BadInputException(
          "A scan needs \"white\" and \"dark\" from Acquire References, unless the profile has a"
              + " shutter and a place of blank glass.");
    }
    return blank;
  }

  private static void write(Cube reference, Path header) throws IOException {
    Files.createDirectories(requireNonNull(header.getParent()));
    for (Path old : CubeFiles.parts(header)) {
      Files.deleteIfExists(old);
    }
    CubeFiles.write(reference, header, Progress.NONE);
    for (Path part : CubeFiles.parts(header)) {
      ScanFolder.force(part);
    }
  }
}
