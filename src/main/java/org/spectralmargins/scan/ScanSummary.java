package org.spectralmargins.scan;

import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.ScanFolder;

/**
 * A scan in figures and sentences.
 *
 * @param newFields how many fields this run visited
 */
public record ScanSummary(ScanFolder folder, Manifest manifest, int newFields) {
  public Table table() {
    Extent extent = manifest.extent();
    return Table.row()
        .with("fields", manifest.fields().size())
        .with("taken", manifest.fields(Field.Status.TAKEN).size())
        .with("blank", manifest.fields(Field.Status.BLANK).size())
        .with("out_of_focus", manifest.fields(Field.Status.OUT_OF_FOCUS).size())
        .with(
            "focus_exposures_per_field",
            manifest.fields().stream()
                .filter(Field::hasImage)
                .mapToInt(Field::focusExposures)
                .average()
                .orElse(0))
        .with("exposure_ms", manifest.exposureMs())
        .with("saturated", saturated())
        .with("width", extent.width())
        .with("height", extent.height())
        .with("bands", manifest.camera().bands())
        .with("new_fields", newFields)
        .with("simulated", manifest.camera().simulated())
        .table();
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!manifest.isBegun()) {
      notes.add("The search found no tissue in this area.");
    } else if (newFields == 0) {
      notes.add(
          "Nothing new was taken: %s holds a finished scan of this slide, and these are its results. To scan again, use a fresh folder such as %s."
              .formatted(folder.path(), folder.fresh()));
    }
    int unfocused = manifest.fields(Field.Status.OUT_OF_FOCUS).size();
    if (unfocused > 0) {
      notes.add(
          "No focus was found in %s of the fields. Their images are kept, but count as not assessed."
              .formatted(unfocused));
    }
    if (saturated() > 0) {
      notes.add(saturated() + " samples of the scan are saturated.");
    }
    return notes;
  }

  private long saturated() {
    return manifest.fields().stream().mapToLong(Field::saturated).sum();
  }
}
