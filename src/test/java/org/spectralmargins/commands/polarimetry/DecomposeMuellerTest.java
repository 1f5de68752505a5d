package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.spectralmargins.commands.polarimetry.Matrices.assertMap;
import static org.spectralmargins.polarimetry.Matrix4.diagonal;
import static org.spectralmargins.polarimetry.Matrix4.product;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.complex.Complex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** Composes random factors, and expects them back. */
class DecomposeMuellerTest {
  private static final int COUNT = 3000;

  @TempDir Path folder;
  private final Random random = new Random(1);

  private record Retarder(double linear, double azimuth, double rotation) {
    double[] matrix() {
      return product(Optics.retarder(linear, azimuth), Optics.rotator(rotation));
    }

    double total() {
      return 2
          * Math.toDegrees(
              Math.acos(Math.cos(Math.toRadians(linear / 2)) * Math.cos(Math.toRadians(rotation))));
    }

    void assertIn(Map<String, float[]> maps, int i) {
      assertMap(maps, "retardance_deg", i, total(), this);
      assertMap(maps, "linear_retardance_deg", i, linear, this);
      assertMap(maps, "azimuth_deg", i, azimuth, this);
      assertMap(maps, "optical_rotation_deg", i, rotation, this);
    }
  }

  private Retarder retarder(double largest) {
    return new Retarder(
        random.nextDouble(1, largest),
        random.nextDouble(180),
        random.nextDouble(-largest, largest) / 2);
  }

  private double[] diattenuator(double length) {
    var turn = retarder(179).matrix();
    return Optics.diattenuator(length * turn[5], length * turn[9], length * turn[13]);
  }

  private static double[] transposed(double[] m) {
    var out = new double[16];
    Matrix4.transpose(m, out);
    return out;
  }

  /** Either 0, or anything from 1e-9 to 1, so that every closeness of two values is met. */
  private double gap() {
    return random.nextInt(8) == 0
        ? 0
        : Math.pow(10, -random.nextDouble(random.nextBoolean() ? 9 : 1));
  }

  @ParameterizedTest
  @CsvSource({"lu-chipman,smallest", "lu-chipman,1996", "reverse,smallest", "reverse,1996"})
  void polarFactorsComeBack(String method, String rule) {
    var matrices = new ArrayList<double[]>();
    var checks = new ArrayList<Consumer<Map<String, float[]>>>();
    for (int n = 0; n < COUNT; n++) {
      int i = n;
      double s1 = random.nextDouble(0.2, 1),
          s2 = s1 * (1 - 0.6 * gap()),
          s3 = s2 * (1 - 0.6 * gap());
      boolean negative = n % 3 == 0 && (rule.equals("1996") || s2 - s3 > 0.05);
      double sign = negative && rule.equals("1996") ? -1 : 1;
      var axes = retarder(179).matrix();
      var depolarizer =
          product(axes, diagonal(1, sign * s1, sign * s2, negative ? -s3 : s3), transposed(axes));
      depolarizer[4 + 4 * (n % 3)] = random.nextDouble(-0.1, 0.1);
      var retarder = retarder(179);
      double d = random.nextDouble(0.8);
      boolean forward = method.equals("lu-chipman");
      var m =
          forward
              ? product(depolarizer, retarder.matrix(), diattenuator(d))
              : product(diattenuator(d), retarder.matrix(), transposed(depolarizer));
      matrices.add(Matrix4.scale(m, Math.pow(10, random.nextDouble(-20, 20))));
      checks.add(
          maps -> {
            retarder.assertIn(maps, i);
            assertMap(maps, forward ? "diattenuation" : "polarizance", i, d, i);
            assertMap(maps, "depolarization", i, 1 - (s1 + s2 + s3) / 3, i);
          });
    }
    var maps =
        Matrices.decompose(
            folder,
            matrices,
            "--method",
            method,
            "--negative-determinant",
            rule,
            "--normalized",
            false);
    checks.forEach(check -> check.accept(maps));
  }

  /** Four Jones matrices that are orthonormal, mixed by weights, have those as eigenvalues. */
  private double[] mixture(double[] weights) {
    var basis = new Complex[4][4];
    var m = new double[16];
    for (int n = 0; n < 4; n++) {
      var v = basis[n];
      Arrays.setAll(v, k -> new Complex(random.nextGaussian(), random.nextGaussian()));
      for (int earlier = 0; earlier < n; earlier++) {
        var u = basis[earlier];
        var overlap = dot(u, v);
        Arrays.setAll(v, k -> v[k].subtract(u[k].multiply(overlap)));
      }
      double length = Math.sqrt(dot(v, v).getReal());
      Arrays.setAll(v, k -> v[k].divide(length));
      for (int k = 0; k < 16; k++) {
        m[k] += weights[n] * dot(times(pauli(k / 4), v), times(v, pauli(k % 4))).getReal();
      }
    }
    return m;
  }

  private static Complex dot(Complex[] a, Complex[] b) {
    return IntStream.range(0, 4)
        .mapToObj(k -> a[k].conjugate().multiply(b[k]))
        .reduce(Complex::add)
        .orElseThrow();
  }

  private static Complex[] times(Complex[] a, Complex[] b) {
    return IntStream.range(0, 4)
        .mapToObj(k -> a[k & 2].multiply(b[k & 1]).add(a[(k & 2) + 1].multiply(b[2 + (k & 1)])))
        .toArray(Complex[]::new);
  }

  private static Complex[] pauli(int index) {
    Complex o = Complex.ZERO, l = Complex.ONE, i = Complex.I;
    return new Complex[][] {
          {l, o, o, l}, {l, o, o, l.negate()}, {o, l, l, o}, {o, i.negate(), i, o}
        }
        [index];
  }

  @Test
  void eigenvaluesComeBackHoweverCloseTheyAre() {
    var weights = new ArrayList<double[]>();
    for (int n = 0; n < 3 * COUNT; n++) {
      double l3 = n % 3 == 0 ? 0 : n % 3 == 1 ? gap() : -1e-4 - 0.1 * gap();
      double l2 = l3 + gap(), l1 = l2 + gap(), l0 = l1 + gap() + (n % 3 == 1 ? 1e-9 : 0.5);
      weights.add(DoubleStream.of(l0, l1, l2, l3).map(l -> l / (l0 + l1 + l2 + l3)).toArray());
    }
    var maps = Matrices.decompose(folder, weights.stream().map(this::mixture).toList());
    for (int i = 0; i < weights.size(); i++) {
      for (int k = 0; k < 4; k++) {
        assertThat((double) maps.get("lambda" + k)[i]).isCloseTo(weights.get(i)[k], within(4e-7));
      }
      assertThat(maps.get("realizable")[i]).isEqualTo(i % 3 == 2 ? 0 : 1);
    }
  }

  @Test
  void theNearestPhysicalMatrixLowersAndClipsTheEigenvalues() {
    var physical = mixture(new double[] {4, 3, 2, 1});
    var input =
        Cubes.save(
            Matrices.image(List.of(mixture(new double[] {0.8, 0.3, 0.01, -0.11}), physical)),
            folder.resolve("m.hdr"));
    var nearest = folder.resolve("nearest.hdr");
    Cli.ok("decompose", "--input", input, "--method", "nearest-physical", "--output", nearest);
    var maps = Matrices.decompose(folder, nearest);
    IntStream.range(0, 4)
        .forEach(k -> assertMap(maps, "lambda" + k, 0, new double[] {0.75, 0.25, 0, 0}[k], k));
    assertThat(maps.get("realizable")).containsOnly(1);
    IntStream.range(0, 16)
        .forEach(k -> assertThat(Cubes.samples(nearest)[k][1]).isEqualTo((float) physical[k]));
  }

  @Test
  void symmetricFactorsComeBack() {
    var matrices = new ArrayList<double[]>();
    var expected = new ArrayList<Map<String, Double>>();
    for (int n = 0; n < 500; n++) {
      var values =
          new ArrayList<>(
              List.of(
                  random.nextDouble(0.7, 0.9),
                  random.nextDouble(0.4, 0.6),
                  n % 2 == 0 ? 0.3 : -0.1));
      Collections.shuffle(values, random);
      Retarder entrance = retarder(28), exit = retarder(150);
      double first = random.nextDouble(0.7), last = random.nextDouble(0.7);
      var core = diagonal(1, values.get(0), values.get(1), values.get(2));
      matrices.add(
          product(diattenuator(last), exit.matrix(), core, entrance.matrix(), diattenuator(first)));
      expected.add(
          Map.of(
              "entrance_diattenuation",
              first,
              "exit_diattenuation",
              last,
              "entrance_retardance_deg",
              entrance.total(),
              "exit_retardance_deg",
              exit.total(),
              "depolarizer_q",
              values.get(0),
              "depolarizer_u",
              values.get(1),
              "depolarizer_v",
              values.get(2),
              "retardance_deg",
              Math.toDegrees(
                  Math.acos(Matrix4.traceOfProduct(exit.matrix(), entrance.matrix()) / 2 - 1))));
    }
    matrices.add(product(retarder(90).matrix(), diattenuator(0.4)));
    expected.add(Map.of("entrance_diattenuation", Double.NaN, "exit_retardance_deg", Double.NaN));
    var maps = Matrices.decompose(folder, matrices, "--method", "symmetric");
    IntStream.range(0, expected.size())
        .forEach(i -> expected.get(i).forEach((name, value) -> assertMap(maps, name, i, value, i)));
  }

  @Test
  void aThinLayerRepeatedGivesBackItsProperties() {
    double share = 0x1p-26;
    var matrices = new ArrayList<double[]>();
    var expected = new ArrayList<Map<String, Double>>();
    for (int n = 0; n < 500; n++) {
      var r = retarder(110);
      double linear = random.nextDouble(0.5), circular = random.nextDouble(-0.3, 0.3);
      var loss = random.doubles(3, 0, 2.5).toArray();
      var m =
          product(
              new Retarder(r.linear * share, r.azimuth, r.rotation * share).matrix(),
              Optics.diattenuator(0.6 * linear * share, 0.8 * linear * share, circular * share),
              diagonal(1, 1 - loss[0] * share, 1 - loss[1] * share, 1 - loss[2] * share));
      for (int doubling = 0; doubling < 26; doubling++) {
        m = product(m, m);
      }
      matrices.add(m);
      expected.add(
          Map.of(
              "linear_dichroism",
              linear,
              "circular_dichroism",
              circular,
              "linear_retardance_deg",
              r.linear,
              "azimuth_deg",
              r.azimuth,
              "optical_rotation_deg",
              r.rotation,
              "retardance_deg",
              Math.hypot(r.linear, 2 * r.rotation),
              "log_depolarization_q",
              loss[0],
              "log_depolarization_u",
              loss[1],
              "log_depolarization_v",
              loss[2]));
    }
    for (var noLogarithm :
        List.of(
            Optics.mirror(),
            Optics.polarizer(20),
            diagonal(1, 0.5, -0.3, -0.2),
            diagonal(1, 0.5, 0.5, -0.1))) {
      matrices.add(noLogarithm);
      expected.add(Map.of("retardance_deg", Double.NaN, "linear_dichroism", Double.NaN));
    }
    var maps = Matrices.decompose(folder, matrices, "--method", "differential");
    IntStream.range(0, expected.size())
        .forEach(i -> expected.get(i).forEach((name, value) -> assertMap(maps, name, i, value, i)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lu-chipman", "reverse", "symmetric", "differential", "nearest-physical"})
  void aPixelWithoutLightOrNumbersIsUndefinedAndSparesItsNeighbour(String method) {
    var good =
        product(
            diagonal(1, 0.6, 0.5, 0.4), Optics.retarder(30, 20), Optics.diattenuator(0.1, 0, 0));
    var missing = new double[16];
    Arrays.fill(missing, Double.NaN);
    var matrices =
        List.of(
            new double[16],
            diagonal(-1, -1, -1, -1),
            missing,
            diagonal(1, 1, Double.NaN, 1),
            diagonal(1, 1, 1, Double.POSITIVE_INFINITY),
            good);
    Matrices.decompose(folder, matrices, "--method", method)
        .forEach(
            (name, map) -> {
              int undefined = name.matches("diattenuation|polarizance") ? 3 : 5;
              IntStream.range(0, undefined)
                  .forEach(i -> assertThat(map[i]).as("%s %s", name, i).isNaN());
              assertThat(map[5]).as(name).isFinite();
            });
  }

  @Test
  void theSpreadOfAzimuthsWrapsAround180() {
    // Columns alternate between 175 and 5 degrees, so a window holds two of one and one of the
    // other.
    var image =
        Matrices.image(
            200,
            100,
            16,
            (x, y, k) -> Optics.retarder(y == 50 && x == 9 ? 0 : 40, x % 2 == 0 ? 175 : 5)[k]);
    var spread =
        Matrices.decompose(folder, Cubes.save(image, folder.resolve("m.tif")), "--spread", 1)
            .get("azimuth_spread_deg");
    double length = Math.hypot(Math.cos(Math.toRadians(10)), Math.sin(Math.toRadians(10)) / 3);
    for (int y = 0; y < 100; y++) {
      assertThat((double) spread[200 * y + 77])
          .isCloseTo(Math.toDegrees(Math.sqrt(-2 * Math.log(length))) / 2, within(1e-3));
    }
    assertThat(spread[200 * 50 + 9]).isNaN();
    assertThat(spread[200 * 50 + 10]).isBetween(4f, 6f);
  }

  @Test
  void mapsGoToATableToo() throws IOException {
    var input = Matrices.table(folder.resolve("one.csv"), Optics.retarder(70, 25), 4);
    Cli.ok("decompose", "--input", input, "--output", folder.resolve("maps.csv"));
    var row = Cli.rowsOf(Files.readString(folder.resolve("maps.csv"))).get(0);
    assertThat(Double.valueOf(row.get("azimuth_deg"))).isCloseTo(25, within(1e-3));
  }

  @Test
  void aSpectralCubeIsRefused() {
    for (int bands : new int[] {15, 32}) {
      var cube = Cubes.save(Cubes.of(3, 3, bands, (x, y, b) -> 1), folder.resolve("cube.hdr"));
      assertThat(Cli.refused("decompose", "--input", cube, "--output", folder.resolve("o.hdr")))
          .contains("cube.hdr", "16");
    }
  }
}
