package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** Each kind of instrument is simulated from its parts, and must give its matrices back. */
class InstrumentsTest {
  private static final double[] SAMPLE =
      Matrix4.product(
          Matrix4.diagonal(1, 0.6, 0.6, 0.4),
          Optics.retarder(35, 110),
          Optics.rotator(7),
          Optics.linearDiattenuator(0.2, 140));
  private static final double[] SONY = {90, 45, 135, 0};
  private static final double[] NOTHING = Matrix4.diagonal(1, 1, 1, 1);

  @TempDir Path folder;

  /** Unpolarized light through some parts, last part first, and 100 counts of dark level. */
  private static double counts(double[]... parts) {
    return 100 + 2000 * Matrix4.product(parts)[0];
  }

  private Object[] command(Object input, int side, Object... keys) {
    var dark =
        Cubes.save(Matrices.image(side, side, 1, (x, y, k) -> 100), folder.resolve("dark.tif"));
    return Matrices.with(
        keys,
        "mueller-angles",
        "--input",
        input,
        "--dark",
        dark,
        "--output",
        folder.resolve("m.tif"));
  }

  private void assertSample(String prefix, int rows, int columns, int pixel, double scale) {
    var m = Matrices.byName(folder.resolve("m.tif"));
    m.keySet().removeIf(name -> !name.startsWith(prefix));
    assertThat(m).hasSize(rows * columns);
    for (var name : Elements.names("m", rows, columns)) {
      assertThat(m.get(prefix + name)[pixel] / scale)
          .as(name)
          .isCloseTo(SAMPLE[Integer.parseInt(name.substring(1), 4)], within(1e-4));
    }
  }

  @Test
  void twoRetardersThatTurnAtOnceWithFilesNamedByAngle() {
    for (int nm : new int[] {450, 600}) {
      for (int step = 0; step < 25; step++) {
        double angle = 7.2 * step - 30;
        double value =
            counts(
                Optics.polarizer(90),
                Optics.retarder(nm == 450 ? 110 : 83, 5 * angle - 2),
                SAMPLE,
                Optics.retarder(127, angle + 3),
                Optics.polarizer(0));
        var name = "%s (%s deg).tif".formatted(nm, Numbers.format(angle));
        Cubes.save(Matrices.image(2, 2, 1, (x, y, k) -> value), folder.resolve(name));
      }
    }
    Function<Integer, Object[]> withRatio =
        ratio ->
            command(
                folder.resolve("{nm} ({g} deg).tif"),
                2,
                "--wavelengths",
                "450 600",
                "--ratio",
                ratio,
                "--generator-retardance",
                127,
                "--analyzer-retardance",
                "110, 83",
                "--generator-offset",
                3,
                "--analyzer-offset",
                -2,
                "--analyzer-polarizer",
                90);
    assertThat(Cli.ok(withRatio.apply(5)).number("misfit")).isLessThan(1e-6);
    assertSample("450 nm ", 4, 4, 3, 1000);
    assertSample("600 nm ", 4, 4, 3, 1000);
    assertThat(Cli.refused(withRatio.apply(1))).contains("fix only", "of the 16 elements");
    assertThat(
            Cli.ok(Matrices.with(new Object[] {"--frame", "as-measured"}, withRatio.apply(7)))
                .err())
        .contains("check the angles");
  }

  @ParameterizedTest
  @CsvSource({
    "retarder,retarder,4,4",
    "retarder,polarizer,3,4",
    "polarizer,retarder,4,3",
    "polarizer,polarizer,3,3"
  })
  void everyAngleWithEveryOtherAsAStackOrAsFiles(
      String generator, String analyzer, int rows, int columns) {
    int[] angles = {0, 30, 60, 135};
    var values = new double[16];
    for (int k = 0; k < 16; k++) {
      int g = angles[k % 4], a = angles[k / 4];
      boolean in = generator.equals("retarder"), out = analyzer.equals("retarder");
      double value =
          counts(
              Optics.polarizer(out ? 0 : a),
              out ? Optics.retarder(90, a) : NOTHING,
              SAMPLE,
              in ? Optics.retarder(90, g) : NOTHING,
              Optics.polarizer(in ? 0 : g));
      values[k] = value;
      Cubes.save(
          Matrices.image(2, 2, 1, (x, y, c) -> value),
          folder.resolve("a%s_g%03d.tif".formatted(a, g)));
    }
    Object[] optics = {"--generator", generator, "--analyzer", analyzer};
    Cli.ok(command(folder.resolve("a{a}_g{g}.tif"), 2, optics));
    assertSample("", rows, columns, 0, 1000);
    var stack =
        Cubes.save(Matrices.image(2, 2, 16, (x, y, k) -> values[k]), folder.resolve("stack.tif"));
    assertThat(Cli.refused(command(stack, 2, optics))).contains("\"generator_angles\"");
    Cli.ok(
        command(
            stack,
            2,
            Matrices.with(
                optics, "--generator-angles", "0 30 60 135", "--analyzer-angles", "0,30,60,135")));
    assertSample("", rows, columns, 0, 1000);
  }

  /** The light rises by a tenth from pixel to pixel, which must not read as polarization. */
  private Path exposures(IntFunction<double[]> beforeCamera, int count) {
    return Cubes.save(
        Matrices.image(
            16,
            16,
            count,
            (x, y, k) ->
                100
                    + (counts(Optics.polarizer(SONY[y % 2 * 2 + x % 2]), beforeCamera.apply(k))
                            - 100)
                        * (1 + 0.1 * (x - 8.5) + 0.01 * (y - 8.5))),
        folder.resolve("camera.tif"));
  }

  @ParameterizedTest
  @CsvSource({"camera, 3", "retarder-camera, 4"})
  void aPolarisationCamera(String analyzer, int rows) {
    var input =
        exposures(
            k ->
                Matrix4.product(
                    rows == 4 ? Optics.retarder(90, 60 * k) : NOTHING,
                    SAMPLE,
                    Optics.retarder(90, 20 * k),
                    Optics.polarizer(0)),
            9);
    Cli.ok(
        command(
            input,
            16,
            "--analyzer",
            analyzer,
            "--generator-angles",
            "0-160:20",
            "--ratio",
            3 * (rows - 3)));
    assertSample("", rows, 4, 8 * 4 + 4, 1000);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void aCalibratedCameraWhoseTableHasNoVOrAnEmptyOne(int columns) throws IOException {
    var states =
        IntStream.range(0, 5)
            .mapToObj(k -> Matrix4.product(Optics.retarder(90, 33 * k), Optics.polarizer(0)))
            .toList();
    var a =
        IntStream.range(0, 4 * columns)
            .mapToDouble(k -> Optics.polarizer(SONY[k / columns])[k % columns]);
    var w = IntStream.range(0, 20).mapToDouble(k -> states.get(k % 5)[k / 5 * 4]);
    var run =
        Cli.ok(
            "mueller",
            "--input",
            exposures(k -> Matrix4.product(SAMPLE, states.get(k)), 5),
            "--mosaic",
            "2x2",
            "--dark",
            Cubes.save(Matrices.image(16, 16, 1, (x, y, k) -> 100), folder.resolve("dark.tif")),
            "--analyzer",
            Matrices.table(folder.resolve("A.csv"), a.toArray(), columns),
            "--generator",
            Matrices.table(folder.resolve("W.csv"), w.toArray(), 5),
            "--frame",
            "as-measured",
            "--output",
            folder.resolve("m.tif"));
    assertThat(run.text("elements")).isEqualTo("3 x 4");
    assertSample("", 3, 4, 8 * 4 + 4, 2000);
  }

  @Test
  void threeLinearStatesASide() throws IOException {
    var a = IntStream.range(0, 9).mapToDouble(k -> Optics.polarizer(k / 3 * 60)[k % 3]).toArray();
    var w = IntStream.range(0, 9).mapToDouble(k -> a[k % 3 * 3 + k / 3]).toArray();
    var b =
        Matrices.image(
            2,
            1,
            9,
            (x, y, k) ->
                x
                    * (counts(Optics.polarizer(k / 3 * 60), SAMPLE, Optics.polarizer(k % 3 * 60))
                        - 100));
    var run =
        Cli.ok(
            "mueller",
            "--input",
            Cubes.save(b, folder.resolve("b.tif")),
            "--analyzer",
            Matrices.table(folder.resolve("A.csv"), a, 3),
            "--generator",
            Matrices.table(folder.resolve("W.csv"), w, 3),
            "--frame",
            "as-measured",
            "--output",
            folder.resolve("m.tif"));
    assertThat(run.rows().get(0)).containsEntry("dark", "1").containsEntry("invalid", "0");
    assertSample("", 3, 3, 1, 2000);
  }

  @ParameterizedTest
  @CsvSource({"3,4", "4,3", "3,3"})
  void aPartialMatrixGivesTheMapsThatItDefines(int rows, int columns) {
    var shape = new MatrixShape(rows, columns);
    var random = new Random(6);
    var matrices = new ArrayList<double[]>();
    var expected = new ArrayList<Map<String, Double>>();
    for (int n = 0; n < 300; n++) {
      double kept = random.nextDouble(0.2, 1),
          retardance = random.nextDouble(5, 170),
          azimuth = random.nextDouble(1, 89) + n % 2 * 90;
      double rotation = random.nextDouble(-40, 40),
          d = random.nextDouble(0.05, 0.7),
          passed = random.nextDouble(180);
      var depolarizer = Matrix4.diagonal(1, kept, kept, random.nextDouble(kept));
      var retarder =
          Matrix4.product(Optics.retarder(retardance, azimuth), Optics.rotator(rotation));
      var diattenuator = Optics.linearDiattenuator(d, passed);
      var m =
          rows > columns
              ? Matrix4.product(diattenuator, retarder, depolarizer)
              : Matrix4.product(depolarizer, retarder, diattenuator);
      matrices.add(m);
      var maps =
          new HashMap<>(
              Map.of(
                  "linear_depolarization",
                  1 - kept,
                  "linear_retardance_deg",
                  retardance,
                  "optical_rotation_deg",
                  rotation));
      maps.put(
          rows == columns ? "axis_deg" : "azimuth_deg", rows == columns ? azimuth % 90 : azimuth);
      maps.put(
          rows > columns
              ? "polarizance"
              : rows < columns ? "diattenuation" : "linear_diattenuation",
          d);
      if (rows <= columns) {
        maps.put("diattenuation_azimuth_deg", passed);
      }
      expected.add(maps);
    }
    var file =
        Cubes.save(
            shape.name(Matrices.image(matrices).select(shape.places())), folder.resolve("m.tif"));
    var maps = Matrices.decompose(folder, file);
    IntStream.range(0, 300)
        .forEach(
            i ->
                expected
                    .get(i)
                    .forEach((name, value) -> Matrices.assertMap(maps, name, i, value, i)));
    assertThat(maps.keySet()).doesNotContain("depolarization", "lambda3", "realizable");
    assertThat(Cli.refused("decompose", "--input", file, "--method", "symmetric"))
        .contains("needs all 16");
    assertThat(Cli.ok("matrix", "--input", file).rows().get(3)).containsEntry("V", "NaN");
  }

  @Test
  void partialMatricesAreLearnedFromAndDrawn() throws IOException {
    var shape = new MatrixShape(3, 4);
    var disc = new Discs(1);
    var image = disc.image(1, m -> m).select(shape.places());
    var dataset =
        Files.writeString(
            folder.resolve("d.csv"),
            "image,labels,patient\n" + Specimens.row(folder, "a", image, disc.labels()));
    var model = folder.resolve("tree.zip");
    assertThat(
            Cli.ok(
                    "train",
                    "--dataset",
                    dataset,
                    "--positive",
                    2,
                    "--model",
                    "tree",
                    "--output",
                    model)
                .number("accuracy"))
        .isGreaterThan(0.99);
    IntStream.range(0, 12)
        .forEach(k -> Cubes.save(image.select(k), folder.resolve(shape.names().get(k) + ".tif")));
    assertThat(
            Cli.ok("detect", "--input", folder.resolve("m12.tif"), "--model", model).number("area"))
        .isCloseTo(Math.PI * Math.pow(0.2 * Discs.SIDE, 2), withinPercentage(3));
    assertThat(
            Cli.ok(
                    "mosaic",
                    "--input",
                    folder.resolve("a.hdr"),
                    "--output",
                    folder.resolve("a.png"))
                .number("height"))
        .isLessThan(4 * 220);
  }

  @Test
  void theDiattenuationsAzimuthIsThatOfTheLightThatPasses() {
    var maps =
        Matrices.decompose(
            folder,
            List.of(
                SAMPLE, Optics.polarizer(0), Optics.polarizer(93), Optics.diattenuator(0, 0, 0.3)));
    var expected = new double[] {140, 0, 93, Double.NaN};
    IntStream.range(0, 4)
        .forEach(i -> Matrices.assertMap(maps, "diattenuation_azimuth_deg", i, expected[i], i));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0 22,5 45",
        "0;22,5; 45",
        "0,22.5,45",
        "0, 22.5 , 45",
        "0\u00b0, 22.5\u00b0, 45\u00b0",
        "0 to 45:22.5"
      })
  void anglesAreReadAsPeopleTypeThem(String text) {
    assertThat(Readings.parse("angles", text)).containsExactly(0, 22.5, 45);
  }
}
