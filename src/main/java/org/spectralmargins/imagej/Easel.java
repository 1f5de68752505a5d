package org.spectralmargins.imagej;

import ij.ImagePlus;
import ij.gui.ImageCanvas;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.windows.Drawings;
import org.spectralmargins.windows.Viewport;

/**
 * One slide's window while it is painted on. It takes each selection that is finished as a stroke.
 */
final class Easel extends MouseAdapter {
  /** ImageJ's brush has a thread of its own, which needs a moment to add its last dab. */
  private static final int BRUSH_MILLIS = 30;

  /** As ImageJ's canvas reports it. */
  private static final int LEFT_BUTTON = 16;

  private final ImagePlus window;
  private final ImageCanvas canvas;
  private final SlideLayers layers;
  private final Consumer<List<Outline>> onStroke;

  Easel(ImagePlus window, SlideLayers layers, Consumer<List<Outline>> onStroke) {
    this.window = window;
    this.canvas = window.getCanvas();
    this.layers = layers;
    this.onStroke = onStroke;
    Overlay overlay = Objects.requireNonNullElseGet(window.getOverlay(), Overlay::new);
    overlay.add(layers);
    window.deleteRoi();
    window.setOverlay(overlay);
    canvas.addMouseListener(this);
  }

  ImagePlus window() {
    return window;
  }

  void repaint() {
    canvas.repaint();
  }

  void leave() {
    canvas.removeMouseListener(this);
    Optional.ofNullable(window.getOverlay()).ifPresent(overlay -> overlay.remove(layers));
    repaint();
  }

  @Override
  public void mouseReleased(MouseEvent event) {
    javax.swing.Timer soon = new javax.swing.Timer(BRUSH_MILLIS, tick -> takeSelection());
    soon.setRepeats(false);
    soon.start();
  }

  private void takeSelection() {
    Roi roi = window.getRoi();
    boolean isMouseDown = (canvas.getModifiers() & LEFT_BUTTON) != 0;
    if (roi != null && roi.getState() == Roi.NORMAL && !isMouseDown && Drawings.isLabel(roi)) {
      window.deleteRoi();
      onStroke.accept(
          Viewport.of(window).toSlide(Rois.toLabels("the stroke", List.of(roi))).outlines());
    }
  }
}
