package org.spectralmargins.io.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cli;

class MosaicTest {
  private static final Camera CAMERA =
      new Camera(20, 10, 12, 2, List.of(500.0, 600.0), 0.5, 0, false, true);
  private static final List<Field.Status> STATUSES =
      List.of(
          Field.Status.TAKEN,
          Field.Status.TAKEN,
          Field.Status.BLANK,
          Field.Status.OUT_OF_FOCUS,
          Field.Status.PENDING);

  @TempDir Path dir;
  private ScanFolder folder;

  /** A row of fields 16 apart. Field n has 100 + 100 n + x + band counts, white 1100, dark 100. */
  @BeforeEach
  void writeScan() throws IOException {
    folder = new ScanFolder(dir.resolve("slide"));
    var fields =
        IntStream.range(0, STATUSES.size())
            .mapToObj(i -> new Field(i + 1, 16 * i, 0, 8 * i, 0, 0, Field.Status.PENDING, 0, 0, 0))
            .toList();
    Files.createDirectories(folder.white().getParent());
    CubeFiles.write(
        Cube.constant(20, 10, CAMERA.metadata("w"), 1100), folder.white(), Progress.NONE);
    CubeFiles.write(Cube.constant(20, 10, CAMERA.metadata("d"), 100), folder.dark(), Progress.NONE);
    var manifest = new Manifest(Map.of(), CAMERA, 0.4, true, 10, fields);
    try (var writer = new ScanWriter(folder, manifest, next -> {})) {
      for (int i = 0; i < 4; i++) {
        var field = fields.get(i).visited(STATUSES.get(i), 0, 0);
        for (int band = 0; field.hasImage() && band < 2; band++) {
          var frame = new short[200];
          for (int p = 0; p < frame.length; p++) {
            frame[p] = (short) (100 + 100 * field.number() + p % 20 + band);
          }
          writer.write(field, band, frame);
        }
        writer.finish(field, 0);
      }
    }
  }

  private static float expected(int x, int band) {
    if (x >= 36) {
      return x < 48 ? 1 : Float.NaN;
    }
    return (x < 18 ? 100 + x + band : 200 + x - 16 + band) / 1000f;
  }

  @Test
  void anyBlockIsCalibratedWithItsSeamInTheMiddleOfTheOverlap() {
    var mosaic = CubeFiles.open(folder.path());
    var random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      var block =
          new Region(random.nextInt(84), 2 + random.nextInt(6), 1 + random.nextInt(60), 6)
              .intersect(new Region(0, 2, 84, 6));
      var planes = mosaic.read(block);
      for (int i = 0; i < block.area(); i++) {
        assertThat((Float) planes[trial % 2][i])
            .isEqualTo((Float) expected(block.x() + i % block.width(), trial % 2));
      }
    }
  }

  @Test
  void commandsOpenTheFolderOrItsManifest() {
    for (var input : List.of(folder.path(), folder.path().resolve("scan.json"))) {
      assertThat(Cli.ok("info", "--input", input).rows().get(0))
          .containsEntry("image", "slide")
          .containsEntry("width", "84")
          .containsEntry("pixel_size_um", "0.5")
          .containsEntry("simulated", "true");
    }
    assertThat(Cli.refused("convert", "--input", folder.path(), "--output", folder.white()))
        .contains("never overwritten");
  }

  @Test
  void theStitcherIsToldOfEveryImage() {
    assertThat(folder.tileConfiguration())
        .hasContent(
            """
            dim = 2
            fields/field_00001.nhdr; ; (0.0, 0.0)
            fields/field_00002.nhdr; ; (16.0, 0.0)
            fields/field_00004.nhdr; ; (48.0, 0.0)
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "'\"version\": 1', '\"version\": 2', format version 2",
    "left_px, left, '\"left\" or its value is unknown'",
    "'\"overlap\": 0.4,', '', '\"overlap\" is missing'",
    "'\"blank\"', '\"empty\"', no known status",
    "'\"fields\": [', '\"fields\" [', broken at line"
  })
  void aDamagedManifestIsRefused(String from, String to, String cause) throws IOException {
    var file = folder.path().resolve("scan.json");
    Files.writeString(file, Files.readString(file).replace(from, to));
    assertThat(Cli.refused("info", "--input", folder.path())).contains("scan.json", cause);
  }

  @Test
  void aMissingFieldIsRefused() throws IOException {
    Files.delete(folder.fields().resolve("field_00002.img"));
    assertThat(Cli.refused("info", "--input", folder.path()))
        .contains("field_00002.img is missing");
  }

  @Test
  void eachFieldIsBinnedByItself() {
    var binned =
        CubeFiles.open(folder.path()).reader().binned(2, Float.POSITIVE_INFINITY).orElseThrow();
    var row = Tile.read(binned, new Region(0, 2, 42, 1), 2).planes()[1];
    for (int x = 0; x < row.length; x++) {
      assertThat(row[x])
          .isCloseTo((expected(2 * x, 1) + expected(2 * x + 1, 1)) / 2, within(1e-6f));
    }
  }
}
