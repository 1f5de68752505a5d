package org.spectralmargins.commands.hyperspectral;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.SharedData;

class CubeToRgbTest {
  @TempDir Path folder;

  private Cli render(Path cube) {
    return Cli.ok("rgb", "--input", cube, "--output", folder.resolve("rgb.png"));
  }

  private Cli render(Cube cube) {
    return render(Cubes.save(cube, folder.resolve("cube.hdr")));
  }

  private int[] pixel(int x) throws IOException {
    return ImageIO.read(folder.resolve("rgb.png").toFile())
        .getRaster()
        .getPixel(x, 0, (int[]) null);
  }

  private static Cube at(double firstNm, double stepNm, Cube cube) {
    var channels =
        IntStream.range(0, cube.channelCount()).mapToObj(b -> Channel.at(firstNm + b * stepNm));
    return cube.withMetadata(cube.metadata().withChannels(channels.toList()));
  }

  private IntSummaryStatistics differencesFromTheFda() throws IOException {
    var theirs = ImageIO.read(SharedData.path("bladder/train_srgb_left557.png").toFile());
    var ours = ImageIO.read(folder.resolve("rgb.png").toFile());
    var differences = new IntSummaryStatistics();
    for (int y = 0; y < theirs.getHeight(); y++) {
      for (int x = 0; x < theirs.getWidth(); x++) {
        for (int c = 0; c < 3; c++) {
          differences.accept(
              Math.abs(
                  ours.getRaster().getSample(x, y, c) - theirs.getRaster().getSample(x, y, c)));
        }
      }
    }
    return differences;
  }

  @Test
  void theBladderMatchesTheFdasPicture() throws IOException {
    assertThat(render(SharedData.path("bladder/train.hdr")).text("colour"))
        .isEqualTo("true colour");

    assertThat(differencesFromTheFda().getMax()).isLessThanOrEqualTo(2);
  }

  @Test
  void aNarrowCubeStaysCloseToIt() throws IOException {
    var narrow = folder.resolve("narrow.hdr");
    var whole = SharedData.path("bladder/train.hdr");
    Cli.ok("convert", "--input", whole, "--min-nm", 470, "--max-nm", 720, "--output", narrow);
    render(narrow);

    assertThat(differencesFromTheFda().getAverage()).isLessThan(4);
  }

  /** sRGB encodes a transmittance of 0.18 as 118. */
  @ParameterizedTest
  @CsvSource({"380, 10, 41", "467, 3, 84", "720, -20, 14", "450, 100, 3"})
  void greyStaysGreyWhateverTheBands(double firstNm, double stepNm, int bands) throws IOException {
    double[] greys = {0, 0.18, 1, 1.3};
    render(at(firstNm, stepNm, Cubes.of(4, 1, bands, (x, y, band) -> greys[x])));
    assertThat(new int[][] {pixel(0), pixel(1), pixel(2), pixel(3)})
        .isDeepEqualTo(new int[][] {{0, 0, 0}, {118, 118, 118}, {255, 255, 255}, {255, 255, 255}});
  }

  @Test
  void infraredIsLabelledAsFalseColour() throws IOException {
    var run = render(at(1100, 50, Cubes.of(3, 1, 9, (x, y, band) -> band / 3 == x ? 1 : 0)));
    assertThat(run.text("colour")).isEqualTo("false colour");
    assertThat(run.err()).contains("false colour");
    assertThat(pixel(0)).containsExactly(0, 0, 255);
    assertThat(pixel(2)).containsExactly(255, 0, 0);
  }

  @Test
  void aDeadBandPoisonsNothing() throws IOException {
    render(Cubes.of(2, 1, 12, (x, y, band) -> x == 1 || band == 5 ? Double.NaN : 0.18));
    assertThat(pixel(0)).containsOnly(118);
    assertThat(pixel(1)).containsOnly(128);
  }

  @Test
  void countsAreBalancedOnTheirBrightestAreaOrCalibrated() throws IOException {
    var cube = Cubes.counts(20, 20, 6, (x, y, band) -> (x < 10 ? 180 : 1000) * (1 + band));
    assertThat(render(cube).err()).contains("uncalibrated counts");
    assertThat(pixel(0)).containsOnly(118);
    var white = Cubes.counts(1, 1, 6, (x, y, band) -> 180 * (1 + band));
    var run =
        Cli.ok(
            "rgb",
            "--input="
                + Cubes.save(
                    Cubes.counts(1, 1, 6, (x, y, band) -> 32.4 * (1 + band)),
                    folder.resolve("raw.hdr")),
            "--white=" + Cubes.save(white, folder.resolve("white.hdr")),
            "--output=" + folder.resolve("rgb.png"));
    assertThat(run.err()).isEmpty();
    assertThat(Arrays.stream(pixel(0))).allMatch(level -> Math.abs(level - 118) <= 1);
  }
}
