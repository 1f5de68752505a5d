package org.spectralmargins.io.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spectralmargins.io.FileNames;

/**
 * What Fiji's Grid/Collection Stitching needs. It opens tiles through Bio-Formats, which does not
 * read ENVI, so each field's binary gets a second header in the NRRD format.
 */
final class Stitching {
  private Stitching() {}

  /** The bands go along the time axis, which keeps the stitching two-dimensional. */
  static void writeHeader(ScanFolder folder, Camera camera, Field field) throws IOException {
    Files.writeString(
        header(folder, field),
        """
        NRRD0004
        type: uint16
        dimension: 4
        sizes: %s %s 1 %s
        endian: little
        encoding: raw
        data file: %s
        """
            .formatted(
                camera.width(),
                camera.height(),
                camera.bands(),
                FileNames.name(folder.files(field).binary())));
  }

  static void writeTiles(ScanFolder folder, Manifest manifest) throws IOException {
    StringBuilder text = new StringBuilder("dim = 2\n");
    for (Field field : manifest.fields()) {
      if (field.hasImage()) {
        text.append(
            "fields/%s; ; (%s.0, %s.0)\n"
                .formatted(FileNames.name(header(folder, field)), field.leftPx(), field.topPx()));
      }
    }
    Files.writeString(folder.tileConfiguration(), text);
  }

  private static Path header(ScanFolder folder, Field field) {
    return folder.fields().resolve(FileNames.stem(folder.files(field).header()) + ".nhdr");
  }
}
