package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.IntSupplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** Aligning, binning and denoising a simulated cervix's intensities. */
class PreparedFramesTest {
  private static final int WIDTH = 320;
  private static final int HEIGHT = 240;
  private static final int MOST_SHIFT = 3;

  @TempDir Path folder;

  private Cli build(Cube counts, SimulatedPolarimeter instrument, double[] nm, Object... keys) {
    BiFunction<String, DoubleFunction<Cube>, Path> save =
        (name, each) ->
            Cubes.save(
                Wavelengths.join(Arrays.stream(nm).mapToObj(each).toList()), folder.resolve(name));
    int width = counts.width(), height = counts.height();
    return Cli.ok(
        Matrices.with(
            keys,
            "mueller",
            "--input",
            Cubes.save(counts, folder.resolve("b.hdr")),
            "--dark",
            save.apply(
                "dark.hdr",
                at ->
                    new SimulatedPolarimeter(1, LightPath.REFLECTION, 0, 0)
                        .dark(width, height, at)),
            "--analyzer",
            save.apply("A.hdr", at -> instrument.analyzer(width, height, at)),
            "--generator",
            save.apply("W.hdr", at -> instrument.generator(width, height, at)),
            "--output",
            folder.resolve("m.hdr")));
  }

  private Map<String, float[]> maps() {
    return Matrices.decompose(folder, folder.resolve("m.hdr"));
  }

  /** Each frame but the first is cut from a place of its own, and binned to the camera's pixels. */
  private static Cube slid(Cube counts, int fine, IntSupplier shift) {
    var frames = new ArrayList<Cube>();
    for (int k = 0; k < counts.channelCount(); k++) {
      int left = fine * MOST_SHIFT + Integer.signum(k) * shift.getAsInt();
      int top = fine * MOST_SHIFT + Integer.signum(k) * shift.getAsInt();
      frames.add(
          Resize.of(
              counts.select(k).crop(new Region(left, top, fine * WIDTH, fine * HEIGHT)), fine));
    }
    return Concatenation.of(frames).inMemory(Progress.Task.NONE);
  }

  /** Whole pixels with the camera's noise, and thirds of a pixel without it. */
  @ParameterizedTest
  @CsvSource({"1, 1, 450 550 600", "3, 0, 550"})
  void aSpecimenThatSlidGivesTheStillOnesRetardance(int fine, double noise, String wavelengths) {
    var nm = Stream.of(wavelengths.split(" ")).mapToDouble(Double::parseDouble).toArray();
    int rim = fine * MOST_SHIFT;
    var phantom = new CervixPhantom(1, fine * WIDTH + 2 * rim, fine * HEIGHT + 2 * rim);
    var instrument = new SimulatedPolarimeter(1, LightPath.REFLECTION, noise, 0);
    var counts =
        Wavelengths.join(
                Arrays.stream(nm)
                    .mapToObj(at -> instrument.measure(phantom.mueller(at), 1))
                    .toList())
            .inMemory(Progress.Task.NONE);
    build(slid(counts, fine, () -> 0), instrument, nm);
    var still = maps();
    var m00 = Cubes.samples(folder.resolve("m.hdr"))[0];
    var inside = IntStream.range(0, m00.length).filter(i -> awayFromHolder(m00, i)).toArray();
    var random = new Random(1);
    var moved = slid(counts, fine, () -> random.nextInt(-rim, rim + 1));
    for (boolean register : new boolean[] {false, true}) {
      assertThat(build(moved, instrument, nm, "--register", register).err())
          .doesNotContain("structure");
      maps()
          .forEach(
              (name, map) -> {
                if (name.endsWith("linear_retardance_deg")) {
                  var errors =
                      Arrays.stream(inside)
                          .mapToDouble(i -> Math.abs(map[i] - still.get(name)[i]))
                          .sorted()
                          .toArray();
                  // Interpolating cannot restore the few details that are finer than a pixel.
                  double worst = errors[fine == 1 ? errors.length - 1 : errors.length * 999 / 1000];
                  assertThat(worst).as(name).isBetween(register ? 0.0 : 5, register ? 1.0 : 180);
                }
              });
    }
  }

  private static boolean awayFromHolder(float[] m00, int pixel) {
    var around =
        new Region(pixel % WIDTH, pixel / WIDTH, 1, 1)
            .grow(5)
            .intersect(new Region(0, 0, WIDTH, HEIGHT));
    return IntStream.range(0, around.area())
        .allMatch(i -> m00[around.row(i) * WIDTH + around.column(i)] > 0.1);
  }

  @Test
  void framesWithoutStructureStayWhereTheyAre() {
    var instrument = SimulatedPolarimeter.of(1);
    var air = instrument.reference(SimulatedPolarimeter.Standard.AIR, 80, 70, 550);
    var run = build(air, instrument, new double[] {550}, "--register", true);
    assertThat(run.number("largest_shift_px")).isZero();
    assertThat(run.err()).contains("16 frames", "too little structure");
  }

  @Test
  void binningAndDenoisingLowerTheNoiseAndDenoisingKeepsAnEdge() {
    double[] nm = {550};
    var instrument = new SimulatedPolarimeter(1, LightPath.REFLECTION, 4, 1);
    var halves =
        Stream.of(10, 70)
            .map(
                each ->
                    Matrix4.scale(
                        Matrix4.product(Discs.DEPOLARIZER, Optics.retarder(each, 20)), 0.4))
            .toList();
    var flat = Specimens.mueller(80, 80, (x, y, k) -> halves.get(x / 40)[k]);
    var counts =
        instrument.measure(
            flat.withMetadata(Wavelengths.at(550, flat.metadata()).withPixelSizeUm(10)), 1);
    ToDoubleBiFunction<Integer, Integer> error =
        (from, to) -> {
          var map = maps().get("linear_retardance_deg");
          int side = (int) Math.sqrt(map.length);
          return Math.sqrt(
              IntStream.range(0, map.length)
                  .filter(i -> i % side >= from && i % side < to)
                  .mapToDouble(i -> Math.pow(map[i] - 70, 2))
                  .average()
                  .orElseThrow());
        };
    build(counts, instrument, nm);
    double plain = error.applyAsDouble(40, 80);
    build(counts, instrument, nm, "--bin", 4);
    assertThat(error.applyAsDouble(10, 20)).isCloseTo(plain / 4, withinPercentage(20));
    assertThat(CubeFiles.open(folder.resolve("m.hdr")).metadata().pixelSizeUm()).isEqualTo(40);
    build(counts, instrument, nm, "--denoise", 1.5, "--keep-edges", false);
    // A Gaussian averages 4 pi sigma^2 pixels.
    assertThat(error.applyAsDouble(44, 77))
        .isCloseTo(plain / (3 * Math.sqrt(Math.PI)), withinPercentage(20));
    assertThat(error.applyAsDouble(40, 41)).isGreaterThan(15);
    build(counts, instrument, nm, "--denoise", 1.5);
    assertThat(error.applyAsDouble(44, 77)).isLessThan(plain / 4);
    assertThat(error.applyAsDouble(40, 41)).isLessThan(plain / 2);
  }

  @Test
  void aSaturatedPixelIsCountedOnceAndTakesNoPartInAMean() {
    var instrument = new SimulatedPolarimeter(1, LightPath.REFLECTION, 0, 0);
    var air = instrument.reference(SimulatedPolarimeter.Standard.AIR, 8, 8, 550);
    var planes = air.load(Progress.Task.NONE);
    planes[3][9] = 65000;
    var run =
        build(
            Cube.of(8, 8, air.metadata(), planes),
            instrument,
            new double[] {550},
            "--saturation",
            65000,
            "--bin",
            2,
            "--denoise",
            1);
    assertThat(run.rows().get(0)).containsEntry("saturated", "1").containsEntry("undefined", "0");
    assertThat(Cubes.samples(folder.resolve("m.hdr"))[0][0]).isCloseTo(1, within(1e-5f));
  }
}
