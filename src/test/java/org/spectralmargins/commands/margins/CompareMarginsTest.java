package org.spectralmargins.commands.margins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

class CompareMarginsTest {
  @TempDir Path folder;

  private Path rois(String file, Object... namesAndShapes) throws IOException {
    var outlines = new ArrayList<Outline>();
    for (int i = 0; i < namesAndShapes.length; i += 2) {
      outlines.add(
          new Outline((String) namesAndShapes[i], (Shape) namesAndShapes[i + 1], Color.RED));
    }
    RoiSetFile.write(outlines, Optional.empty(), folder.resolve(file));
    return folder.resolve(file);
  }

  private Path mask(String file, int width, int value, Shape shape) {
    var cube =
        Cubes.counts(width, 80, 1, (x, y, band) -> shape.contains(x + 0.5, y + 0.5) ? value : 0);
    return Cubes.save(cube.withMetadata(cube.metadata().withPixelSizeUm(10)), folder.resolve(file));
  }

  @Test
  void scoresShiftedSquares() throws IOException {
    var predicted = rois("p.zip", "tumour-1", new Rectangle(13, 14, 40, 40));
    var truth =
        rois(
            "t.zip",
            "Tumour",
            new Rectangle(10, 10, 40, 40),
            "Normal",
            new Rectangle(60, 0, 20, 20));

    var run = Cli.ok("compare", "--predicted", predicted, "--truth", truth, "--positive", "TUMOUR");

    assertThat(run.number("jaccard")).isCloseTo(37.0 * 36 / (3200 - 37 * 36), within(1e-6));
    assertThat(run.number("hausdorff")).isEqualTo(5);
    assertThat(run.number("hausdorff95")).isEqualTo(4);
    assertThat(run.number("hausdorff_region")).isEqualTo(5);
    assertThat(run.text("unit")).isEqualTo("px");
  }

  @Test
  void outlinesAndRegionsDifferInMillimetresAndBothAreDrawn() {
    var holed = new java.awt.geom.Area(new Rectangle(10, 10, 61, 61));
    holed.subtract(new java.awt.geom.Area(new Rectangle(38, 38, 5, 5)));
    var picture = folder.resolve("both.png");

    var run =
        Cli.ok(
            "compare",
            "--predicted",
            mask("p.tif", 100, 255, holed),
            "--truth",
            mask("t.tif", 100, 1, holed.getBounds()),
            "--output",
            picture);

    assertThat(run.number("hausdorff")).isCloseTo(0.01 * (37 - 10), within(1e-6));
    assertThat(run.number("hausdorff_region")).isCloseTo(0.03, within(1e-6));
    assertThat(run.text("unit")).isEqualTo("mm");
    assertThat(Cubes.samples(picture)[2][40 * 100 + 38]).as("orange has no blue").isLessThan(50);
  }

  @Test
  void anEmptySideHasNoDistances() {
    var run =
        Cli.ok(
            "compare",
            "--predicted",
            mask("p.tif", 100, 0, new Rectangle()),
            "--truth",
            mask("t.tif", 100, 1, new Rectangle(5, 5, 9, 9)));

    assertThat(run.number("jaccard")).isZero();
    assertThat(run.number("hausdorff")).isNaN();
    assertThat(run.err()).contains("p.tif", "nothing positive");
  }

  @Test
  void neverGuessesThePositiveClass() throws IOException {
    var predicted = mask("p.tif", 100, 255, new Rectangle(5, 5, 9, 9));
    var truth =
        rois(
            "t.zip",
            "Tumour",
            new Rectangle(10, 10, 40, 40),
            "Normal",
            new Rectangle(60, 0, 20, 20));

    assertThat(Cli.refused("compare", "--predicted", predicted, "--truth", truth))
        .contains("t.zip", "Tumour, Normal");
    assertThat(
            Cli.refused(
                "compare", "--predicted", predicted, "--truth", truth, "--positive", "Tumor"))
        .contains("no \"Tumor\"");
  }

  @Test
  void refusesImagesOfDifferentSizes() {
    var square = new Rectangle(5, 5, 9, 9);

    assertThat(
            Cli.refused(
                "compare",
                "--predicted",
                mask("p.tif", 100, 1, square),
                "--truth",
                mask("t.tif", 90, 1, square)))
        .contains("100 x 80", "90 x 80");
  }

  @Test
  void refusesTruthFromAnotherImageAndAPredictionOfAnotherClass() throws IOException {
    var square = new Rectangle(5, 5, 20, 20);
    var far = rois("far.zip", "Tumour", new Rectangle(90, 70, 200, 200));
    var both = rois("t.zip", "Tumour", square, "Normal", new Rectangle(60, 0, 20, 20));

    assertThat(
            Cli.refused("compare", "--predicted", mask("p.tif", 100, 255, square), "--truth", far))
        .contains("far.zip", "outside");
    assertThat(
            Cli.refused(
                "compare",
                "--predicted",
                rois("p.zip", "Tumour", square),
                "--truth",
                both,
                "--positive",
                "Normal"))
        .contains("p.zip outlines Tumour");
  }
}
