package org.spectralmargins.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Overlay;
import ij.gui.PlotWindow;
import ij.gui.Roi;
import ij.macro.Interpreter;
import ij.plugin.frame.RoiManager;
import java.awt.GraphicsEnvironment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.report.Chart;
import org.spectralmargins.report.Figure;
import org.spectralmargins.windows.Drawings;
import org.spectralmargins.windows.OpenImages;
import org.spectralmargins.windows.Pictures;
import org.spectralmargins.windows.Source;

/** Puts the views of one run on the screen. */
final class Display {
  private final Progress progress;
  private final Map<String, PlotWindow> plots = new HashMap<>();

  /** The figures that are still growing, by the names of their pictures. */
  private final Map<String, ImagePlus> growing = new ConcurrentHashMap<>();

  Display(Progress progress) {
    this.progress = progress;
  }

  /** {@code input} is what the view was made of, if that was an image. */
  void show(View view, @Nullable Source input) {
    Pictures pictures = new Pictures(input, progress);
    if (view instanceof View.Annotated annotated) {
      ImagePlus picture = showFigure(annotated.figure(), pictures);
      if (annotated.toRoiManager() && !GraphicsEnvironment.isHeadless()) {
        collect(picture);
      }
    } else if (view instanceof View.Editable editable) {
      showLabels(editable.labels());
    } else if (view instanceof View.Curves curves) {
      showChart(curves.chart());
    } else if (view instanceof View.Live live) {
      LiveWindow.open(live);
    } else if (view instanceof View.Sheet sheet) {
      Tables.show(sheet.title(), sheet.table());
    } else if (view instanceof View.Probe probe) {
      ImagePlus window =
          Objects.requireNonNullElseGet(
              probe.window(), () -> pictures.of(probe.cube(), Optional.empty()));
      if (window.getWindow() == null) {
        Pictures.show(window);
      }
      if (isWatched()) {
        new SpectrumProbe(probe.cube(), window).start();
      }
    } else if (view instanceof View.Painting painting) {
      TrainingWindow.open(painting);
    } else {
      view.toImage(pictures).ifPresent(Pictures::show);
    }
  }

  /** Shows a view that a later one of the same name replaces, unless the user closes it. */
  void showLive(View view) {
    if (view instanceof View.Annotated annotated) {
      String name = annotated.figure().picture().image().name();
      if (isWatched() && (!growing.containsKey(name) || isOpen(growing.get(name)))) {
        growing.put(name, showFigure(annotated.figure(), new Pictures(null, progress)));
      }
    } else {
      show(view, null);
    }
  }

  private ImagePlus showFigure(Figure figure, Pictures pictures) {
    ImagePlus image = pictures.of(figure);
    ImagePlus earlier = growing.get(figure.picture().image().name());
    if (earlier == null || !isOpen(earlier)) {
      Pictures.show(image);
      return image;
    }
    earlier.setProcessor(image.getProcessor());
    earlier.setCalibration(image.getCalibration());
    earlier.setOverlay(image.getOverlay());
    image.getProperties().forEach((key, value) -> earlier.setProperty(key.toString(), value));
    return earlier;
  }

  private static boolean isWatched() {
    return !GraphicsEnvironment.isHeadless() && !Interpreter.isBatchMode();
  }

  private static boolean isOpen(ImagePlus image) {
    return image.getProcessor() != null;
  }

  private static void showLabels(List<Outline> labels) {
    ImagePlus image = WindowManager.getCurrentImage();
    List<Roi> rois = labels.stream().map(label -> Rois.toRoi(label, Optional.empty())).toList();
    if (!GraphicsEnvironment.isHeadless()) {
      rois.forEach(roi -> add(roi, image));
    } else if (image != null) {
      Overlay overlay = Objects.requireNonNullElseGet(image.getOverlay(), Overlay::new);
      rois.forEach(overlay::add);
      image.setOverlay(overlay);
    }
  }

  /**
   * Results keep out of a manager that holds labels. Earlier results take their picture's title.
   */
  private static void collect(ImagePlus picture) {
    List<Roi> collected = OpenImages.collectedRois();
    List<Roi> results =
        picture.getOverlay() == null
            ? List.of()
            : Stream.of(picture.getOverlay().toArray()).filter(Rois::isResult).toList();
    if (collected.stream().anyMatch(Drawings::isLabel) && !results.isEmpty()) {
      picture.getOverlay().selectable(true);
      IJ.log(
          "The ROI Manager holds your own ROIs, so the outlines stay in the overlay of %s. Alt-click one to edit it."
              .formatted(picture.getTitle()));
      return;
    }
    for (int i = 0; i < collected.size(); i++) {
      if (Rois.isResult(collected.get(i))) {
        manager().rename(i, Rois.nameWithRun(collected.get(i)));
      }
    }
    for (Roi shown : results) {
      Roi roi = (Roi) shown.clone();
      roi.setStrokeWidth(0);
      Rois.setRun(roi, picture.getTitle());
      add(roi, picture);
    }
  }

  private static void add(Roi roi, @Nullable ImagePlus owner) {
    roi.setImage(owner);
    manager().add((ImagePlus) null, roi, -1);
  }

  private static RoiManager manager() {
    return Objects.requireNonNullElseGet(RoiManager.getInstance2(), RoiManager::getRoiManager);
  }

  private void showChart(Chart chart) {
    if (!isWatched()) {
      return;
    }
    PlotWindow window = plots.get(chart.title());
    if (window == null) {
      plots.put(chart.title(), chart.toPlot().show());
    } else if (!window.isClosed()) {
      window.drawPlot(chart.toPlot());
    }
  }
}
