package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.augment.Operation;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** A specimen is put down at any angle, and either way up. */
class TurnedSpecimensTest {
  @TempDir Path folder;

  /** One of the eight symmetries of a square image, by three bits, with its matrices turned too. */
  private record Symmetry(int quarters, boolean mirrors) {
    /** The old place of a new pixel: first mirrored left to right, then turned anticlockwise. */
    int source(int x, int y, int side) {
      int u = x, v = y;
      for (int i = 0; i < quarters; i++) {
        int column = side - 1 - v;
        v = u;
        u = column;
      }
      return v * side + (mirrors ? side - 1 - u : u);
    }

    /** With its fibres turned by any further angle. */
    Cube of(Cube image, double moreDeg) {
      var planes = image.load(Progress.Task.NONE);
      var flip = mirrors ? Optics.mirror() : Matrix4.diagonal(1, 1, 1, 1);
      double angle = 90 * quarters + moreDeg;
      var after = Matrix4.product(Optics.rotator(angle), flip);
      var before = Matrix4.product(flip, Optics.rotator(-angle));
      var turned = new float[planes.length][planes[0].length];
      var m = new double[16];
      int side = image.width();
      for (int i = 0; i < side * side; i++) {
        for (int first = 0; first < planes.length; first += 16) {
          Matrix4.gather(planes, first, source(i % side, i / side, side), m);
          Matrix4.scatter(Matrix4.product(after, m, before), turned, first, i);
        }
      }
      return Cube.of(side, side, image.metadata(), turned);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lu-chipman", "reverse", "symmetric", "differential"})
  void everyMapTurnsWithItsSpecimen(String method) {
    var random = new Random(4);
    int side = 24;
    for (int trial = 0; trial < 6; trial++) {
      var image = Specimens.measured(new CervixPhantom(trial, side, side), trial, 550);
      var symmetry = new Symmetry(random.nextInt(4), trial % 2 == 1);
      double more = trial < 2 ? 0 : random.nextDouble(180);
      Object[] keys = {"--method", method, "--spread", 1};
      var maps = Matrices.decompose(folder, Cubes.save(image, folder.resolve("a.hdr")), keys);
      var turned =
          Matrices.decompose(
              folder, Cubes.save(symmetry.of(image, more), folder.resolve("b.hdr")), keys);
      // These are stated along the instrument's own Q and U, which only a right angle keeps.
      maps.keySet()
          .removeIf(name -> more > 0 && name.matches("depolarizer.*|.*_[qu]|e.*_retardance_deg"));
      maps.forEach(
          (name, map) -> {
            boolean isAxis = name.endsWith("azimuth_deg");
            boolean isHanded = isAxis || name.matches("optical_rotation_deg|circular_dichroism");
            for (int i = 0; i < map.length; i++) {
              double expected =
                  map[symmetry.source(i % side, i / side, side)]
                          * (isHanded && symmetry.mirrors ? -1 : 1)
                      + (isAxis ? 90 * symmetry.quarters + more : 0);
              assertThat(Math.IEEEremainder(turned.get(name)[i] - expected, 180))
                  .as(name)
                  .isCloseTo(0, within(name.endsWith("_deg") ? 0.05 : 1e-4));
            }
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"compact, 3", "tree, 1", "tree, 3", "mlp, 1"})
  void theDefaultMarginTurnsWithItsSpecimen(String kind, int wavelengths) throws IOException {
    var model = folder.resolve("model.zip");
    Cli.ok(
        "train",
        "--dataset",
        Discs.dataset(folder, wavelengths),
        "--positive",
        2,
        "--model",
        kind,
        "--epochs",
        2,
        "--output",
        model);
    var disc = new Discs(4);
    var image = disc.image(wavelengths, m -> m);
    int side = Discs.SIDE;
    var margin = margin(image, model);
    assertThat(jaccard(margin, i -> disc.label(i % side, i / side) == 2)).isGreaterThan(0.93);
    var random = new Random(5);
    for (int trial = 0; trial < (kind.equals("compact") ? 2 : 4); trial++) {
      var symmetry = new Symmetry(1 + random.nextInt(3), trial % 2 == 1);
      var turned = margin(symmetry.of(image, trial == 0 ? 0 : random.nextDouble(180)), model);
      assertThat(jaccard(turned, i -> margin[symmetry.source(i % side, i / side, side)] > 0))
          .isGreaterThan(0.95);
    }
  }

  private int[] margin(Cube image, Path model) {
    var out = folder.resolve("out");
    var run =
        Cli.ok(
            "detect",
            "--input",
            Cubes.save(image, folder.resolve("image.hdr")),
            "--model",
            model,
            "--output",
            out);
    assertThat(run.number("tissue_area"))
        .as("the holder is left out")
        .isCloseTo(Math.PI * Math.pow(0.45 * Discs.SIDE, 2), withinPercentage(6));

    assertThat(run.number("clearance")).isPositive();
    var outlines = Labels.open(out.resolve("margin.zip"));
    return Arrays.stream(outlines.rasterize(image.bounds(), 1))
        .map(
            label ->
                label > 0 && outlines.classes().get(label - 1).matches("(?i)margin.*|2") ? 1 : 0)
        .toArray();
  }

  private static double jaccard(int[] margin, IntPredicate other) {
    long both =
        IntStream.range(0, margin.length).filter(i -> margin[i] > 0 && other.test(i)).count();
    long either =
        IntStream.range(0, margin.length).filter(i -> margin[i] > 0 || other.test(i)).count();

    return (double) both / either;
  }

  private Map<String, float[]> augmented(Cube image, Object... keys) {
    var output = folder.resolve("changed.tif");
    Cli.ok(
        Matrices.with(
            keys,
            "augment",
            "--input",
            Cubes.save(image, folder.resolve("in.tif")),
            "--output",
            output,
            "--preview",
            folder.resolve("preview.png")));
    return Matrices.decompose(folder, output);
  }

  @ParameterizedTest
  @CsvSource({
    "rotate, 0.75, false, 155", "rotate, 0.75, true, 65", "rotate, 0, false, 110",
    "mirror, 1, false, 160", "translate, 1, false, 20", "lamp, 1, false, 20"
  })
  void augmentingTurnsTheMatricesAndClipsNothing(
      String operation, double strength, boolean clockwise, double azimuth) {
    var m = Matrix4.scale(Matrix4.product(Discs.DEPOLARIZER, Optics.retarder(25, 20)), 4e4);
    var one = Specimens.mueller(32, 32, (x, y, k) -> m[k]);
    var sets =
        Stream.of(450, 550, 600).map(nm -> one.withMetadata(Wavelengths.at(nm, one.metadata())));
    var maps =
        augmented(
            Wavelengths.join(sets.toList()),
            "--operation",
            operation,
            "--strength",
            strength,
            "--clockwise",
            clockwise);
    Matrices.assertMap(maps, "600 nm linear_retardance_deg", 528, 25, operation);
    Matrices.assertMap(maps, "600 nm depolarization", 528, 0.83, operation);
    Matrices.assertMap(maps, "450 nm azimuth_deg", 528, azimuth, operation);
  }

  @Test
  void fibresThatRunAroundTheMiddleStillDoAfterAnyDraw() {
    IntFunction<Double> around = i -> Math.toDegrees(Math.atan2(20 - i / 41, i % 41 - 20)) + 90;
    var image =
        Specimens.mueller(41, 41, (x, y, k) -> Optics.retarder(30, around.apply(41 * y + x))[k]);
    for (int seed = 0, tried = 0; tried < 6; seed++) {
      var changes = new RandAugment(Preset.DEFAULT, image.metadata(), seed).draw(0);
      if (changes.stream().noneMatch(change -> change.operation() == Operation.TRANSLATE)) {
        tried++;
        var maps = augmented(image, "--seed", seed);
        for (int i : new int[] {41 * 8 + 14, 41 * 30 + 27, 41 * 22 + 6}) {
          assertThat(Math.IEEEremainder(maps.get("azimuth_deg")[i] - around.apply(i), 180))
              .isCloseTo(0, within(0.3));
          assertThat(maps.get("realizable")[i]).isEqualTo(1);
        }
      }
    }
    assertThat(Cli.refused("augment", "--input", folder.resolve("in.tif"), "--operation", "stain"))
        .contains("rotate, mirror");
  }
}
