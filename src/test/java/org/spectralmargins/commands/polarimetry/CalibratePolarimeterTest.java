package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Hints;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter.Standard;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.calibration.EigenvalueCalibration;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

class CalibratePolarimeterTest {
  private static final double[] TEST_MATRIX =
      Matrix4.product(
          Matrix4.diagonal(1, 0.7, 0.6, 0.5),
          Optics.retarder(35, 20),
          Optics.diattenuator(0.1, 0.2, -0.1));

  @TempDir Path folder;

  private Object[] command(List<Cube> references, Cube dark, LightPath path, Object... options) {
    var keys = List.of("air", "polarizer0", "polarizer90", "plate");
    var words =
        new ArrayList<Object>(
            List.of(
                "calibrate-polarimeter", "--geometry", path, "--output", folder.resolve("out")));
    for (int i = 0; i < 4; i++) {
      words.addAll(
          List.of(
              "--" + keys.get(i),
              Cubes.save(references.get(i), folder.resolve(keys.get(i) + ".hdr"))));
    }
    words.addAll(List.of("--dark", Cubes.save(dark, folder.resolve("dark.hdr"))));
    return Matrices.with(options, words.toArray());
  }

  private static List<Cube> references(SimulatedPolarimeter instrument, int side, double... nm) {
    return Stream.of(Standard.values())
        .map(
            standard ->
                Wavelengths.join(
                    Arrays.stream(nm)
                        .mapToObj(at -> instrument.reference(standard, side, side, at))
                        .toList()))
        .toList();
  }

  private static void assertSame(Cube actual, Cube expected, double tolerance) {
    var found = actual.load(Progress.Task.NONE);
    var truth = expected.load(Progress.Task.NONE);
    assertThat(found).hasSameDimensionsAs(truth);
    for (int k = 0; k < truth.length; k++) {
      assertThat(found[k])
          .containsExactly(truth[k], within((float) tolerance * truth[k / 16 * 16][0]));
    }
  }

  @ParameterizedTest
  @EnumSource(LightPath.class)
  void exactDataGiveBackTheInstrumentAtEachWavelength(LightPath path) {
    var instrument = new SimulatedPolarimeter(path.name().length(), path, 0, 0);
    var rows =
        Cli.ok(command(references(instrument, 3, 450, 600), instrument.dark(3, 3, 450), path))
            .rows();
    assertSame(
        CubeFiles.open(folder.resolve("out/A.csv"), Hints.of(Hints.Purpose.STATES)),
        Wavelengths.join(List.of(instrument.analyzer(1, 1, 450), instrument.analyzer(1, 1, 600))),
        1e-6);
    assertSame(
        CubeFiles.open(folder.resolve("out/W.csv"), Hints.of(Hints.Purpose.STATES)),
        Wavelengths.join(List.of(instrument.generator(1, 1, 450), instrument.generator(1, 1, 600))),
        1e-6);
    Map.of(
            "wavelength_nm",
            600.0,
            "polarizer_deg",
            89.2,
            "plate_deg",
            31.3,
            "plate_retardance_deg",
            77.0)
        .forEach(
            (column, value) ->
                assertThat(Double.valueOf(rows.get(1).get(column))).isCloseTo(value, within(1e-3)));
    assertThat(Double.valueOf(rows.get(1).get("quality_db"))).isLessThan(-100);
    assertThat(Double.valueOf(rows.get(1).get("condition_w"))).isBetween(Math.sqrt(3), 2.5);
  }

  @ParameterizedTest
  @EnumSource(LightPath.class)
  void everyPixelIsSolvedAndTheGeometryPicksTheFrame(LightPath path) {
    var instrument = new SimulatedPolarimeter(5, path, 0, 4);
    var dark = instrument.dark(12, 12, 550);
    var centre =
        Cubes.save(
            Matrices.image(12, 12, 1, (x, y, k) -> x == 4 && y == 7 ? 1 : 0),
            folder.resolve("region.tif"));
    Cli.ok(
        command(
            references(instrument, 12, 500, 550),
            dark,
            path,
            "--per-pixel",
            true,
            "--region",
            centre));
    assertSame(
        CubeFiles.open(folder.resolve("out/W.hdr")).select(IntStream.range(16, 32).toArray()),
        instrument.generator(12, 12, 550),
        1e-6);

    var specimen = new CervixPhantom(2, 12, 12).mueller(550);
    Cli.ok(
        "mueller",
        "--input",
        Cubes.save(instrument.measure(specimen, 0), folder.resolve("b.tif")),
        "--dark",
        folder.resolve("dark.hdr"),
        "--analyzer",
        folder.resolve("out/A.hdr"),
        "--generator",
        folder.resolve("out/W.hdr"),
        "--output",
        folder.resolve("m.hdr"));
    assertSame(CubeFiles.open(folder.resolve("m.hdr")), specimen, 5e-5);
  }

  @ParameterizedTest
  @EnumSource(LightPath.class)
  void aTenthOfAPercentOfNoiseLeavesATestMatrixWithinTwoThousandths(LightPath path) {
    var random = new Random(3);
    var errors = new double[60];
    for (int trial = 0; trial < errors.length; trial++) {
      var instrument = new SimulatedPolarimeter(trial, path, 0, 0);
      var dark = Elements.at(instrument.dark(1, 1, 550), 0, 0)[0];
      var measured =
          references(instrument, 1, 550).stream()
              .map(cube -> Elements.at(cube, 0, 0))
              .toArray(double[][]::new);
      double noise = 1e-3 * (Arrays.stream(measured[0]).average().orElseThrow() - dark);
      for (var b : measured) {
        Arrays.setAll(b, k -> b[k] - dark + noise * random.nextGaussian());
      }
      var calibration = new EigenvalueCalibration(measured, 30, path, "trial");
      double[] a = new double[16], w = new double[16];
      Matrix4.invert(calibration.analyzer(), a);
      Matrix4.invert(calibration.generator(), w);
      var frame = path.isBackscatter() ? Optics.mirror() : Matrix4.diagonal(1, 1, 1, 1);
      var m =
          Matrix4.product(
              frame,
              a,
              Elements.at(instrument.analyzer(1, 1, 550), 0, 0),
              frame,
              TEST_MATRIX,
              Elements.at(instrument.generator(1, 1, 550), 0, 0),
              w);
      errors[trial] =
          IntStream.range(0, 16)
              .mapToDouble(k -> Math.abs(m[k] / m[0] - TEST_MATRIX[k]))
              .max()
              .orElseThrow();
      assertThat(calibration.qualityDb()).isBetween(-60.0, -40.0);
    }
    Arrays.sort(errors);
    assertThat(errors[56]).as("the 95th percentile").isLessThan(2e-3);
  }

  @ParameterizedTest
  @CsvSource({"90,0,0", "90,45,45", "90,45,40", "180,30,30", "2,30,30"})
  void ambiguousReferencesAreRefused(double retardance, double axis, double stated) {
    var instrument = new SimulatedPolarimeter(1, LightPath.TRANSMISSION, 1, 0);
    var references = new ArrayList<>(references(instrument, 1, 550));
    references.set(
        3,
        instrument.measure(
            Elements.constant(
                references.get(3).metadata().withEncoding(Encoding.FLOAT),
                Optics.retarder(retardance, axis)),
            1));
    assertThat(
            Cli.refused(
                command(
                    references,
                    instrument.dark(1, 1, 550),
                    LightPath.TRANSMISSION,
                    "--plate-angle",
                    stated)))
        .contains("more than one solution");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"0,1", "0,3", "1,3", "2,3"})
  void swappedReferencesAreRefused(int one, int other) {
    var instrument = SimulatedPolarimeter.of(1);
    var references = new ArrayList<>(references(instrument, 4, 550));
    Collections.swap(references, one, other);
    assertThat(Cli.refused(command(references, instrument.dark(4, 4, 550), LightPath.REFLECTION)))
        .contains("air.hdr");
  }

  @Test
  void saturatedReferencesAreRefused() {
    var instrument = SimulatedPolarimeter.of(1);
    assertThat(
            Cli.refused(
                command(
                    references(instrument, 4, 550),
                    instrument.dark(4, 4, 550),
                    LightPath.REFLECTION,
                    "--saturation",
                    30000)))
        .contains("Only 0 of the region's 16 pixels");
  }

  /** The references of a noiseless instrument, of which one has its 16 counts changed. */
  private Object[] spoiled(int which, UnaryOperator<double[]> change) {
    var instrument = new SimulatedPolarimeter(2, LightPath.TRANSMISSION, 0, 0);
    var references = new ArrayList<>(references(instrument, 1, 550));
    references.set(
        which,
        Elements.constant(
            references.get(which).metadata(),
            change.apply(Elements.at(references.get(which), 0, 0))));
    return command(references, instrument.dark(1, 1, 550), LightPath.TRANSMISSION);
  }

  @Test
  void eachReferenceIsRebuiltAsEvidence() throws IOException {
    var run = Cli.ok(spoiled(0, b -> b));
    assertThat(run.number("misfit_plate")).isLessThan(1e-5);
    assertThat(run.err()).doesNotContain("poorly");
    var rows = Cli.rowsOf(Files.readString(folder.resolve("out/references.csv")));
    assertThat(rows)
        .extracting(row -> row.get("reference"))
        .containsExactly("air", "polarizer0", "polarizer90", "plate");
    assertThat(Double.valueOf(rows.get(2).get("m02")))
        .isCloseTo(Math.sin(Math.toRadians(2 * 89.2)), within(1e-5));
    assertThat(Double.valueOf(rows.get(3).get("m33")))
        .isCloseTo(Math.cos(Math.toRadians(84)), within(1e-4));
  }

  @ParameterizedTest
  @CsvSource({
    "1, polarizer0, -400, lower",
    "2, polarizer90, 500, higher",
    "0, air, 2000, higher",
    "3, plate, -2000, lower"
  })
  void aWrongDarkLevelIsTracedToItsReference(int which, String name, double counts, String way) {
    var run = Cli.ok(spoiled(which, b -> Arrays.stream(b).map(value -> value + counts).toArray()));
    assertThat(run.err())
        .contains(
            "likely cause is %s, whose dark level fits %.0f counts %s"
                .formatted(name, Math.abs(counts), way));
  }

  @Test
  void aPolariserThatComesBackFarFromPhysicalIsRefusedThoughTheQualityPasses() {
    assertThat(Cli.refused(spoiled(1, b -> Arrays.stream(b).map(value -> value - 1500).toArray())))
        .contains("do not come back as physical", "misfits: air", "likely cause is polarizer0");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"0, air", "1, polarizer0", "2, polarizer90", "3, plate"})
  void aSpoiledFrameIsTracedToItsReference(int which, String name) {
    for (int frame : new int[] {3, 9, 12}) {
      int flickered = frame;
      var run =
          Cli.run(
              spoiled(
                  which,
                  b ->
                      IntStream.range(0, 16)
                          .mapToDouble(k -> b[k] + (k == flickered ? 3000 : 0))
                          .toArray()));
      assertThat(run.err()).contains("the likely cause is " + name + ")");
    }
  }
}
