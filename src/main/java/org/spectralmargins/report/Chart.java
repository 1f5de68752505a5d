package org.spectralmargins.report;

import ij.gui.Plot;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.stack.PictureFile;

/** Curves over one axis. A NaN leaves a gap. */
public record Chart(String title, String xLabel, String yLabel, List<Series> series) {
  /** One named curve, with a deviation to either side of each point, or with none. */
  public record Series(String name, double[] x, double[] y, double[] deviation) {
    public Series(String name, double[] x, double[] y) {
      this(name, x, y, new double[0]);
    }
  }

  /** With another chart's curves as the deviations of its own. */
  public Chart withDeviations(Chart other) {
    return new Chart(
        title,
        xLabel,
        yLabel,
        IntStream.range(0, series.size())
            .mapToObj(
                i ->
                    new Series(
                        series.get(i).name,
                        series.get(i).x,
                        series.get(i).y,
                        other.series.get(i).y))
            .toList());
  }

  /** Named spectra, each with a value for every channel, over the usable bands of an image. */
  public static Chart ofBands(
      String title, String yLabel, Metadata image, Map<String, double[]> spectra) {
    int[] bands = image.usableChannels();
    double[] nm = image.wavelengthsNm();
    boolean known = image.hasWavelengths();
    double[] x = Arrays.stream(bands).mapToDouble(band -> known ? nm[band] : band + 1).toArray();
    List<Series> series = new ArrayList<>();
    spectra.forEach(
        (name, y) ->
            series.add(new Series(name, x, Arrays.stream(bands).mapToDouble(b -> y[b]).toArray())));
    return new Chart(title, known ? "Wavelength (nm)" : "Band", yLabel, series);
  }

  /** A column for each curve. They must all have the same x values. */
  public Table toTable(String xColumn) {
    List<String> columns = new ArrayList<>(List.of(xColumn));
    series.forEach(curve -> columns.add(curve.name()));
    List<List<Object>> rows = new ArrayList<>();
    for (double x : series.get(0).x()) {
      List<Object> row = new ArrayList<>(List.of(x));
      series.forEach(curve -> row.add(curve.y()[rows.size()]));
      rows.add(row);
    }
    return new Table(columns, rows);
  }

  /** Writes the chart, or the table that stands for it, by the file's extension. */
  public void write(Table table, Path file) throws IOException {
    switch (FileNames.extension(file)) {
      case "csv" -> table.write(file);
      case "png" -> Files.write(file, PictureFile.toPng(toPicture()));
      default -> throw new BadInputException(FileNames.name(file) + " must end in .csv or .png.");
    }
  }

  public Plot toPlot() {
    Plot plot = new Plot(title, xLabel, yLabel);
    plot.setLineWidth(2);
    for (int i = 0; i < series.size(); i++) {
      Series curve = series.get(i);
      plot.setColor(Palette.series(i));
      plot.add(curve.x().length > 1 ? "line" : "circle", curve.x(), curve.y());
    }
    plot.setLineWidth(1);
    for (int i = 0; i < series.size(); i++) {
      Series curve = series.get(i);
      plot.setColor(Palette.series(i));
      for (int side = -1; side <= 1 && curve.deviation().length > 0; side += 2) {
        double[] edge = new double[curve.y().length];
        for (int point = 0; point < edge.length; point++) {
          edge[point] = curve.y()[point] + side * curve.deviation()[point];
        }
        plot.add("line", curve.x(), edge);
      }
    }
    plot.setColor(Color.BLACK);
    plot.addLegend(
        series.stream()
            .map(s -> s.name().replaceAll("\\s", " "))
            .collect(Collectors.joining("\n")));
    plot.setLimitsToFit(false);
    // Some room, so that no curve runs along the frame.
    double[] limits = plot.getLimits();
    double room = 0.05 * (limits[3] - limits[2]);
    plot.setLimits(limits[0], limits[1], limits[2] - room, limits[3] + room);
    return plot;
  }

  public BufferedImage toPicture() {
    return toPlot().getProcessor().getBufferedImage();
  }
}
