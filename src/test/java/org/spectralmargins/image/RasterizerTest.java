package org.spectralmargins.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Path2D;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RasterizerTest {
  @ParameterizedTest
  @ValueSource(doubles = {0.4, 1, 2.5, 16})
  void cellsAreThoseWhoseCentresAreInsideInAnyTiles(double step) {
    var random = new Random(1);
    var cells = new Region(-5, -5, 50, 50);
    for (int trial = 0; trial < 20; trial++) {
      var shape = new Path2D.Double(Path2D.WIND_EVEN_ODD);
      shape.moveTo(0, 0);
      for (int i = 0; i < 9; i++) {
        shape.lineTo(random.nextDouble(-9, 50) * step, random.nextDouble(-9, 50) * step);
      }
      var rasterizer = new Rasterizer(shape);
      var found = new BitSet();
      for (var tile : cells.tiles(random.nextInt(1, 30), random.nextInt(1, 30))) {
        rasterizer.scan(
            tile, step, (y, from, to) -> found.flip(cells.index(from, y), cells.index(to, y)));
      }
      var expected = new BitSet();
      for (var cell : cells.tiles(1, 1)) {
        expected.set(
            cells.index(cell.x(), cell.y()),
            shape.contains((cell.x() + 0.5) * step, (cell.y() + 0.5) * step));
      }
      assertThat(found).isEqualTo(expected);
    }
  }
}
