package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.Table;
import org.spectralmargins.spectral.MeanSpectra;

/** Mean spectra as a table and a chart. Bands that are flagged as bad are left out. */
public record SpectraReport(Metadata image, List<String> classes, MeanSpectra spectra) {
  public Table table() {
    List<String> columns =
        new ArrayList<>(List.of(image.hasWavelengths() ? "wavelength_nm" : "band"));
    classes.forEach(name -> columns.addAll(List.of(name + "_mean", name + "_sd")));
    List<List<Object>> rows = new ArrayList<>();
    for (int band : image.usableChannels()) {
      List<Object> row = new ArrayList<>(List.of(position(band)));
      for (int index = 0; index < classes.size(); index++) {
        row.add(spectra.mean(index, band));
        row.add(spectra.deviation(index, band));
      }
      rows.add(row);
    }
    return new Table(columns, rows);
  }

  public Chart chart() {
    return chart(spectra::means)
        .withDeviations(
            chart(
                index ->
                    IntStream.range(0, image.channels().size())
                        .mapToDouble(band -> spectra.deviation(index, band))
                        .toArray()));
  }

  private Chart chart(IntFunction<double[]> ofClass) {
    Map<String, double[]> curves = new LinkedHashMap<>();
    IntStream.range(0, classes.size())
        .forEach(index -> curves.put(classes.get(index), ofClass.apply(index)));
    return Chart.ofBands(
        "Spectra of " + image.stem(), "Mean, and a standard deviation to each side", image, curves);
  }

  /** Writes the table or the chart, by the file's extension. */
  public void write(Path file) throws IOException {
    chart().write(table(), file);
  }

  private double position(int band) {
    return image.hasWavelengths() ? image.channels().get(band).wavelengthNm() : band + 1;
  }
}
