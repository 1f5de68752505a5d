package org.spectralmargins.margin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Mask;
import org.spectralmargins.io.labels.Extent;

/** Random masks against brute force and against JTS's own validity check. */
class GeometryPropertiesTest {
  private static Mask random(long seed, double density) {
    var random = new Random(seed);
    return Mask.of(23, 17, (x, y) -> random.nextDouble() < density);
  }

  private static IntStream seeds() {
    return IntStream.range(0, 25);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void outlinesAreValidAndEncloseTheirCells(int seed) {
    var mask = random(seed, 0.3 + 0.02 * seed);
    var tracer = new Tracer(new Extent(22 * 5 + 3, 17 * 5, Double.NaN), 5);

    for (var polygons : List.of(tracer.blocky(mask), tracer.smooth(mask))) {
      assertThat(polygons).allMatch(Geometry::isValid);
      for (int cell = 0; cell < 23 * 17; cell++) {
        int x = cell % 23;
        int y = cell / 23;
        var centre =
            Tracer.GEOMETRY.createPoint(new Coordinate(x == 22 ? 111.5 : 5 * x + 2.5, 5 * y + 2.5));
        assertThat(polygons.stream().anyMatch(polygon -> polygon.contains(centre)))
            .isEqualTo(mask.has(x, y));
      }
    }
    assertThat(tracer.blocky(mask).stream().mapToDouble(Geometry::getArea).sum())
        .isEqualTo(tracer.areaPx(mask));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void smoothOutlinesOfBlobsNeitherCrossNorTouch(int seed) {
    var random = new Random(seed);
    var specks = Mask.of(90, 70, (x, y) -> random.nextDouble() < 0.02);
    var mask =
        specks.grown(2 + seed % 4).minus(Mask.of(90, 70, (x, y) -> random.nextDouble() < 0.02));
    var tracer = new Tracer(new Extent(89 * 8 + 1 + seed % 8, 69 * 8 + 1, Double.NaN), 8);

    var all = Tracer.GEOMETRY.createMultiPolygon(tracer.smooth(mask).toArray(Polygon[]::new));

    Tracer.Field wild =
        (x, y) ->
            (mask.has(x, y) ? 1 : -1)
                * Math.pow(new SplittableRandom(x + 97L * y + seed).nextDouble(), 4);
    assertThat(
            Tracer.GEOMETRY
                .createMultiPolygon(tracer.smooth(mask, wild).toArray(Polygon[]::new))
                .isValid())
        .isTrue();
    assertThat(all.isValid()).isTrue();
    // Cutting the corners takes half a cell from each piece, and from each hole.
    int turns =
        tracer.blocky(mask).stream().mapToInt(piece -> 1 - piece.getNumInteriorRing()).sum();
    assertThat(all.getArea()).isCloseTo(tracer.areaPx(mask) - turns * 32, withinPercentage(3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theShortestWayMatchesJts(int seed) {
    var from = random(seed, 0.006).grown(seed % 3);
    var to = random(seed + 100, 0.006).dilated().minus(from);
    var tracer = new Tracer(new Extent(22 * 5 + 3, 17 * 5, Double.NaN), 5);

    var way = NearestCells.between(from, to, tracer, 1e6);

    var expected =
        tracer.blocky(from).stream()
            .flatMapToDouble(a -> tracer.blocky(to).stream().mapToDouble(a::distance))
            .min();
    assertThat(way.map(line -> line.getP1().distance(line.getP2())).orElse(-1.0))
        .isCloseTo(expected.orElse(-1), within(1e-6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void growingMatchesBruteForce(int seed) {
    var mask = random(seed, 0.02);
    var cells = points(mask, false);
    int radius = 1 + seed % 6;

    var expected =
        Mask.of(23, 17, (x, y) -> cells.stream().anyMatch(p -> p.distance(x, y) <= radius));

    assertThat(mask.grown(radius).cells().toArray()).isEqualTo(expected.cells().toArray());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreementMatchesBruteForce(int seed) {
    var a = random(seed, 0.02 + 0.001 * seed).dilated().dilated();
    var b = random(seed + 100, 0.03).dilated();

    var agreement = Agreement.of(a, b);

    var both = points(a, false).stream().filter(points(b, false)::contains).count();
    assertThat(agreement.jaccard()).isEqualTo((double) both / (a.count() + b.count() - both));
    assertThat(agreement.hausdorff())
        .isCloseTo(hausdorff(points(a, true), points(b, true)), within(1e-6));
    assertThat(agreement.hausdorffRegion())
        .isCloseTo(hausdorff(points(a, false), points(b, false)), within(1e-6));
    assertThat(agreement.hausdorff95()).isBetween(0.0, agreement.hausdorff());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theOpeningIsTheUnionOfTheSquaresThatFit(int seed) {
    var mask = random(seed, 0.85);
    Mask.Test fits =
        (x, y) ->
            mask.has(x, y)
                && IntStream.range(0, 9)
                    .mapToObj(i -> new Point(x + i % 3 - 1, y + i / 3 - 1))
                    .allMatch(p -> mask.has(p.x, p.y) || !new Rectangle(23, 17).contains(p));
    var expected =
        Mask.of(
            23,
            17,
            (x, y) ->
                IntStream.range(0, 9).anyMatch(i -> fits.holdsAt(x + i % 3 - 1, y + i / 3 - 1)));

    assertThat(mask.eroded().dilated().cells().toArray()).isEqualTo(expected.cells().toArray());
  }

  private static List<Point> points(Mask mask, boolean outlineOnly) {
    return mask.cells()
        .mapToObj(cell -> new Point(cell % mask.width(), cell / mask.width()))
        .filter(
            p ->
                !outlineOnly
                    || !mask.has(p.x + 1, p.y)
                    || !mask.has(p.x - 1, p.y)
                    || !mask.has(p.x, p.y + 1)
                    || !mask.has(p.x, p.y - 1))
        .toList();
  }

  private static double hausdorff(List<Point> a, List<Point> b) {
    return Math.max(farthest(a, b), farthest(b, a));
  }

  private static double farthest(List<Point> from, List<Point> to) {
    return from.stream()
        .mapToDouble(p -> to.stream().mapToDouble(p::distance).min().orElseThrow())
        .max()
        .orElseThrow();
  }
}
