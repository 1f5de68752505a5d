package org.spectralmargins.io;

import java.io.File;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Binning;
import org.spectralmargins.image.Cube;
import org.spectralmargins.spectral.FlatField;

/**
 * The references that were opened last. A series of fields with the same ones has them binned once.
 */
public final class ReferenceFiles {
  private static final int MOST_KEPT = 2;
  private static final Map<List<?>, SoftReference<Cube>> KEPT = new LinkedHashMap<>(4, 0.75f, true);

  private ReferenceFiles() {}

  /** Opens a file again if any part of it has changed. */
  public static synchronized Cube open(Path file, Reading reading) {
    List<?> key =
        List.of(
            file, reading, CubeFiles.parts(file.toAbsolutePath()).stream().map(Stamp::of).toList());
    Cube cube =
        Optional.ofNullable(KEPT.get(key))
            .map(SoftReference::get)
            .orElseGet(() -> Binning.remembering(reading.openReference(file)));
    KEPT.put(key, new SoftReference<>(cube));
    if (KEPT.size() > MOST_KEPT) {
      KEPT.remove(KEPT.keySet().iterator().next());
    }
    return cube;
  }

  /** The calibration of an image by the references in some files. */
  public static FlatField flatField(Cube stored, File white, @Nullable File dark, Reading reading) {
    return new FlatField(
        stored, open(white.toPath(), reading), dark == null ? null : open(dark.toPath(), reading));
  }
}
