package org.spectralmargins.io.labels;

import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;

/** Says which class each pixel of an image belongs to. Thread safe. */
public sealed interface Labels permits OutlineLabels, LabelImage {
  /** Opens a RoiSet, a single ROI, GeoJSON or a label image. */
  static Labels open(Path file) {
    return switch (FileNames.extension(file)) {
      case "zip", "roi" -> RoiSetFile.read(file);
      case "geojson", "json" -> GeoJsonFile.read(file);
      default -> LabelImage.of(CubeFiles.open(file));
    };
  }

  /** What messages call these labels. */
  String source();

  List<String> classes();

  /** The image that they were drawn on, where the file says. */
  Optional<Extent> extent();

  /** The smallest rectangle that surely holds every label. */
  Rectangle2D bounds();

  /**
   * The class at the centre of each cell, counted from 1, or 0 where there is none.
   *
   * @param cells a region of a grid whose cells are {@code step} pixels wide
   */
  int[] rasterize(Region cells, double step);

  /** Refuses labels that were evidently drawn on another image. */
  void requireWithin(Cube image);
}
