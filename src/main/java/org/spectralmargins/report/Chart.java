package org.spectralmargins.report;

import ij.gui.Plot;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.Collectors;
import org.spectralmargins.image.Palette;

/** Curves over one axis. A NaN leaves a gap. */
public record Chart(String title, String xLabel, String yLabel, List<Series> series) {
  /** One named curve. */
  public record Series(String name, double[] x, double[] y) {}

  public Plot toPlot() {
    Plot plot = new Plot(title, xLabel, yLabel);
    plot.setLineWidth(2);
    for (int i = 0; i < series.size(); i++) {
      Series curve = series.get(i);
      plot.setColor(Palette.series(i));
      plot.add(curve.x().length > 1 ? "line" : "circle", curve.x(), curve.y());
    }
    plot.setColor(Color.BLACK);
    plot.setLineWidth(1);
    plot.addLegend(
        series.stream()
            .map(s -> s.name().replaceAll("\\s", " "))
            .collect(Collectors.joining("\n")));
    plot.setLimitsToFit(false);
    return plot;
  }

  public BufferedImage toPicture() {
    return toPlot().getProcessor().getBufferedImage();
  }
}
