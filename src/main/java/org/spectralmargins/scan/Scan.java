package org.spectralmargins.scan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Claim;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.io.scan.ScanWriter;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Rig;

/** Scans a slide into a folder, or goes on where an earlier run ended. */
public final class Scan {
  private final Rig rig;
  private final ScanSettings settings;
  private final ScanFolder folder;
  private final ScanReferences references;
  private final Manifest wanted;
  private int newFields;

  /** Checks all that can be checked without moving or writing anything. */
  public Scan(Rig rig, ScanSettings settings, ScanFolder folder) {
    this.rig = rig;
    this.settings = settings;
    this.folder = folder;
    this.references = new ScanReferences(rig, settings, folder);
    this.wanted = settings.plan(rig.camera(), rig.drives().position());
    for (Field field : plan().fields(Field.Status.PENDING)) {
      rig.drives().checkStage(field.xUm(), field.yUm());
      if (settings.focus().isPresent() || FieldFocus.isAway(rig, field)) {
        rig.drives().checkFocus(field.zUm());
      }
    }
    references.check(wanted.camera());
  }

  /** The manifest that the scan starts from. */
  public Manifest plan() {
    if (!folder.exists()) {
      if (!folder.parts().isEmpty()) {
        throw new BadInputException(
            folder.parts().get(0) + " is in the way of a new scan; choose another folder.");
      }
      return wanted;
    }
    Manifest stored = folder.read();
    Optional<String> difference = difference(stored);
    if (difference.isPresent() && stored.isBegun()) {
      throw new BadInputException(
          "%s holds a scan with other settings (%s); repeat those, or choose another folder such as %s."
              .formatted(folder.path(), difference.get(), folder.fresh()));
    }
    folder.requireWhole(stored);
    return difference.isPresent() ? wanted : stored.isBegun() ? stored : restarted(stored);
  }

  /** How many fields {@link #run} has visited. */
  public int newFields() {
    return newFields;
  }

  /**
   * An earlier search for tissue is not trusted, since nothing tells that the slide is the same.
   */
  private Manifest restarted(Manifest stored) {
    List<Field> pending =
        stored.fields().stream().map(f -> f.visited(Field.Status.PENDING, f.zUm(), 0)).toList();
    return wanted.withFields(pending);
  }

  /** Takes every pending field. The listener hears of each, on another thread. */
  public Manifest run(Consumer<Manifest> listener) {
    Claim claim = claim();
    try (claim) {
      Manifest manifest = plan();
      if (!manifest.isBegun()) {
        manifest = begin(manifest);
      }
      listener.accept(manifest);
      try (ScanWriter writer = new ScanWriter(folder, manifest, listener)) {
        takeFields(manifest, writer);
      }
      return folder.read();
    } catch (IOException | UncheckedIOException e) {
      throw folder.unwritable(e);
    }
  }

  /** The plan is stored before the stage moves, since a grid is centred on where it stands. */
  private Manifest begin(Manifest manifest) throws IOException {
    folder.write(manifest);
    FieldFocus.goToPlannedHeight(rig, manifest.fields().get(0));
    references.prepare(manifest.camera());
    Manifest exposed =
        manifest.withExposureMs(rig.exposureMs()).toppingOutAt(rig.camera().saturation());
    if (settings.smallestPieceUm() != null) {
      exposed =
          new TissueSearch(
                  rig, references.glass(exposed).orElseThrow(), exposed, settings.smallestPieceUm())
              .run();
    }
    folder.write(exposed);
    return exposed;
  }

  private void takeFields(Manifest manifest, ScanWriter writer) {
    rig.setExposureMs(manifest.exposureMs());
    references.recall();
    FieldFocus focus = new FieldFocus(rig, settings, references.glass(manifest), manifest);
    if (manifest.isBegun()) {
      new ResumeCheck(rig, settings, folder, manifest, focus).run();
    }
    List<Field> pending = manifest.fields(Field.Status.PENDING);
    int done = (int) manifest.fields().stream().filter(Field::wasVisited).count();
    int count = done + pending.size();
    for (Field planned : pending) {
      rig.report(
          "Scanning field %s of %s".formatted(done + newFields + 1, count),
          (double) (done + newFields) / count);
      newFields++;
      List<Field> next =
          newFields < pending.size() ? List.of(pending.get(newFields)) : manifest.fields();
      Field field = focus.visit(planned);
      focus.learn(field);
      double[] sharpness = {0};
      if (field.hasImage()) {
        Camera camera = manifest.camera();
        rig.capture(
            settings.bands(rig.camera()),
            () -> headFor(next),
            (band, frame) -> {
              if (band == camera.focusBand()) {
                sharpness[0] = Brenner.NORMALIZED.score(frame, camera.width(), camera.bounds());
              }
              writer.topOutAt(rig.camera().saturation());
              writer.write(field, band, frame);
            });
      } else {
        headFor(next);
      }
      writer.finish(field, sharpness[0]);
    }
    if (pending.isEmpty()) {
      headFor(manifest.fields());
    }
    rig.drives().settle();
    rig.rest();
  }

  /** Heads for the middle of some fields: the next one or, after the last, all of them. */
  private void headFor(List<Field> next) {
    rig.drives()
        .startStage(
            Position.round(next.stream().mapToDouble(Field::xUm).average().orElseThrow()),
            Position.round(next.stream().mapToDouble(Field::yUm).average().orElseThrow()));
  }

  private Optional<String> difference(Manifest stored) {
    return wanted.settings().entrySet().stream()
        .filter(entry -> !entry.getValue().equals(stored.settings().get(entry.getKey())))
        .map(
            e ->
                "%s: %s, not %s"
                    .formatted(e.getKey(), stored.settings().get(e.getKey()), e.getValue()))
        .findFirst()
        .or(
            () ->
                Optional.of("another camera, pixel size or set of bands")
                    .filter(
                        text ->
                            !stored
                                .camera()
                                .withCeiling(null)
                                .equals(wanted.camera().withCeiling(null))));
  }

  private Claim claim() {
    try {
      if (!Files.isDirectory(folder.path())) {
        Files.createDirectories(folder.path());
      }
      return Claim.on(folder.path())
          .orElseThrow(
              () -> new BadInputException(folder.path() + " is being written by another scan."));
    } catch (IOException e) {
      throw folder.unwritable(e);
    }
  }
}
