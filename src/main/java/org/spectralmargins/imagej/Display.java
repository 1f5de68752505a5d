package org.spectralmargins.imagej;

import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.ImageRoi;
import ij.gui.Overlay;
import ij.gui.PlotWindow;
import ij.gui.Roi;
import ij.io.FileInfo;
import ij.macro.Interpreter;
import ij.plugin.frame.RoiManager;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.report.Chart;
import org.spectralmargins.report.Figure;

/** Puts the views of one run on the screen. */
final class Display {
  private final Progress progress;
  private final Map<String, PlotWindow> plots = new HashMap<>();

  /** The figures that are still growing, by the names of their pictures. */
  private final Map<String, ImagePlus> growing = new ConcurrentHashMap<>();

  Display(Progress progress) {
    this.progress = progress;
  }

  void show(View view) {
    if (view instanceof View.Image image) {
      showImage(image);
    } else if (view instanceof View.Annotated annotated) {
      showFigure(annotated.figure(), annotated.toRoiManager());
    } else if (view instanceof View.Tinted tinted) {
      showTinted(tinted);
    } else if (view instanceof View.Editable editable) {
      showLabels(editable.labels());
    } else if (view instanceof View.Curves curves) {
      showChart(curves.chart());
    } else if (view instanceof View.Sheet sheet) {
      Tables.show(sheet.title(), sheet.table());
    }
  }

  /** Shows a view that a later one of the same name replaces, unless the user closes it. */
  void showLive(View view) {
    if (view instanceof View.Annotated annotated) {
      String name = annotated.figure().picture().image().name();
      if (isWatched() && (!growing.containsKey(name) || isOpen(growing.get(name)))) {
        growing.put(name, showFigure(annotated.figure(), false));
      }
    } else {
      show(view);
    }
  }

  private void showImage(View.Image view) {
    Viewport viewport = Viewport.fitting(view.cube());
    ImagePlus image = toImage(viewport.shown(view.cube()));
    if (image.getStackSize() > 1 && holdsMaps(view.cube().metadata())) {
      image = withRangeForEachChannel(image);
    } else if (image.getStackSize() > 1) {
      // The end bands are usually the darkest and the noisiest.
      image.setSlice((image.getStackSize() + 1) / 2);
      image.resetDisplayRange();
    }
    viewport.attachTo(image);
    view.file().map(Path::toAbsolutePath).map(Display::origin).ifPresent(image::setFileInfo);
    image.show();
  }

  /** Named quantities, as against the bands of a spectrum, which share one scale. */
  private static boolean holdsMaps(Metadata stack) {
    return stack.hasWavelengths()
        ? Wavelengths.channelsPerSet(stack, 1) > 1
        : !stack.channels().get(0).equals(Channel.numbered(0));
  }

  private static ImagePlus withRangeForEachChannel(ImagePlus stack) {
    if (stack.getNChannels() == 1) {
      stack.setDimensions(stack.getStackSize(), 1, 1);
    }
    CompositeImage channels = new CompositeImage(stack, IJ.GRAYSCALE);
    for (int channel = channels.getNChannels(); channel > 0; channel--) {
      channels.setC(channel);
      channels.resetDisplayRange();
    }
    return channels;
  }

  private ImagePlus showFigure(Figure figure, boolean toRoiManager) {
    Extent whole = figure.extent();
    Cube slide = figure.slide() == null ? atFullSize(figure.picture(), whole) : figure.slide();
    Viewport viewport = Viewport.fitting(slide);
    ImagePlus image = toImage(viewport.shown(atFullSize(figure.picture(), whole)));
    Extent extent =
        new Extent(image.getWidth(), image.getHeight(), whole.pixelSizeUm() * viewport.step());
    List<Outline> outlines = figure.outlines().stream().map(viewport::toWindow).toList();
    ImagePlus earlier = growing.get(figure.picture().image().name());
    if (earlier != null && isOpen(earlier)) {
      earlier.setProcessor(image.getProcessor());
      earlier.setCalibration(image.getCalibration());
      image = earlier;
    }
    Overlay overlay = new Overlay();
    if (figure.probability() != null) {
      ImageRoi tint =
          new ImageRoi(
              0,
              0,
              Figure.tint(Overview.of(atFullSize(figure.probability(), whole), viewport.step())));
      tint.setName("probability");
      overlay.add(tint);
    }
    for (Outline outline : outlines) {
      Roi roi = Rois.toRoi(outline, Optional.of(extent));
      roi.setUnscalableStrokeWidth(2);
      overlay.add(roi);
    }
    overlay.selectable(false);
    image.setOverlay(overlay);
    viewport.attachTo(image);
    image.show();
    if (toRoiManager && !GraphicsEnvironment.isHeadless()) {
      addToRoiManager(outlines, Optional.of(extent));
    }
    return image;
  }

  private static boolean isWatched() {
    return !GraphicsEnvironment.isHeadless() && !Interpreter.isBatchMode();
  }

  private static boolean isOpen(ImagePlus image) {
    return image.getProcessor() != null;
  }

  private void showTinted(View.Tinted view) {
    ImagePlus image = toImage(view.stack());
    Overlay overlay = new Overlay();
    for (int slice = 1; slice <= image.getStackSize(); slice++) {
      ImageRoi tint = new ImageRoi(0, 0, Figure.tint(view.tint().select(slice - 1)));
      tint.setPosition(slice);
      overlay.add(tint);
    }
    overlay.selectable(false);
    image.setOverlay(overlay);
    image.setDisplayRange(0, 1);
    image.show();
  }

  private static void showLabels(List<Outline> labels) {
    ImagePlus image = WindowManager.getCurrentImage();
    if (!GraphicsEnvironment.isHeadless()) {
      addToRoiManager(labels, Optional.empty());
    } else if (image != null) {
      Overlay overlay = Objects.requireNonNullElseGet(image.getOverlay(), Overlay::new);
      labels.forEach(label -> overlay.add(Rois.toRoi(label, Optional.empty())));
      image.setOverlay(overlay);
    }
  }

  private static void addToRoiManager(List<Outline> outlines, Optional<Extent> extent) {
    RoiManager manager =
        Objects.requireNonNullElseGet(RoiManager.getInstance2(), RoiManager::getRoiManager);
    outlines.forEach(outline -> manager.add((ImagePlus) null, Rois.toRoi(outline, extent), -1));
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

  private static Cube atFullSize(Figure.Layer layer, Extent extent) {
    return Resize.nearest(layer.image(), layer.step(), extent.width(), extent.height());
  }

  private ImagePlus toImage(Cube cube) {
    ImagePlus image = ImagePlusCubes.toImage(cube, progress.task("Drawing " + cube.name()));
    image.setTitle(WindowManager.makeUniqueName(image.getTitle()));
    return image;
  }

  private static FileInfo origin(Path file) {
    FileInfo info = new FileInfo();
    info.directory = file.getParent() + File.separator;
    info.fileName = FileNames.name(file);
    return info;
  }
}
