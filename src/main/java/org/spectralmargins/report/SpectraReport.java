package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    Map<String, double[]> means = new LinkedHashMap<>();
    for (int index = 0; index < classes.size(); index++) {
      means.put(classes.get(index), spectra.means(index));
    }
    return Chart.ofBands("Spectra of " + image.stem(), "Mean value", image, means);
  }

  /** Writes the table or the chart, by the file's extension. */
  public void write(Path file) throws IOException {
    chart().write(table(), file);
  }

  private double position(int band) {
    return image.hasWavelengths() ? image.channels().get(band).wavelengthNm() : band + 1;
  }
}
