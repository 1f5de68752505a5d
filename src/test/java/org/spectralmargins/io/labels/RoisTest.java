package org.spectralmargins.io.labels;

import static org.assertj.core.api.Assertions.assertThat;

import ij.gui.EllipseRoi;
import ij.gui.OvalRoi;
import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.gui.RotatedRectRoi;
import ij.gui.ShapeRoi;
import ij.io.RoiDecoder;
import ij.io.RoiEncoder;
import ij.process.ByteProcessor;
import ij.process.FloatPolygon;
import java.awt.Polygon;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Region;
import org.spectralmargins.phantom.slide.SimulatedSlide;

/** An ROI labels the very pixels that ImageJ would measure. */
class RoisTest {
  private static final Region IMAGE = new Region(0, 0, 80, 80);

  private static Roi draw(String kind, Random random) {
    int x = random.nextInt(-5, 30);
    int y = random.nextInt(-5, 30);
    int width = random.nextInt(8, 50);
    int height = random.nextInt(8, 50);
    var points = new FloatPolygon();
    var corners = new Polygon();
    for (int i = 0; i < 7; i++) {
      points.addPoint(random.nextDouble(80), random.nextDouble(80));
      corners.addPoint(random.nextInt(80), random.nextInt(80));
    }
    return switch (kind) {
      case "rectangle" -> new Roi(x, y, width, height);
      case "fractional rectangle" -> new Roi(x + random.nextDouble(), y + 0.7, width + 0.4, height);
      case "rounded rectangle" -> new Roi(x, y, width, height, 8);
      case "rotated rectangle" -> new RotatedRectRoi(x, y, x + width, y + height, 12);
      case "oval" -> new OvalRoi(x, y, width, height);
      case "fractional oval" -> new OvalRoi(x + random.nextDouble(), y + 0.7, width + 0.4, height);
      case "ellipse" -> new EllipseRoi(x, y, x + width, y + height, 0.6);
      case "polygon" -> new PolygonRoi(corners, Roi.POLYGON);
      case "freehand" -> new PolygonRoi(points, Roi.FREEROI);
      case "spline" -> {
        var roi = new PolygonRoi(points, Roi.POLYGON);
        roi.fitSpline();
        yield roi;
      }
      default -> new ShapeRoi(draw("oval", random)).xor(new ShapeRoi(draw("freehand", random)));
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rectangle",
        "fractional rectangle",
        "rounded rectangle",
        "rotated rectangle",
        "oval",
        "fractional oval",
        "ellipse",
        "polygon",
        "freehand",
        "spline",
        "composite"
      })
  void pixelsAgreeWithImageJsMask(String kind) {
    var random = new Random(kind.hashCode());
    int differing = 0;
    for (int trial = 0; trial < 40; trial++) {
      var roi = RoiDecoder.openFromByteArray(RoiEncoder.saveAsByteArray(draw(kind, random)));
      var mask = new ByteProcessor(IMAGE.width(), IMAGE.height());
      mask.setColor(1);
      mask.fill(roi);
      int[] labels = Rois.toLabels("test", List.of(roi)).rasterize(IMAGE, 1);
      differing +=
          (int) IntStream.range(0, labels.length).filter(i -> labels[i] != mask.get(i)).count();
    }
    assertThat(differing).as(kind).isZero();
  }

  @Test
  void outlinesSurviveARoiSet(@TempDir Path folder) throws IOException {
    var truth = new SimulatedSlide(4, 160, 160).truth(2);
    var extent = new Extent(80, 80, 2);
    RoiSetFile.write(truth, Optional.of(extent), folder.resolve("truth.zip"));
    var read = Labels.open(folder.resolve("truth.zip"));
    assertThat(read.classes()).containsExactly("Tumour", "Normal");
    assertThat(read.extent()).contains(extent);
    assertThat(read.rasterize(IMAGE, 1))
        .isEqualTo(new OutlineLabels("truth", truth, Optional.empty()).rasterize(IMAGE, 1));
  }
}
