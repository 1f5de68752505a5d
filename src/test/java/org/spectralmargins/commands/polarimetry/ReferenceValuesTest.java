package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.spectralmargins.commands.polarimetry.Matrices.assertMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.SharedData;

/** Values from a 50-digit calculation, real measurements and published matrices. */
class ReferenceValuesTest {
  private static final Object[] OLD_RULE = {"--negative-determinant", "1996"};

  /** The tables have no column for it. */
  private static final String ORIENTATION = "diattenuation_azimuth_deg";

  @TempDir Path folder;

  private static List<Map<String, String>> rows(String name) throws IOException {
    return Cli.rowsOf(Files.readString(SharedData.path("mueller/" + name)));
  }

  private static List<double[]> matrices(List<Map<String, String>> rows) {
    return rows.stream()
        .map(
            row ->
                Elements.MUELLER.stream()
                    .mapToDouble(m -> Double.parseDouble(row.get(m)))
                    .toArray())
        .toList();
  }

  private static void assertRow(Map<String, float[]> maps, int pixel, Map<String, String> row) {
    for (var name : maps.keySet().stream().filter(each -> !each.equals(ORIENTATION)).toList()) {
      var cell = row.get(name);
      assertMap(
          maps,
          name,
          pixel,
          cell.isEmpty() ? Double.NaN : Double.parseDouble(cell),
          row.get("name"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"reference.csv", "real/printed/matrices.csv"})
  void everyColumnHoldsUnderTheRuleOf1996(String file) throws IOException {
    var rows = rows(file);
    var maps = Matrices.decompose(folder, matrices(rows), OLD_RULE);
    assertThat(maps.keySet())
        .containsExactlyElementsOf(
            Stream.concat(rows.get(0).keySet().stream().skip(17), Stream.of(ORIENTATION)).toList());
    IntStream.range(0, rows.size()).forEach(i -> assertRow(maps, i, rows.get(i)));
  }

  @Test
  void theDefaultFlipsTheSmallestSingularValue() throws IOException {
    var rows = rows("reference.csv");
    var changed = rows("reference_negative_det.csv");
    var maps = Matrices.decompose(folder, SharedData.path("mueller/reference.csv"));
    for (int i = 0; i < rows.size(); i++) {
      var row = new HashMap<>(rows.get(i));
      changed.stream()
          .filter(other -> other.get("name").equals(row.get("name")))
          .forEach(row::putAll);
      assertRow(maps, i, row);
    }
  }

  @Test
  void theRealScanGivesItsKnownAnswers() throws IOException {
    var scan = SharedData.path("mueller/real/cod_scan_550nm");
    var mueller = folder.resolve("m.tif");
    var built =
        Cli.ok(
            "mueller",
            "--input",
            scan.resolve("550_Intensite.cod"),
            "--dark",
            scan.resolve("550_Bruit.cod"),
            "--analyzer",
            scan.resolve("A_mean.csv"),
            "--generator",
            scan.resolve("W_mean.csv"),
            "--frame",
            "as-measured",
            "--output",
            mueller);
    assertThat(built.number("wavelength_nm")).isEqualTo(550);
    assertThat(built.number("saturated") + built.number("dark") + built.number("invalid")).isZero();
    var elements = Matrices.byName(mueller);
    var maps = Matrices.decompose(folder, mueller, OLD_RULE);
    for (var row : rows("real/cod_scan_550nm/expected_pixels.csv")) {
      var place = row.get("name").split("_?[xy]", -1);
      int pixel = 128 * Integer.parseInt(place[1]) + Integer.parseInt(place[2]);
      assertRow(maps, pixel, row);
      for (var m : Elements.MUELLER) {
        assertThat((double) elements.get(m)[pixel])
            .isCloseTo(Double.parseDouble(row.get(m)), within(0.02));
      }
    }
    assertThat(Matrices.median(maps.get("depolarization"))).isCloseTo(0.8730, within(1e-4));
    assertThat(Matrices.median(maps.get("retardance_deg"))).isCloseTo(33.652, within(1e-3));
    assertThat(Matrices.median(maps.get("linear_retardance_deg"))).isCloseTo(32.678, within(1e-3));
    assertThat(Matrices.median(maps.get("diattenuation"))).isCloseTo(0.0451, within(1e-4));
    assertThat(maps.get("realizable")).containsOnly(1);
  }

  @Test
  void theWaferIsAPureLinearElement() throws IOException {
    var file = SharedData.path("mueller/real/wafer/Wafer_MM_70.txt");
    var nm =
        Files.readAllLines(file).stream()
            .skip(1)
            .map(line -> Double.valueOf(line.split(" ", 2)[0]))
            .toList();
    int from = (int) nm.stream().filter(each -> each < 400).count();
    int to = (int) nm.stream().filter(each -> each <= 800).count();
    var maps = Matrices.decompose(folder, file, OLD_RULE);
    maps.replaceAll((name, map) -> Arrays.copyOfRange(map, from, to));
    assertThat(Matrices.median(maps.get("depolarization"))).isCloseTo(0.004, within(5e-4));
    assertThat(Matrices.median(maps.get("lambda3"))).isCloseTo(-0.0014, within(5e-5));
    assertThat(Matrices.median(maps.get("optical_rotation_deg"))).isCloseTo(0, within(0.5));
    assertThat(Math.IEEEremainder(Matrices.median(maps.get("azimuth_deg")), 90))
        .isCloseTo(0, within(1.0));
    double realizable =
        IntStream.range(0, to - from)
            .mapToDouble(i -> maps.get("realizable")[i])
            .average()
            .orElseThrow();
    assertThat(realizable).isCloseTo(0.06, within(0.005));
  }

  @Test
  void printedMatricesGetTheirNearestPhysicalOnes() throws IOException {
    var nearest =
        Matrices.decompose(
            folder, matrices(rows("real/printed/matrices.csv")), "--method", "nearest-physical");
    var expected = rows("real/printed/nearest_physical.csv");
    IntStream.range(0, expected.size()).forEach(i -> assertRow(nearest, i, expected.get(i)));
  }
}
