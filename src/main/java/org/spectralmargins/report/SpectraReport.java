package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.stack.PictureFile;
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
    int[] bands = image.usableChannels();
    double[] x = Arrays.stream(bands).mapToDouble(this::position).toArray();
    List<Chart.Series> series = new ArrayList<>();
    for (String name : classes) {
      int index = series.size();
      series.add(
          new Chart.Series(
              name, x, Arrays.stream(bands).mapToDouble(b -> spectra.mean(index, b)).toArray()));
    }
    String axis = image.hasWavelengths() ? "Wavelength (nm)" : "Band";
    return new Chart("Spectra of " + image.stem(), axis, "Mean value", series);
  }

  /** Writes the table or the chart, by the file's extension. */
  public void write(Path file) throws IOException {
    switch (FileNames.extension(file)) {
      case "csv" -> table().write(file);
      case "png" -> Files.write(file, PictureFile.toPng(chart().toPicture()));
      default -> throw new BadInputException(FileNames.name(file) + " must end in .csv or .png.");
    }
  }

  private double position(int band) {
    return image.hasWavelengths() ? image.channels().get(band).wavelengthNm() : band + 1;
  }
}
