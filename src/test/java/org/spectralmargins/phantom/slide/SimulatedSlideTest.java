package org.spectralmargins.phantom.slide;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Region;

class SimulatedSlideTest {
  private static final double[] BANDS = {460, 535, 600};
  private static final int PATCH = 48;

  @Test
  void anyBlockOfAHugeSlideIsTheSame() {
    var cube = new SimulatedSlide(1, 60_000, 40_000).transmittance(0.556, BANDS);
    var random = new Random(1);
    var reader = cube.reader();
    for (int trial = 0; trial < 30; trial++) {
      var region = new Region(random.nextInt(100_000), random.nextInt(70_000), 60, 50);
      var pieced = new float[region.area()];
      var tiles = region.tiles(1 + random.nextInt(30), 1 + random.nextInt(30));
      Collections.shuffle(tiles, random);
      for (var tile : tiles) {
        var plane = new float[1][tile.area()];
        reader.read(tile, 1, plane);
        tile.copy(plane[0], region, pieced);
      }
      assertThat(pieced).isEqualTo(cube.read(region)[1]);
    }
  }

  @Test
  void aFieldIsACutOfTheSlideAndGlassBeyondIt() {
    var slide = new SimulatedSlide(2, 400, 300);
    var whole = slide.transmittance(2, BANDS);
    assertThat(whole.shape()).isEqualTo("200 x 150 x 3");
    assertThat(whole.metadata().isSimulated()).isTrue();
    assertThat(whole.metadata().pixelSizeUm()).isEqualTo(2);
    assertThat(whole.metadata().wavelengthsNm()).isEqualTo(BANDS);
    var field = slide.transmittance(-100, 80, 150, 200, 2, BANDS);
    assertThat(field.read(new Region(50, 0, 100, 110)))
        .isDeepEqualTo(whole.read(new Region(0, 40, 100, 110)));
    assertThat(field.read(new Region(0, 0, 50, 200))[1]).containsOnly(1);
  }

  @Test
  void exactlyThePixelsInsideTheTruthAreStained() {
    var slide = new SimulatedSlide(3, 300, 400);
    var cube = slide.transmittance(2, BANDS);
    var green = cube.read(cube.bounds())[1];
    var truth = slide.truth(2);
    assertThat(truth).extracting(Outline::name).containsExactly("Tumour", "Normal");
    for (int i = 0; i < green.length; i++) {
      double x = i % cube.width() + 0.5;
      double y = Math.floorDiv(i, cube.width()) + 0.5;
      assertThat(truth.stream().filter(outline -> outline.shape().contains(x, y)).count())
          .isEqualTo(green[i] < 1 ? 1 : 0);
    }
  }

  @Test
  void theTumourIsThickAndClearOfTheEdge() {
    for (int seed = 0; seed < 100; seed++) {
      var normal = new SimulatedSlide(seed, 1000, 1000).truth(1).get(1).shape();
      assertThat(new Rectangle(20, 20, 960, 960).contains(normal.getBounds2D())).isTrue();
      var rings = new ArrayList<List<double[]>>();
      Rasterizer.forEachRing(normal, rings::add);
      double clearance = Double.MAX_VALUE;
      for (var a : rings.get(0)) {
        for (var b : rings.get(1)) {
          clearance = Math.min(clearance, Point2D.distance(a[0], a[1], b[0], b[1]));
        }
      }
      assertThat(clearance).isGreaterThan(50);
      var tumour = new SimulatedSlide(seed, 1000, 1000).truth(1).get(0).shape();
      assertThat(tumour.getBounds2D().getWidth() / normal.getBounds2D().getWidth())
          .isBetween(0.38, 0.7);
    }
  }

  /** Each patient is classified by the nearest patches of the others. */
  @Test
  void textureTellsTumourAcrossPatientsAndMeanColourDoesNot() {
    var patches = IntStream.range(0, 10).boxed().flatMap(seed -> patches(seed).stream()).toList();
    assertThat(balancedAccuracy(patches, Patch::colour)).isLessThan(0.85);
    assertThat(balancedAccuracy(patches, Patch::texture)).isGreaterThan(0.95);
  }

  private record Patch(int patient, boolean tumour, List<Double> colour, List<Double> texture) {}

  private static List<Patch> patches(int patient) {
    var slide = new SimulatedSlide(patient, 1000, 1000);
    var cube = slide.transmittance(2, BANDS);
    var patches = new ArrayList<Patch>();
    for (var outline : slide.truth(2)) {
      for (var tile : cube.bounds().tiles(PATCH, PATCH)) {
        if (outline.shape().contains(tile.x(), tile.y(), PATCH, PATCH)) {
          var planes = cube.read(tile);
          var colour = Stream.of(planes).map(plane -> mean(plane, value -> value)).toList();
          patches.add(
              new Patch(patient, outline.name().equals("Tumour"), colour, texture(planes[2])));
        }
      }
    }
    return patches;
  }

  /** How unevenly hematoxylin is spread, whatever its amount. */
  private static List<Double> texture(float[] orange) {
    double absorbance = mean(orange, value -> -Math.log(value));
    return List.of(mean(orange, value -> Math.abs(-Math.log(value) / absorbance - 1)));
  }

  private static double mean(float[] plane, DoubleUnaryOperator of) {
    return IntStream.range(0, plane.length).mapToDouble(i -> plane[i]).map(of).sum() / plane.length;
  }

  private static double balancedAccuracy(
      List<Patch> patches, Function<Patch, List<Double>> features) {
    Predicate<Patch> isRight =
        patch ->
            patches.stream()
                    .filter(other -> other.patient() != patch.patient())
                    .min(
                        Comparator.comparingDouble(
                            other -> distance(features.apply(patch), features.apply(other))))
                    .orElseThrow()
                    .tumour()
                == patch.tumour();
    var recalls =
        patches.stream()
            .collect(
                Collectors.partitioningBy(
                    Patch::tumour, Collectors.averagingInt(patch -> isRight.test(patch) ? 1 : 0)));
    return (recalls.get(true) + recalls.get(false)) / 2;
  }

  private static double distance(List<Double> a, List<Double> b) {
    return IntStream.range(0, a.size()).mapToDouble(i -> Math.pow(a.get(i) - b.get(i), 2)).sum();
  }
}
