package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import ij.macro.Interpreter;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.windows.Drawings;

/** A slide of 3 billion pixels, in a sparse file, through the front end of Fiji. */
class OverviewTest {
  private static final int WIDTH = 60_000;
  private static final int STEP = 15;

  @TempDir Path folder;
  private Path slide;

  /** Black, but for a square of 200 from (45000, 30000) to (45300, 30300). */
  @BeforeEach
  void writeSlide() throws IOException {
    slide =
        Files.writeString(
            folder.resolve("huge.hdr"),
            "ENVI\nsamples = %s\nlines = 50000\nbands = 1\ndata type = 1\ninterleave = bsq\npixel size = {0.5, 0.5, units=Micrometers}"
                .formatted(WIDTH));
    try (var file = new RandomAccessFile(folder.resolve("huge.img").toFile(), "rw")) {
      file.setLength(WIDTH * 50_000L);
      var bright = new byte[300];
      Arrays.fill(bright, (byte) 200);
      for (long y = 30_000; y < 30_300; y++) {
        file.seek(y * WIDTH + 45_000);
        file.write(bright);
      }
    }
    Interpreter.batchMode = true;
  }

  @AfterEach
  void closeWindows() {
    while (Interpreter.getLastBatchModeImage() != null) {
      Interpreter.removeBatchModeImage(Interpreter.getLastBatchModeImage());
    }
    Interpreter.batchMode = false;
    WindowManager.setTempCurrentImage(null);
  }

  private static ImagePlus show(String command, Map<String, String> keys) {
    var display = new Display(Progress.NONE);
    var results = Catalog.named(command).run(keys, new FijiFrontend(false));
    results.views().forEach(view -> display.show(view, results.input()));
    return WindowManager.getCurrentImage();
  }

  @Test
  void aSelectionOnTheOverviewOpensAtFullResolutionWithItsRois() throws IOException {
    var square = new Outline("Tumour", new Rectangle(45_000, 30_000, 300, 300), Palette.GREEN);
    var line =
        new Outline("clearance", new Line2D.Double(45_300, 30_150, 45_600, 30_150), Palette.BLUE);
    var rois = folder.resolve("rois.zip");
    RoiSetFile.write(List.of(square, line), Optional.empty(), rois);

    var overview = show("region", Map.of("input", slide.toString(), "outlines", rois.toString()));
    assertThat(overview.getWidth()).isEqualTo(WIDTH / STEP);
    assertThat(overview.getCalibration().pixelWidth).isEqualTo(0.5 * STEP);
    assertThat(overview.getOverlay().get(0).getBounds())
        .isEqualTo(new Rectangle(3000, 2000, 20, 20));
    overview.setRoi((Roi) overview.getOverlay().get(0).clone());
    assertThat(overview.getStatistics().mean).isEqualTo(200);

    overview.setRoi(2990, 1990, 60, 40);
    assertThat(new Drawings(overview, List.of()).regions().orElseThrow().bounds().getBounds())
        .isEqualTo(new Rectangle(44_850, 29_850, 900, 600));
    var part = show("region", Map.of());
    assertThat(List.of(part.getWidth(), part.getHeight())).containsExactly(900, 600);
    assertThat(part.getCalibration().pixelWidth).isEqualTo(0.5);
    assertThat(part.getOverlay().get(0).getBounds()).isEqualTo(new Rectangle(150, 150, 300, 300));
    assertThat(
            Rois.toOutline(part.getOverlay().get(1)).orElseThrow().shape().getBounds2D().getMaxX())
        .isCloseTo(750, within(0.01));
    assertThat(List.of(part.getProcessor().get(149, 150), part.getProcessor().get(150, 150)))
        .containsExactly(0, 200);
  }

  @Test
  void theCommandLineCutsRegionsAndNamesTheFormatsThatHoldTheWhole() {
    var output = folder.resolve("part.tif");
    Cli.ok(
        "region",
        "--input",
        slide,
        "--x",
        43_000,
        "--y",
        28_000,
        "--width",
        2300,
        "--height",
        2100,
        "--output",
        output);
    // So large a plane is streamed to its file, which ImageJ must still read.
    var image = IJ.openImage(output.toString());
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(2300, 2100);
    assertThat(image.getCalibration().pixelWidth).isEqualTo(0.5);
    assertThat(image.getProcessor().getHistogram()[200]).isEqualTo(300 * 100);
    assertThat(image.getProcessor().get(2299, 2099)).isEqualTo(200);
    assertThat(
            Cli.refused(
                "region", "--input", slide, "--x", 59_000, "--width", 2000, "--output", output))
        .contains("60000 x 50000");
    assertThat(Cli.refused("convert", "--input", slide, "--output", output))
        .contains(".ome.tif or .hdr");
  }
}
