package org.spectralmargins.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.view.Views;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spectralmargins.testing.Cubes;

class LazyOperatorsTest {
  private static final Cubes.Formula VALUES = (x, y, band) -> (x * 31 + y * y + 1000 * band) % 977;
  private static final Cube CUBE = Cubes.of(131, 70, 3, VALUES);

  static Stream<Cube> operators() {
    return Stream.of(
        Resize.of(CUBE, 250.0 / 224),
        Resize.of(CUBE, 7.3),
        Resize.of(CUBE, 0.6),
        Resize.nearest(CUBE, 2.5, 327, 175),
        TileCache.of(CUBE, 16, 9),
        CUBE.select(2, 0, 1),
        ImgLib2Cubes.wrap(ImgLib2Cubes.view(CUBE), CUBE.metadata()));
  }

  @ParameterizedTest
  @MethodSource("operators")
  void anyBlockIsACutOfTheWhole(Cube cube) {
    var whole = Cube.of(cube.width(), cube.height(), cube.metadata(), cube.read(cube.bounds()));
    var random = new Random(2);
    var reader = cube.reader();
    for (int trial = 0; trial < 100; trial++) {
      int x = random.nextInt(cube.width());
      int y = random.nextInt(cube.height());
      var region =
          new Region(x, y, random.nextInt(1, 90), random.nextInt(1, 40)).intersect(cube.bounds());
      int first = random.nextInt(3);
      var planes = new float[random.nextInt(1, 4 - first)][region.area() + 5];
      reader.read(region, first, planes);
      for (int i = 0; i < planes.length; i++) {
        assertThat(Arrays.copyOf(planes[i], region.area()))
            .isEqualTo(whole.read(region)[first + i]);
      }
    }
  }

  @Test
  void shrinkingAveragesTheAreaThatAPixelCovers() {
    var row =
        Cube.of(
            5,
            1,
            Metadata.of("row", List.of(Channel.at(500))).withPixelSizeUm(2),
            new float[] {0, 3, 9, 6, 1});
    var small = Resize.of(row, 1.5);
    assertThat(small.read(small.bounds())[0])
        .containsExactly(new float[] {1, 7, 6.5f / 1.5f, 1}, within(1e-5f));
    assertThat(small.metadata().pixelSizeUm()).isEqualTo(3);
  }

  @Test
  void shrinkingDoesNotAliasAChessboard() {
    var small = Resize.of(Cubes.of(90, 90, 1, (x, y, band) -> (x + y) % 2), 4.5);
    for (float value : small.read(small.bounds())[0]) {
      assertThat(value).isCloseTo(0.5f, within(0.01f));
    }
  }

  @Test
  void enlargingIsBilinear() {
    var large = Resize.of(Cubes.of(4, 4, 1, (x, y, band) -> x + 10 * y), 0.5);
    assertThat(large.read(new Region(0, 1, 8, 1))[0])
        .containsExactly(2.5f, 2.75f, 3.25f, 3.75f, 4.25f, 4.75f, 5.25f, 5.5f);
  }

  @Test
  void aCacheComputesEachTileOnceForAllThreads() {
    var samples = new LongAdder();
    var counted = CUBE.map(CUBE.metadata(), (channel, values, count) -> samples.add(count));
    var cached = TileCache.of(counted, 16, 9);
    Workers.forEach(
        8,
        Progress.Task.NONE,
        () ->
            job -> assertThat(cached.read(CUBE.bounds())).isDeepEqualTo(CUBE.read(CUBE.bounds())));
    assertThat(samples.sum()).isEqualTo(131 * 70 * 3);
  }

  @Test
  void aCacheForgetsWhatExceedsItsBudget() {
    var tiles = new AtomicInteger();
    BlockReader counting = (region, first, planes) -> tiles.incrementAndGet();
    var huge = new Cube(1 << 20, 1024, CUBE.metadata(), Cube.Access.BY_PIXEL, () -> counting);
    var cached = TileCache.of(huge, 1024, 1024);
    int fitting = (int) (TileCache.BUDGET_BYTES / ((3L * Float.BYTES) << 20));
    IntStream.concat(IntStream.rangeClosed(0, fitting), IntStream.of(fitting, 0))
        .forEach(tile -> cached.read(new Region(1024 * tile, 0, 1, 1)));
    assertThat(tiles).hasValue(fitting + 2);
  }

  @Test
  void aCubeIsAnImgLib2Image() {
    var image = ImgLib2Cubes.view(CUBE);
    assertThat(image.dimensionsAsLongArray()).containsExactly(131, 70, 3);
    for (var cursor = image.localizingCursor(); cursor.hasNext(); ) {
      double value = cursor.next().get();
      assertThat(value)
          .isEqualTo(
              VALUES.at(
                  cursor.getIntPosition(0), cursor.getIntPosition(1), cursor.getIntPosition(2)));
    }
  }

  @Test
  void anyImgLib2ViewIsACube() {
    var shorts = ArrayImgs.unsignedShorts(new short[] {1, 2, 3, 4, 5, -1}, 3, 2);
    var oneBand = Metadata.of("view", List.of(Channel.at(500)));
    var turned = ImgLib2Cubes.wrap(Views.translate(Views.permute(shorts, 0, 1), 7, -9), oneBand);
    assertThat(turned.load(Progress.Task.NONE)[0]).containsExactly(1, 4, 2, 5, 3, 65535);
    var stepped = ImgLib2Cubes.wrap(Views.subsample(shorts, 2, 1), oneBand);
    var roomy = new float[1][5];
    stepped.reader().read(stepped.bounds(), 0, roomy);
    assertThat(roomy[0]).startsWith(1, 3, 4, 65535);
    assertThatThrownBy(() -> ImgLib2Cubes.wrap(shorts, CUBE.metadata()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("3 channels");
  }
}
