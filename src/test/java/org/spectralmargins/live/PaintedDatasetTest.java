package org.spectralmargins.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Geometry;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.margin.Areas;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

class PaintedDatasetTest {
  @TempDir Path folder;

  private static Geometry box(int x, int y, int width, int height) {
    return Areas.of(new Outline("", new Rectangle(x, y, width, height), Palette.BLUE));
  }

  @Test
  void theLastStrokeOverAPixelDecidesItsClass() {
    var random = new Random(1);
    var names = Arrays.asList(null, "CIN-3", "Normal", "=Other");
    var bounds = new Region(0, 0, 40, 30);
    var expected = new String[bounds.area()];
    var strokes = new Strokes(new Extent(40, 30, 1), Map.of());
    for (int i = 0; i < 200; i++) {
      var name = names.get(random.nextInt(names.size()));
      var box =
          new Rectangle(
              random.nextInt(-5, 40),
              random.nextInt(-5, 30),
              random.nextInt(1, 15),
              random.nextInt(1, 15));
      strokes = strokes.with(name, box(box.x, box.y, box.width, box.height));
      Arrays.setAll(
          expected, p -> box.contains(bounds.column(p), bounds.row(p)) ? name : expected[p]);

      var labels = strokes.labels("");
      assertThat(
              Arrays.stream(labels.rasterize(bounds, 1))
                  .mapToObj(l -> l == 0 ? null : labels.classes().get(l - 1)))
          .containsExactly(expected);
    }
  }

  @Test
  void aDatasetThatTheUserWroteLosesNothing() throws IOException {
    Cubes.save(Painting.forTraining().cube(), folder.resolve("a.hdr"));
    var mask =
        Files.readAllBytes(Cubes.save(Painting.forTraining().labels(), folder.resolve("a.tif")));
    var written = "Our study;;;\nImage;Label;Patient;Remark\na.hdr;a.tif;P1;fixed late\n";
    var file = Files.writeString(folder.resolve("study.csv"), written);

    try (var dataset = new PaintedDataset(file)) {
      assertThatThrownBy(() -> new PaintedDataset(file)).hasMessageContaining("another window");
      var slide = dataset.dataset().slides().get(0);
      dataset.save(
          0,
          Strokes.of(slide.labels(), Extent.of(slide.image()), 1).with("2", box(0, 0, 10, 10)),
          name -> Palette.BLUE);
    }

    assertThat(file)
        .hasContent("image,labels,patient,Remark\na.hdr,study_labels/a.geojson,P1,fixed late");
    assertThat(folder.resolve("study_labels/before painting.csv")).hasContent(written);
    assertThat(folder.resolve("a.tif")).hasBinaryContent(mask);
    var labels = DatasetFile.read(file, read -> {}).slides().get(0).labels();
    IntFunction<String> classAt =
        x -> labels.classes().get(labels.rasterize(new Region(x, x, 1, 1), 1)[0] - 1);
    assertThat(IntStream.of(5, 20, 80).mapToObj(classAt)).containsExactly("2", "1", "2");
  }
}
