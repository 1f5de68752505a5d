package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;

import ij.io.RoiEncoder;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** The sample's way from references to pictures. */
class CervixSampleTest {
  private static final Path SAMPLE = Path.of("test-images/simulated-cervix");

  @TempDir static Path folder;

  @BeforeAll
  static void build() {
    var references = SAMPLE.resolve("references");
    Cli.ok(
        "calibrate-polarimeter",
        "--air",
        references.resolve("air.tif"),
        "--polarizer0",
        references.resolve("polarizer0.tif"),
        "--polarizer90",
        references.resolve("polarizer90.tif"),
        "--plate",
        references.resolve("plate30.tif"),
        "--dark",
        references.resolve("dark.tif"),
        "--geometry",
        "reflection",
        "--output",
        folder);
    Cli.ok(
        "mueller",
        "--input",
        SAMPLE.resolve("intensities.tif"),
        "--dark",
        SAMPLE.resolve("dark.tif"),
        "--analyzer",
        folder.resolve("A.csv"),
        "--generator",
        folder.resolve("W.csv"),
        "--output",
        folder.resolve("m.tif"));
    Cli.ok("decompose", "--input", folder.resolve("m.tif"), "--output", folder.resolve("maps.tif"));
  }

  @Test
  void theMapsAgreeWithThePhantomAndStayMarkedAsSimulated() {
    var maps = Matrices.byName(folder.resolve("maps.tif"));
    var truth =
        Matrices.byName(
            Cubes.save(new CervixPhantom(1, 200, 150).truth(550), folder.resolve("truth.hdr")));
    var labels = Cubes.samples(SAMPLE.resolve("labels.png"))[0];
    Map.of("depolarization", 0.003, "linear_retardance_deg", 1.5, "azimuth_deg", 2.5)
        .forEach(
            (name, limit) ->
                assertThat(
                        IntStream.range(0, labels.length)
                            .filter(i -> labels[i] == CervixPhantom.HEALTHY)
                            .mapToDouble(
                                i ->
                                    Math.abs(
                                        Math.IEEEremainder(
                                            maps.get(name)[i] - truth.get(name)[i], 180)))
                            .average()
                            .orElseThrow())
                    .as(name)
                    .isLessThan(limit));
    assertThat(Cli.ok("info", "--input", folder.resolve("maps.tif")).text("simulated"))
        .isEqualTo("true");
  }

  @Test
  void aRegionsMatrixIsItsMeanOverTheMeanM00() {
    var matrices =
        List.of(Optics.retarder(90, 0), Matrix4.diagonal(3, 3, 3, 3), Optics.polarizer(0));
    var labels =
        Cubes.save(
            Matrices.image(3, 1, 1, (x, y, k) -> x < 2 ? 1 : 0), folder.resolve("labels.tif"));
    var rows =
        Cli.ok(
                "matrix",
                "--input",
                Cubes.save(Matrices.image(matrices), folder.resolve("three.tif")),
                "--labels",
                labels)
            .rows();
    assertThat(rows).hasSize(4);
    assertThat(rows.get(2))
        .containsAllEntriesOf(
            Map.of("pixels", "2", "m00", "2", "row", "U", "U", "0.75", "V", "0.25"));
    assertThat(rows.get(3)).containsEntry("U", "-0.25");
  }

  private static BufferedImage picture(String command, double[] matrix, Object... options)
      throws IOException {
    var input =
        Cubes.save(Matrices.image(30, 30, 16, (x, y, k) -> matrix[k]), folder.resolve("even.tif"));
    if (command.equals("maps")) {
      Cli.ok("decompose", "--input", input, "--output", folder.resolve("even maps.tif"));
      input = folder.resolve("even maps.tif");
    }
    Cli.ok(
        Matrices.with(
            options, command, "--input", input, "--output", folder.resolve("picture.png")));
    return ImageIO.read(folder.resolve("picture.png").toFile());
  }

  @Test
  void theMosaicShowsEachElementInItsPlaceAndRange() throws IOException {
    var mosaic = picture("mosaic", Matrix4.scale(Optics.retarder(5, 0), 700));
    IntFunction<Color> tile =
        k -> new Color(mosaic.getRGB(120 + 226 * (k % 4), 170 + 242 * (k / 4)));
    assertThat(tile.apply(5)).as("viridis ends in yellow").isEqualTo(new Color(0xfde725));
    assertThat(tile.apply(1).getGreen()).as("zero is white").isGreaterThan(240);
    assertThat(tile.apply(11).getRed()).isGreaterThan(3 * tile.apply(11).getBlue());
    assertThat(tile.apply(14).getBlue()).isGreaterThan(3 * tile.apply(14).getRed());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ticksLieAlongTheFastAxis(boolean clockwise) throws IOException {
    var map =
        picture(
            "maps", Optics.retarder(30, 45), "--names", "azimuth_deg", "--clockwise", clockwise);
    // The first tick is centred on the corner at (21, 65).
    assertThat(new Color(map.getRGB(23, clockwise ? 67 : 62)).getGreen()).isLessThan(50);
    assertThat(new Color(map.getRGB(23, clockwise ? 62 : 67)).getGreen()).isGreaterThan(120);
  }

  @Test
  void anUnknownMapIsRefusedWithTheNearestName() {
    assertThat(
            Cli.refused(
                "maps",
                "--input",
                folder.resolve("maps.tif"),
                "--names",
                "azimut",
                "--output",
                folder.resolve("x.png")))
        .contains("azimuth_deg");
  }

  @Test
  void aRangeHoldsItsDataOrShowsThatItDoesNot() throws IOException {
    var plate = Optics.retarder(87, 39);
    assertThat(picture("maps", plate, "--retardance-max", 50).getRGB(100, 100))
        .isEqualTo(Color.MAGENTA.getRGB());
    assertThat(picture("maps", plate).getRGB(100, 100))
        .isEqualTo(
            picture("maps", Optics.retarder(58, 0), "--retardance-max", 60).getRGB(100, 100));
    assertThat(picture("mosaic", plate, "--range", 0.1).getRGB(120 + 226 * 3, 170 + 242))
        .isEqualTo(Color.CYAN.getRGB());

    var flipped = picture("mosaic", Matrix4.diagonal(1, 0.5, 0.5, -0.5));
    assertThat(flipped.getRGB(120 + 226, 170 + 242) & 0xffffff).isEqualTo(0xe2804f);
    assertThat(flipped.getRGB(120 + 226 * 3, 170 + 242 * 3) & 0xffffff).isEqualTo(0x4a9bcf);
  }

  @Test
  void cutLinesAndOutlinesAreDrawnOverEachMap() throws IOException {
    var cut =
        Rois.toRoi(
            new Outline("CIN3-1", new Line2D.Double(20, 2, 20, 28), Palette.BLUE),
            Optional.empty());
    Rois.takeAsCuts("cuts", List.of(cut));
    RoiEncoder.save(cut, folder.resolve("cut.roi").toString());
    var labels =
        Cubes.save(
            Cubes.counts(30, 30, 1, (x, y, k) -> x >= 5 && x < 10 ? 1 : 0),
            folder.resolve("zone.tif"));
    var picture =
        picture(
            "maps",
            Optics.retarder(30, 45),
            "--cuts",
            folder.resolve("cut.roi"),
            "--outlines",
            labels);
    // A map starts at (14, 58), its pixels are 14 wide, and the next one is 498 to the right.
    for (int left : new int[] {14, 14 + 498}) {
      assertThat(new Color(picture.getRGB(left + 14 * 5, 198)).getBlue()).isGreaterThan(200);
      assertThat(new Color(picture.getRGB(left + 14 * 20, 198)))
          .matches(c -> c.getRed() > 170 && c.getBlue() < 30);
    }
  }
}
