package org.spectralmargins.io.labels;

import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;

/** Says which class each pixel of an image belongs to. Thread safe. */
public sealed interface Labels permits OutlineLabels, LabelImage {
  /** Opens a RoiSet, a single ROI, GeoJSON or a label image. */
  static Labels open(Path file) {
    return switch (FileNames.extension(file)) {
      case "zip", "roi" -> RoiSetFile.read(file);
      case "geojson", "json" -> GeoJsonFile.read(file, false);
      default -> LabelImage.of(CubeFiles.open(file));
    };
  }

  /** Opens named lines and areas that stand for edges. */
  static OutlineLabels openEdges(Path file) {
    OutlineLabels edges =
        switch (FileNames.extension(file)) {
          case "zip", "roi" -> RoiSetFile.read(file);
          case "geojson", "json" -> GeoJsonFile.read(file, true);
          default ->
              throw new BadInputException(file + " must be a RoiSet or GeoJSON to hold edges.");
        };
    if (edges.classes().isEmpty() || edges.classes().stream().anyMatch(ClassNames::isAutomatic)) {
      throw new BadInputException(
          file + " must hold lines or areas that are each named after their edge, such as Deep.");
    }
    return edges;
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

  /** The cells of such a grid, which starts at the corner, whose class passes a test. */
  default Mask where(IntPredicate ofLabel, Region cells, double step) {
    boolean[] passes = new boolean[classes().size() + 1];
    IntStream.range(1, passes.length).forEach(label -> passes[label] = ofLabel.test(label));
    return Mask.painted(
        cells.width(),
        cells.height(),
        out -> {
          for (Region strip : cells.tiles(cells.width(), Math.max(1, (1 << 20) / cells.width()))) {
            int[] labels = rasterize(strip, step);
            for (int i = 0; i < labels.length; i++) {
              if (passes[labels[i]]) {
                out.fill(strip.row(i), strip.column(i), strip.column(i) + 1);
              }
            }
          }
        });
  }

  /** Refuses labels that were evidently drawn on another image. */
  void requireWithin(Cube image);
}
