package org.spectralmargins.commands.polarimetry;

import ij.gui.Roi;
import ij.plugin.filter.ThresholdToSelection;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import java.awt.geom.AffineTransform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.labels.Rois;

/** The lines and areas to draw over a map, in its pixels. */
final class MapOutlines {
  /** The borders of a label image are traced on a grid of at most so many cells a side. */
  private static final int MOST_CELLS = 512;

  private MapOutlines() {}

  static List<Outline> of(Path file, Cube map) {
    if (FileNames.extension(file).matches("zip|roi")) {
      return of(file.toString(), RoiSetFile.readRois(file), map);
    }
    Labels labels = Labels.open(file).on(map);
    return labels instanceof OutlineLabels drawn ? drawn.outlines() : borders(labels, map);
  }

  /** Unlike labels, these include the cuts from which zones were made. */
  static List<Outline> of(String source, List<Roi> rois, Cube map) {
    List<Outline> outlines =
        rois.stream()
            .flatMap(
                roi ->
                    Rois.toOutline(roi)
                        .map(Stream::of)
                        .orElseGet(() -> Rois.toLabels(source, List.of(roi)).outlines().stream()))
            .map(each -> new Outline(ClassNames.of(each.name()), each.shape(), each.color()))
            .toList();
    new OutlineLabels(source, outlines, Optional.empty()).requireWithin(map);
    return outlines;
  }

  private static List<Outline> borders(Labels labels, Cube map) {
    int step = Resize.length(Math.max(map.width(), map.height()), MOST_CELLS);
    Region cells = Resize.grid(map.width(), map.height(), step);
    int[] classes = labels.rasterize(cells, step);
    ByteProcessor inside = new ByteProcessor(cells.width(), cells.height());
    inside.setThreshold(1, 1, ImageProcessor.NO_LUT_UPDATE);
    List<Outline> borders = new ArrayList<>();
    for (int label = 1; label <= labels.classes().size(); label++) {
      for (int i = 0; i < classes.length; i++) {
        inside.set(i, classes[i] == label ? 1 : 0);
      }
      String name = labels.classes().get(label - 1);
      Optional.ofNullable(new ThresholdToSelection().convert(inside))
          .flatMap(Rois::toOutline)
          .map(border -> new Outline(name, border.shape(), border.color()))
          .ifPresent(
              each -> borders.add(each.transformed(AffineTransform.getScaleInstance(step, step))));
    }
    return borders;
  }
}
