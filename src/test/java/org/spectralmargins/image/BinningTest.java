package org.spectralmargins.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.ReferenceFiles;
import org.spectralmargins.spectral.FlatField;
import org.spectralmargins.spectral.Projection;
import org.spectralmargins.testing.Cubes;

/** Files of counts are binned in a way of their own, and before they are calibrated. */
class BinningTest {
  @TempDir Path folder;

  private Cube stored(Cube cube) {
    return CubeFiles.open(Cubes.save(cube, folder.resolve(UUID.randomUUID() + ".hdr")));
  }

  /** Infinite if a sample reaches the ceiling. */
  private static double mean(float[] plane, Region all, Region square, float ceiling) {
    var part = square.intersect(all);
    return IntStream.range(0, part.area())
            .mapToDouble(i -> plane[all.index(part.column(i), part.row(i))])
            .map(count -> count >= ceiling ? Double.POSITIVE_INFINITY : count)
            .sum()
        / part.area();
  }

  @Test
  void anyPartOfAnyFileGivesTheMeansOfItsSquares() {
    var random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      int side = 2 + random.nextInt(10);
      var counts =
          Cubes.counts(
                  1 + random.nextInt(trial < 5 ? 9000 : 70),
                  1 + random.nextInt(40),
                  2,
                  (x, y, b) -> random.nextInt(65536))
              .inMemory(Progress.Task.NONE);
      var planes = counts.load(Progress.Task.NONE);
      float ceiling = trial % 2 == 0 ? 65300 : Float.POSITIVE_INFINITY;
      var file = stored(counts);
      assertThat(file.reader().binned(side, ceiling).isPresent())
          .isEqualTo(counts.width() > 1 || counts.height() == 1);
      for (var binned :
          List.of(
              Binning.of(file, side, ceiling),
              Binning.of(counts, side, ceiling),
              Binning.of(Binning.remembering(file), side, ceiling))) {
        int x = random.nextInt(binned.width() / 4 + 1);
        int y = random.nextInt(binned.height());
        var part = new Region(x, y, binned.width() - x, binned.height() - y);
        var found = binned.read(part)[1];
        for (int i = 0; i < found.length; i++) {
          double wanted =
              mean(
                  planes[1],
                  counts.bounds(),
                  new Region(part.column(i), part.row(i), 1, 1).scaled(side),
                  ceiling);
          assertThat(found[i] == wanted || Math.abs(found[i] - wanted) < 0.05)
              .as("trial %s: %s for %s", trial, found[i], wanted)
              .isTrue();
        }
      }
    }
  }

  @Test
  void aFieldIsBinnedBeforeItIsCalibratedAndKeepsItsFaults() {
    var white = stored(Cubes.counts(12, 4, 1, (x, y, b) -> x % 2 == 0 ? 1100 : 3100));
    var raw =
        stored(Cubes.counts(12, 4, 1, (x, y, b) -> x == 5 && y == 2 ? 4095 : 600))
            .withSaturation(4095);
    var field = new FlatField(raw, white, stored(Cubes.counts(12, 4, 1, (x, y, b) -> 100)));

    var binned = Resize.of(field.transmittance(), 4);

    // Calibrated first, they would be a third.
    assertThat(binned.read(binned.bounds())[0]).containsExactly(0.25f, Float.NaN, 0.25f);
    assertThat(field.saturatedSamples()).isPositive();
  }

  @Test
  void aReferenceThatIsTakenAgainIsReadAgain() throws IOException {
    var file = Cubes.save(Cubes.counts(8, 8, 1, (x, y, b) -> 1), folder.resolve("white.hdr"));
    assertThat(file.toFile().setLastModified(0)).as("taken long ago").isTrue();
    assertThat(ReferenceFiles.open(file, Reading.PLAIN))
        .isSameAs(ReferenceFiles.open(file, Reading.PLAIN));
    Cubes.save(Cubes.counts(8, 8, 1, (x, y, b) -> 2), file);
    assertThat(
            Binning.of(ReferenceFiles.open(file, Reading.PLAIN), 8, 9)
                .read(new Region(0, 0, 1, 1))[0])
        .containsExactly(2);
  }

  @Test
  void faultsAreCountedOneByOneHoweverTheyWereRead() {
    var raw =
        stored(Cubes.counts(40, 40, 3, (x, y, b) -> b == 1 && y == 17 && x < 3 ? 4095 : 600))
            .withSaturation(4095);
    var field = new FlatField(raw, stored(Cubes.counts(40, 40, 3, (x, y, b) -> 3000)), null);
    Resize.of(field.transmittance(), 4).load(Progress.Task.NONE);
    assertThat(field.saturatedSamples()).as("squares").isEqualTo(1);
    field.recount(Progress.NONE);
    assertThat(field.saturatedSamples()).isEqualTo(3);
  }

  @Test
  void scatteredChannelsOfAComputedCubeCostOneReading() {
    var pixels = new LongAdder();
    var source = Cubes.of(9, 5, 6, (x, y, b) -> 100 * b + x);
    var computed =
        PixelOperator.apply(
            source,
            source.metadata(),
            () ->
                (in, out, count) -> {
                  pixels.add(count);
                  for (int c = 0; c < in.length; c++) {
                    System.arraycopy(in[c], 0, out[c], 0, count);
                  }
                });
    var planes = computed.select(4, 1, 2).read(source.bounds());
    assertThat(List.of(planes[0][3], planes[1][3], planes[2][3])).containsExactly(403f, 103f, 203f);
    assertThat(pixels.sum()).isEqualTo(45);

    var sums =
        new Projection(Channel.allNumbered(1), new double[][] {{1, 1, 1, 1, 1, 1}})
            .applyToAll(computed);
    assertThat(sums.read(source.bounds())[0][3]).isEqualTo(1518);
    assertThat(pixels.sum()).as("and so does a sum of them all").isEqualTo(90);
  }
}
