package org.spectralmargins.augment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.spectral.stain.Absorbance;
import org.spectralmargins.spectral.stain.Stain;
import org.spectralmargins.testing.Cubes;

class AugmentationTest {
  private static final Cube RAMP = Cubes.of(21, 21, 5, (x, y, band) -> 0.01 * x + 0.03 * y);

  private static float[][] after(Cube cube, Change... changes) {
    return Augmentation.of(cube, List.of(changes)).read(cube.bounds());
  }

  @Test
  void turnsClockwiseAndFillsWithGlass() {
    var quarter = after(RAMP, new Change(Operation.ROTATE, 90, 0))[0];
    assertThat(quarter[0]).as("the bottom left corner").isCloseTo(0.6f, within(1e-6f));
    var eighth = after(RAMP, new Change(Operation.ROTATE, 45, 0))[0];
    assertThat(eighth[0]).isEqualTo(1);
    assertThat(eighth[10 * 21 + 14])
        .isCloseTo((float) (0.4 - 0.02 * 4 / Math.sqrt(2)), within(1e-5f));
  }

  @Test
  void movementsAreResampledOnce() {
    var checks = Cubes.of(21, 21, 1, (x, y, band) -> (x + y) % 2);
    assertThat(
            after(
                checks, new Change(Operation.ROTATE, 30, 0), new Change(Operation.ROTATE, -30, 0))[
                0])
        .containsExactly(checks.read(checks.bounds())[0], within(1e-5f));
  }

  @ParameterizedTest
  @CsvSource({"SHEAR, 0.25, 0.395, 0.37", "TRANSLATE, 0.1, 0.38, 0.34"})
  void movesAlongEitherAxis(Operation operation, double amount, double inX, double inY) {
    // The pixel at (14, 12) is 0.5, which is 0.1 more than the centre.
    var seen =
        IntStream.range(0, 12)
            .mapToObj(
                seed ->
                    Math.round(
                        1000 * after(RAMP, new Change(operation, amount, seed))[0][12 * 21 + 14]));
    assertThat(seen)
        .containsOnly((int) Math.round(1000 * inX) + 100, (int) Math.round(1000 * inY) + 100);
  }

  @Test
  void sharpensAndBlursASpot() {
    var spot = Cubes.of(5, 5, 1, (x, y, band) -> x == 2 && y == 2 ? 0.6 : 0.1);
    assertThat(after(spot, new Change(Operation.SHARPEN, 1.5, 0))[0])
        .containsOnly(new float[] {0.8f, 0.05f, 0.1f}, within(1e-6f));
    assertThat(after(spot, new Change(Operation.SHARPEN, 0, 0))[0])
        .containsOnly(new float[] {0.2f, 0.1f}, within(1e-6f));
  }

  @Test
  void zeroingAndNoiseActOnWholeBands() {
    var flat = Cubes.of(4, 4, 8, (x, y, band) -> 0.5);
    assertThat(
            Arrays.stream(after(flat, new Change(Operation.ZEROING, 2.5, 1)))
                .filter(p -> Arrays.equals(p, new float[16])))
        .hasSize(3);
    var noisy = after(flat, new Change(Operation.SPECTRAL_NOISE, 0.2, 1));
    assertThat(Arrays.stream(noisy).map(p -> p[0]))
        .doesNotHaveDuplicates()
        .allMatch(v -> v >= 0.4 && v <= 0.6);
    assertThat(noisy[3]).containsOnly(noisy[3][0]);
  }

  @Test
  void aStainChangeRaisesTheDensityToAPower() {
    var eosin =
        Cubes.of(
            64, 8, 26, (x, y, b) -> Math.pow(10, -x / 50.0 * Stain.EOSIN.absorbance(450 + 10 * b)));
    var change = new Change(Operation.STAIN, 0.5, 5);
    double gamma = 1 + 0.5 * change.random().doubles(2, -1, 1).toArray()[1];
    assertThat(Math.abs(gamma - 1)).isGreaterThan(0.1);
    var before = eosin.read(eosin.bounds())[8];
    var after = after(eosin, change)[8];
    for (int x = 5; x < 64; x++) {
      assertThat(-Math.log10(after[x]))
          .isCloseTo(Math.pow(-Math.log10(before[x]), gamma), within(0.01));
    }
    assertThat(after(eosin, new Change(Operation.STAIN, 1e-7, 5))[8])
        .containsExactly(before, within(1e-5f));
  }

  @Test
  void picturesGetTheUsualOperations() {
    var cube = Cubes.of(16, 256, 3, (x, y, band) -> ((y >> 1) + 20 * band) / 255.0);
    var picture = cube.withMetadata(cube.metadata().deriveRgb().withEncoding(Encoding.FLOAT));
    int last = 16 * 256 - 1;
    assertThat(after(picture, new Change(Operation.RGB_POSTERIZE, 4, 0))[0][last])
        .isEqualTo(112 / 255f);
    assertThat(after(picture, new Change(Operation.RGB_BRIGHTNESS, 2, 0))[0][last])
        .isCloseTo(254 / 255f, within(1e-6f));
    assertThat(after(picture, new Change(Operation.RGB_AUTOCONTRAST, 1, 0))[1][last])
        .isCloseTo(1, within(1e-5f));
    assertThat(after(picture, new Change(Operation.RGB_EQUALIZE, 1, 0))[2][last / 2])
        .isCloseTo(0.5f, within(0.01f));
    assertThat(after(picture, new Change(Operation.RGB_COLOR, 0, 0))[2][0])
        .isCloseTo(16.3f / 255, within(1e-5f));
    assertThat(after(picture, new Change(Operation.RGB_CONTRAST, 0, 0))[2][0])
        .isCloseTo(79.8f / 255, within(1e-4f));
  }

  @Test
  void theLogarithmIsAccurate() {
    var samples = new float[2000];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (i + 1) / 1000f;
    }
    Absorbance.toShareOfMost(samples, samples.length);
    for (int i = 0; i < samples.length; i++) {
      assertThat((double) samples[i]).isCloseTo(Math.log10((i + 1) / 1000.0) / -3, within(1e-4));
    }
  }

  @ParameterizedTest
  @CsvSource({"LAMP, -1, 0.24", "STAIN_STRENGTH, 1, 0.2451"})
  void aLampScalesTheLightAndAStainTheAbsorbance(
      Operation operation, double amount, float expected) {
    // Both act on the transmittance of 0.5 with a stray light of 0.02.
    var half = Cubes.of(4, 4, 3, (x, y, band) -> 0.5);

    assertThat(after(half, new Change(operation, amount, 0))[1][5])
        .isCloseTo(expected, within(1e-3f));
  }

  @Test
  void driftReadsEachBandFromItsNeighbourhood() {
    DoubleUnaryOperator spectrum = nm -> Math.exp(-Math.exp(-Math.pow((nm - 560) / 40, 2)));
    var cube = Cubes.of(2, 2, 26, (x, y, band) -> spectrum.applyAsDouble(450 + 10 * band));

    var drifted = after(cube, new Change(Operation.DRIFT, 3, 0));

    for (int band = 0; band < 26; band++) {
      assertThat((double) drifted[band][0])
          .isCloseTo(spectrum.applyAsDouble(453 + 10 * band), within(0.004));
    }
  }

  @Test
  void theLabelsOfATileMoveWithItsFeatures() {
    // The feature says which side of a slanted line a pixel is on, and so does the label.
    var image = Cubes.of(200, 200, 2, (x, y, plane) -> x + 2 * y < 300 ? 0 : 1);
    var operations = List.of(Operation.ROTATE, Operation.ZOOM, Operation.PASTE);
    var augment = new RandAugment(Preset.DEFAULT, image.metadata(), operations, 3, 1);
    var one =
        new Components(
            image.select(0).metadata(), new double[][] {{1}}, new double[1], new double[1]);
    var augmenter = new TileAugmenter(augment, one, 1, 48, 1);
    var place = new TileAugmenter.Place(image, 100, 100);

    for (int draw = 0; draw < 50; draw++) {
      var tile = augmenter.cut(place, () -> new TileAugmenter.Place(image, 30, 30), draw);

      assertThat(tile[1]).containsOnly(0, 1);
      assertThat(IntStream.range(0, 48 * 48))
          .allMatch(i -> Math.abs(tile[0][i] - tile[1][i]) <= 0.75);
    }
  }
}
