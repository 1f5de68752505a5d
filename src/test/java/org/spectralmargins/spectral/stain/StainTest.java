package org.spectralmargins.spectral.stain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.SharedData;

class StainTest {
  @ParameterizedTest
  @CsvSource({
    "HEMATOXYLIN, hematoxylin_eosin_on_slide.csv, hematoxylin, 0.08",
    "EOSIN, hematoxylin_eosin_on_slide.csv, eosin, 0.06",
    "HAEMOGLOBIN, haemoglobin.csv, oxy, 0.05"
  })
  void followsTheMeasuredSpectrum(Stain stain, String file, String column, double tolerance)
      throws IOException {
    var measured = new TreeMap<Double, Double>();
    for (var row : Cli.rowsOf(Files.readString(SharedData.path("spectra/" + file)))) {
      measured.put(Double.valueOf(row.get("nm")), Double.valueOf(row.get(column)));
    }
    var visible = measured.tailMap(380.0);
    double baseline = Collections.min(visible.values());
    double peak = Collections.max(visible.values());
    visible.forEach(
        (nm, value) ->
            assertThat(stain.absorbance(nm))
                .as("%s nm", nm)
                .isCloseTo((value - baseline) / (peak - baseline), within(tolerance)));
  }
}
