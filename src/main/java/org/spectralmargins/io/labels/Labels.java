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
import org.spectralmargins.io.Hints;

/** Says which class each pixel of an image belongs to. Thread safe. */
public sealed interface Labels permits OutlineLabels, LabelImage {
  /** Opens a file of outlines, or a label image in any format. */
  static Labels open(Path file) {
    return outlines(file, false)
        .map(Labels.class::cast)
        .orElseGet(() -> LabelImage.of(CubeFiles.open(file, Hints.of(Hints.Purpose.LABELS))));
  }

  private static Optional<OutlineLabels> outlines(Path file, boolean areEdges) {
    String extension =
        FileNames.extension(
            FileNames.extension(file).equals("gz") ? Path.of(FileNames.stem(file)) : file);
    return switch (extension) {
      case "zip", "roi" -> Optional.of(RoiSetFile.read(file));
      case "geojson", "json" -> Optional.of(GeoJsonFile.read(file, areEdges));
      case "xml" -> Optional.of(XmlOutlines.read(file));
      case "ndpa" ->
          throw new BadInputException(
              file
                  + " holds Hamamatsu's NDPA outlines, which are not read; import them into QuPath,"
                  + " and export GeoJSON.");
      case "qpdata", "qpproj" ->
          throw new BadInputException(
              file + " is QuPath's own file; export its annotations as GeoJSON.");
      default -> Optional.empty();
    };
  }

  /** Opens named lines and areas that stand for edges. */
  static OutlineLabels openEdges(Path file) {
    OutlineLabels edges =
        outlines(file, true)
            .orElseThrow(
                () -> new BadInputException(file + " must be a RoiSet or GeoJSON to hold edges."));
    if (edges.classes().isEmpty() || edges.classes().stream().anyMatch(ClassNames::isAutomatic)) {
      throw new BadInputException(
          file + " must hold lines or areas that are each named after their edge, such as Deep.");
    }
    return edges;
  }

  /** What messages call these labels. */
  String source();

  List<String> classes();

  /** Whether a class, counted from 1, is the named one or is derived from it. */
  default boolean isA(int label, String className) {
    return ClassNames.isA(classes().get(label - 1), className);
  }

  default boolean has(String className) {
    return IntStream.rangeClosed(1, classes().size()).anyMatch(label -> isA(label, className));
  }

  /** For an image of a size. Only a mask that was saved at a whole fraction of it changes. */
  default Labels enlargedTo(int width, int height) {
    return this;
  }

  /** The same for an image, which they must lie within. */
  default Labels on(Cube image) {
    Labels fitted = enlargedTo(image.width(), image.height());
    fitted.requireWithin(image);
    return fitted;
  }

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
