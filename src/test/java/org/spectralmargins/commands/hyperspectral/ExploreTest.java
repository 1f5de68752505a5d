package org.spectralmargins.commands.hyperspectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.SharedData;

class ExploreTest {
  @TempDir Path folder;

  private Cube run(String command, Path input, Object... keys) {
    var output = folder.resolve(command + ".hdr");
    Cli.ok(
        Stream.concat(Stream.of(command, "--input", input, "--output", output), Stream.of(keys))
            .toArray());
    return CubeFiles.open(output);
  }

  private static double[] at(Cube cube, int x, int y) {
    return Arrays.stream(cube.values().read(new Region(x, y, 1, 1)))
        .mapToDouble(band -> band[0])
        .toArray();
  }

  private Path save(Cube cube) {
    return Cubes.save(cube, folder.resolve("in.hdr"));
  }

  /** The expected values are scikit-learn's and Spectral Python's. */
  @ParameterizedTest
  @CsvSource({
    "pca, 0.53915656, 0.05529634, 0.01186506, 0.52544, 0.14449, 0.07290",
    "mnf, 17.80226, 7.29017, 3.31084, 4.30795, 0.72930, 1.97986"
  })
  void componentsOfTheBladder(ArgumentsAccessor row) {
    var output = folder.resolve("c.hdr");
    var rows =
        Cli.ok("components", "--input", bladder(), "--method", row.getString(0), "--output", output)
            .rows();
    var scores = at(CubeFiles.open(output), 600, 100);
    for (int k = 0; k < 3; k++) {
      assertThat(Double.parseDouble(rows.get(k).get("variance")))
          .isCloseTo(row.getDouble(1 + k), withinPercentage(0.02));
      assertThat(Math.abs(scores[k])).isCloseTo(row.getDouble(4 + k), withinPercentage(0.1));
    }
  }

  private static Path bladder() {
    return SharedData.path("bladder/train.hdr");
  }

  @Test
  void clustersOfTheBladderAreAsTightAsScikitLearns() {
    var labels = run("cluster", bladder()).load(Progress.Task.NONE)[0];
    var cube = CubeFiles.open(bladder());
    double squares = 0;
    for (var band :
        cube.values().select(cube.metadata().usableChannels()).load(Progress.Task.NONE)) {
      var clusters = Stream.generate(SummaryStatistics::new).limit(7).toList();
      IntStream.range(0, band.length).forEach(i -> clusters.get((int) labels[i]).addValue(band[i]));
      squares += clusters.stream().skip(1).mapToDouble(SummaryStatistics::getSecondMoment).sum();
    }
    assertThat(squares).isCloseTo(8088.3, withinPercentage(1));
  }

  @Test
  void anglesOfTheBladderAreSpectralPythons() throws IOException {
    var rois = folder.resolve("box.zip");
    RoiSetFile.write(
        List.of(new Outline("Box", new Rectangle(100, 20, 10, 10), Palette.BLUE)),
        Optional.empty(),
        rois);
    var angles = run("match", bladder(), "--labels", rois);
    assertThat(at(angles, 600, 100)).containsExactly(new double[] {0.104294}, within(2e-5));
    assertThat(at(angles, 105, 25)).containsExactly(new double[] {0.018134}, within(5e-5));
  }

  /** The expected values are SciPy's. */
  @ParameterizedTest
  @CsvSource({
    "smooth, 0.74532859, 0.54582857, 1.00418094",
    "derivative, 0.01536404, 0.01731051, 0.00011734",
    "second-derivative, -9.67357e-4, 1.365e-4, 1.49288e-5"
  })
  void theBladderIsFilteredAsSciPyDoes(String operation, double first, double middle, double last) {
    var spectrum =
        at(
            run("transform", bladder(), "--operation", operation, "--window", 7, "--degree", 3),
            600,
            100);
    assertThat(new double[] {spectrum[0], spectrum[17], spectrum[39]})
        .containsExactly(new double[] {first, middle, last}, within(1e-6));
  }

  @Test
  void absorbanceAndFormulasGoByWavelength() {
    var input = save(Cubes.of(3, 2, 6, (x, y, band) -> x == 2 ? 0 : 0.1 * (band + 1)));
    assertThat(at(run("transform", input), 0, 0)[0]).isCloseTo(1, within(1e-6));
    var maths =
        run(
            "transform",
            input,
            "--formula",
            "ratio = (r700 - r475) / (r700 + r475); -b2^2 + max(1, 2)");
    assertThat(maths.metadata().channelNames().get(0)).isEqualTo("ratio");
    assertThat(at(maths, 0, 0)).containsExactly(new double[] {0.6, 1.96}, within(1e-6));
    assertThat(at(maths, 2, 0)[0]).isNaN();
    for (var formula : List.of("r900", "b7", "exec(b1)", "b1 +", "(b1", "2")) {
      Cli.refused(
          "transform",
          "--input",
          input,
          "--formula",
          formula,
          "--output",
          folder.resolve("no.hdr"));
    }
  }

  @Test
  void anglesIgnoreBrightnessAndClustersFindPlantedSpectra() throws IOException {
    var random = new Random(4);
    var spectra = Stream.generate(() -> random.doubles(6, 0.1, 1).toArray()).limit(3).toList();
    var library =
        Files.write(
            folder.resolve("library.csv"),
            Stream.concat(
                    Stream.of("nm,a,b,c"),
                    IntStream.range(0, 6)
                        .mapToObj(
                            b ->
                                450
                                    + 50 * b
                                    + ","
                                    + spectra.get(0)[b]
                                    + ","
                                    + spectra.get(1)[b]
                                    + ","
                                    + spectra.get(2)[b]))
                .toList());
    IntUnaryOperator kind = x -> x < 30 ? 0 : x < 50 ? 1 : 2;
    var expected = Cubes.of(60, 9, 1, (x, y, b) -> kind.applyAsInt(x) + 1).load(Progress.Task.NONE);
    var matches = folder.resolve("matches.tif");
    run(
        "match",
        save(Cubes.of(60, 9, 6, (x, y, b) -> (y + 1) * spectra.get(kind.applyAsInt(x))[b])),
        "--library",
        library,
        "--matches",
        matches);
    assertThat(Cubes.samples(matches)).isDeepEqualTo(expected);
    var noisy =
        save(
            Cubes.of(
                60,
                9,
                6,
                (x, y, b) -> spectra.get(kind.applyAsInt(x))[b] + 0.02 * random.nextGaussian()));
    assertThat(run("cluster", noisy, "--count", 3).load(Progress.Task.NONE))
        .isDeepEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "components,method,pca,tree",
    "transform,operation,absorbance,tree",
    "transform,operation,derivative,compact"
  })
  void aResultCanBeTrainedOnAndItsModelTakesNothingElse(
      String command, String key, String value, String kind) throws IOException {
    var painting = Painting.forTraining();
    var plain = save(painting.cube());
    run(command, plain, "--" + key, value);
    var labels = Cubes.save(painting.labels(), folder.resolve("labels.tif"));
    var dataset =
        Files.writeString(
            folder.resolve("d.csv"), "image,labels,patient\n" + command + ".hdr,labels.tif,A\n");
    var model = folder.resolve("m.zip");
    Cli.ok(
        "train",
        "--dataset",
        dataset,
        "--positive",
        2,
        "--model",
        kind,
        "--epochs",
        6,
        "--output",
        model);
    var found = folder.resolve("found");
    Cli.ok(
        "detect", "--input", folder.resolve(command + ".hdr"), "--model", model, "--output", found);
    assertThat(
            Cli.ok(
                    "compare",
                    "--predicted",
                    found.resolve("margin.geojson"),
                    "--truth",
                    labels,
                    "--positive",
                    2)
                .number("jaccard"))
        .isGreaterThan(0.9);
    Cli.refused("detect", "--input", plain, "--model", model);
  }
}
