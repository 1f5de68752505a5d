package org.spectralmargins.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.spectral.stain.Stain;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.SharedData;

class UnmixStainsTest {
  @TempDir Path folder;

  private static double[] column(List<Map<String, String>> rows, String name) {
    return rows.stream().mapToDouble(row -> Double.parseDouble(row.get(name))).toArray();
  }

  private static double degrees(double[] a, double[] b) {
    return Math.toDegrees(Math.acos(new ArrayRealVector(a).cosine(new ArrayRealVector(b))));
  }

  /** Each stain has a stripe to itself, and the fourth stripe mixes all three. */
  private static double density(int stain, int x, int y) {
    return x / 10 == stain || x / 10 == 3 ? 0.1 + 0.02 * ((y + 7 * stain) % 30) : 0;
  }

  /** Other spectra than the known ones are found only as far as a factorisation is unique. */
  @ParameterizedTest
  @CsvSource({"0, 0.1, 0.001", "6, 6, 0.17"})
  void recoversTheStains(int shiftNm, double mostDegrees, double mostDensity) {
    var stains = List.of(Stain.values());
    var spectra = new double[3][26];
    for (int k = 0; k < 3; k++) {
      var stain = stains.get(k);
      Arrays.setAll(spectra[k], band -> stain.absorbance(450 + shiftNm + 10 * band));
    }
    Cubes.Formula light =
        (x, y, band) ->
            x == 0 && y == 0
                ? Double.NaN
                : Math.pow(
                    10,
                    -IntStream.range(0, 3)
                        .mapToDouble(k -> density(k, x, y) * spectra[k][band])
                        .sum());
    var input = Cubes.save(Cubes.of(40, 30, 26, light), folder.resolve("in.hdr"));
    var run = Cli.ok("unmix", "--input", input, "--output", folder.resolve("maps.tif"));

    var names = List.of("hematoxylin", "eosin", "haemoglobin");
    var maps = CubeFiles.open(folder.resolve("maps.tif"));
    assertThat(maps.metadata().channels()).map(Channel::name).isEqualTo(names);
    for (int k = 0; k < 3; k++) {
      assertThat(degrees(column(run.rows(), names.get(k)), spectra[k])).isLessThan(mostDegrees);
      double peak = Arrays.stream(spectra[k]).max().orElseThrow();
      var map = maps.read(maps.bounds())[k];
      assertThat(map[0]).isNaN();
      for (int i = 1; i < map.length; i++) {
        assertThat((double) map[i])
            .isCloseTo(peak * density(k, i % 40, i / 40), within(mostDensity));
      }
    }
  }

  @Test
  void comesWithinFivePercentOfTheRankThreeFloorOnTheBladder() {
    var input = SharedData.path("bladder/train.hdr");
    var run = Cli.ok("unmix", "--input", input, "--output", folder.resolve("maps.hdr"));
    var maps = Cubes.samples(folder.resolve("maps.hdr"));
    var stored = Cubes.samples(input);
    var spectra =
        Stream.of("hematoxylin", "eosin", "haemoglobin").map(n -> column(run.rows(), n)).toList();
    var gram = new double[40][40];
    var density = new double[40];
    double left = 0;
    for (int i = 0; i < maps[0].length; i++) {
      for (int a = 0; a < 40; a++) {
        density[a] = -Math.log10(Math.max(1e-3, Math.min(1, stored[a][i] / 1e4)));
        double rest = density[a];
        for (int k = 0; k < 3; k++) {
          rest -= maps[k][i] * spectra.get(k)[a];
        }
        left += rest * rest;
        for (int b = 0; b <= a; b++) {
          gram[a][b] += density[a] * density[b];
          gram[b][a] = gram[a][b];
        }
      }
    }
    var eigenvalues = new EigenDecomposition(new Array2DRowRealMatrix(gram)).getRealEigenvalues();
    assertThat(Math.sqrt(left / Arrays.stream(eigenvalues).skip(3).sum())).isBetween(1.0, 1.05);
    // The third component there is the noise of the 380 nm band.
    assertThat(CubeFiles.open(folder.resolve("maps.hdr")).metadata().channels())
        .map(Channel::name)
        .containsExactly("hematoxylin", "eosin", "haemoglobin (doubtful)");
  }

  @Test
  void findsTheSamsonEndmembersAsWellAsScikitLearn() throws IOException {
    var found =
        Cli.ok(
                "unmix",
                "--input",
                SharedData.path("labelled/samson.hdr"),
                "--output",
                folder.resolve("maps.hdr"))
            .rows();
    var truth = Cli.rowsOf(Files.readString(SharedData.path("labelled/samson_endmembers.csv")));
    double sum =
        degrees(column(found, "component 1"), column(truth, "water"))
            + degrees(column(found, "component 2"), column(truth, "soil"))
            + degrees(column(found, "component 3"), column(truth, "tree"));
    // scikit-learn's NMF(3, init="nndsvda") has a mean of 24.6 degrees.
    assertThat(sum / 3).isLessThan(24.6);
  }

  @Test
  void blankGlassHoldsNoStain() {
    var input = Cubes.save(Cubes.of(5, 4, 9, (x, y, band) -> 1), folder.resolve("glass.hdr"));
    Cli.ok("unmix", "--input", input, "--output", folder.resolve("maps.hdr"));
    for (var map : Cubes.samples(folder.resolve("maps.hdr"))) {
      assertThat(map).containsExactly(new float[20], within(1e-4f));
    }
  }

  @Test
  void refusesTooFewBandsAndLeavesNoFile() {
    var two = Cubes.save(Cubes.of(5, 4, 2, (x, y, band) -> 0.5), folder.resolve("two.hdr"));
    assertThat(Cli.refused("unmix", "--input", two, "--output", folder.resolve("m.hdr")))
        .contains("two.hdr", "3 usable bands");
    var nine = Cubes.save(Cubes.of(5, 4, 9, (x, y, band) -> 0.5), folder.resolve("nine.hdr"));
    Cli.refused("unmix", "--input", nine, "--spectra", folder.resolve("s.csv"), "--output", nine);
    assertThat(folder.resolve("s.csv")).doesNotExist();
  }
}
