package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

class CheckDatasetTest {
  private static final String HEADER = "image,labels,patient\n";

  @TempDir Path folder;

  /** A flat, a skewed and a heavily tied band, of values that floats hold exactly. */
  private static Cube cube(int pixels, int patient) {
    return Cubes.of(
        pixels,
        1,
        3,
        (x, y, band) -> {
          int u = (x * (37 + 6 * band) + 11 * patient) % 101;
          double[] values = {
            u + 2 * patient, u * u / 64.0 + (patient == 2 ? 1 : 0), Math.floorDiv(u, 25)
          };
          return values[band] / 256;
        });
  }

  private Cli check(String rows) throws IOException {
    var dataset = Files.writeString(folder.resolve("dataset.csv"), HEADER + rows);
    return Cli.ok("check", "--dataset", dataset, "--output", folder);
  }

  private Map<String, String> row(String file, int row) throws IOException {
    return Cli.rowsOf(Files.readString(folder.resolve(file))).get(row);
  }

  /** The expected values are those of scipy's kruskal and kstest, and of numpy. */
  @ParameterizedTest
  @CsvSource({
    "20, 0, 0.2951804, 0.8627846, 0.08222098, 0.7812742, 0.2121094, 0.117051",
    "20, 1, 0.2727869, 0.8724993, 0.1461002, 0.1395774, 0.1873535, 0.1790037",
    "20, 2, 1.47292, 0.478806, 0.2039161, 0.01153502, 0.0046875, 0.004316455",
    "400, 0, 3.249986, 0.1969131, 0.06172093, 0.0002041121, 0.2107129, 0.1140253",
    "400, 1, 0.3854421, 0.824712, 0.1321688, 9.704728e-19, 0.2074435, 0.1838814",
    "400, 2, 0.01694074, 0.9915654, 0.1720056, 1.632853e-31, 0.005947266, 0.004467089"
  })
  void theStatisticsMatchScipy(
      int pixels, int band, double h, double hP, double d, double dP, double mean, double deviation)
      throws IOException {
    var labels = Cubes.counts(pixels, 1, 1, (x, y, k) -> 1);
    check(
        Stream.of(1, 2, 3)
            .map(p -> Specimens.row(folder, "p" + p, cube(pixels, p), labels))
            .collect(Collectors.joining()));

    var found = new HashMap<>(row("statistics.csv", band));
    found.putAll(row("features.csv", 3 * band + 1));
    Map.of(
            "kruskal_h",
            h,
            "kruskal_p",
            hP,
            "epsilon_squared",
            h / (3 * pixels - 1),
            "ks_d",
            d,
            "ks_p",
            dP,
            "mean",
            mean,
            "deviation",
            deviation)
        .forEach(
            (column, value) ->
                assertThat(Double.parseDouble(found.get(column)))
                    .as(column)
                    .isCloseTo(value, withinPercentage(0.001)));
  }

  @Test
  void pixelsAreCountedByClassAndSpecimenAndInvalidOnesApart() throws IOException {
    var image =
        Specimens.mueller(10, 10, (x, y, k) -> x + y == 0 ? Double.NaN : k == 0 ? 1 : 0.01 * x);
    var run =
        check(
            Specimens.row(
                    folder,
                    "a",
                    image,
                    Cubes.counts(10, 10, 1, (x, y, k) -> y < 3 ? 1 : y < 5 ? 2 : 0))
                + Specimens.row(
                    folder,
                    "b",
                    Specimens.mueller(10, 10, (x, y, k) -> 1),
                    Cubes.counts(10, 10, 1, (x, y, k) -> 1)));

    assertThat(run.out().lines().skip(1))
        .containsExactly("a.hdr,a,1,30,30,1", "a.hdr,a,2,20,20,0", "b.hdr,b,1,100,100,0");
    assertThat(run.err())
        .contains("class 2 has valid pixels in only one patient", "Patients differ")
        .doesNotContain("same image");
    assertThat(row("statistics.csv", 0))
        .containsEntry("feature", "m00")
        .containsEntry("kruskal_h", "NaN");
    assertThat(Files.readString(folder.resolve("report.html")).split("<svg", -1)).hasSize(16 + 1);
  }

  @Test
  void aCopyOfAnImageUnderAnotherPatientIsFound() throws IOException {
    var labels = Cubes.counts(50, 1, 1, (x, y, k) -> 1);
    Cubes.save(cube(50, 1), folder.resolve("copy.tif"));
    var rows =
        Specimens.row(folder, "a", cube(50, 1), labels)
            + Specimens.row(folder, "b", cube(50, 2), labels);

    assertThat(check(rows + "copy.tif,a_labels.tif,c\n").err())
        .contains("copy.tif of the patient c is the same image as a.hdr of the patient a")
        .containsOnlyOnce("same image");
    assertThat(check(rows + "copy.tif,a_labels.tif,A\n").err()).doesNotContain("same image");
  }
}
