package org.spectralmargins.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.ImageCanvas;
import ij.gui.Plot;
import ij.gui.PlotWindow;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.report.Chart;
import org.spectralmargins.windows.Viewport;

/**
 * Follows the cursor over a window. A pixel may take a while to read, so only the latest is asked
 * for.
 */
final class SpectrumProbe extends MouseAdapter {
  private final Cube values;
  private final ImageCanvas canvas;
  private final Viewport viewport;
  private final BlockingQueue<Region> wanted = new ArrayBlockingQueue<>(1);
  private final double[] range;

  SpectrumProbe(Cube cube, ImagePlus window) {
    this.values = cube.values();
    this.canvas = window.getCanvas();
    this.viewport = Viewport.of(window);
    SparseSample sample = new SparseSample(values, 32);
    int[] bands = values.metadata().usableChannels();
    // The axis stays still, so that spectra can be compared by eye.
    range =
        new double[] {
          Arrays.stream(bands)
              .mapToDouble(band -> sample.quantile(band, 0))
              .filter(Double::isFinite)
              .reduce(0, Math::min),
          Arrays.stream(bands)
              .mapToDouble(band -> sample.quantile(band, 0.99))
              .filter(Double::isFinite)
              .reduce(Float.MIN_NORMAL, Math::max)
        };
  }

  void start() {
    PlotWindow plot = plot(new Region(values.width() / 2, values.height() / 2, 1, 1)).show();
    canvas.addMouseMotionListener(this);
    Thread thread = new Thread(() -> follow(plot), "Spectral Margins probe");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void mouseMoved(MouseEvent event) {
    Region under =
        viewport.toSlide(
            new Rectangle(canvas.offScreenX(event.getX()), canvas.offScreenY(event.getY()), 1, 1));
    Region pixel = new Region(under.x() + under.width() / 2, under.y() + under.height() / 2, 1, 1);
    if (pixel.intersect(values.bounds()).area() > 0) {
      wanted.clear();
      wanted.add(pixel);
    }
  }

  private void follow(PlotWindow plot) {
    try {
      while (!plot.isClosed() && canvas.isDisplayable()) {
        Region pixel = wanted.poll(1, TimeUnit.SECONDS);
        if (pixel != null && !plot.isClosed()) {
          plot.drawPlot(plot(pixel));
        }
      }
    } catch (InterruptedException | WorkFailedException e) {
      IJ.log("Spectrum Under Cursor: " + e.getMessage());
    } finally {
      canvas.removeMouseMotionListener(this);
    }
  }

  private Plot plot(Region pixel) {
    double[] spectrum = Elements.at(values, pixel.x(), pixel.y());
    Arrays.stream(values.metadata().usableChannels())
        .mapToDouble(band -> spectrum[band])
        .filter(Double::isFinite)
        .forEach(
            value -> {
              range[0] = Math.min(range[0], value);
              range[1] = Math.max(range[1], value);
            });
    Plot plot =
        Chart.ofBands(
                "Spectrum of " + values.metadata().stem(),
                "Value",
                values.metadata(),
                Map.of("x " + pixel.x() + ", y " + pixel.y(), spectrum))
            .toPlot();
    plot.setLimits(plot.getLimits()[0], plot.getLimits()[1], range[0], range[1]);
    return plot;
  }
}
