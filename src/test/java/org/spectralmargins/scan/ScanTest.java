package org.spectralmargins.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

class ScanTest {
  @TempDir Path dir;

  private Cli scan(Path profile, String folder, Object... keys) {
    Stream<Object> call =
        Stream.of("scan", "--microscope", profile, "--output", dir.resolve(folder));
    return Cli.run(Stream.concat(call, Stream.of(keys)).toArray());
  }

  private Path profile(String... changes) throws IOException {
    return Simulations.profile(dir.resolve("profile.json"), 64, changes);
  }

  private ScanFolder folder(String name) {
    return new ScanFolder(dir.resolve(name));
  }

  @ParameterizedTest
  @CsvSource({"0, false, 0.02", "90, true, 0.02", "180, false, 0.02", "20, true, 0.06"})
  void theMosaicIsTheSlideHoweverTheCameraLies(int degrees, boolean mirrored, double tolerance)
      throws IOException {
    var profile = profile("simulator.rotation_deg=" + degrees, "simulator.mirrored=" + mirrored);
    assertThat(scan(profile, "scan", "--seed=3").number("taken")).isEqualTo(9);
    var mosaic = folder("scan").open().select(5);
    var seen = mosaic.read(mosaic.bounds())[0];
    var slide = new SimulatedSlide(3, 1024, 1024).transmittance(1.6, new double[] {540});
    var truth = slide.read(slide.bounds())[0];
    double cos = Math.cos(Math.toRadians(degrees));
    double sin = Math.sin(Math.toRadians(degrees));
    double error = 0;
    for (var p : mosaic.bounds().tiles(1, 1)) {
      double right = p.x() + 0.5 - mosaic.width() / 2.0;
      double down = (p.y() + 0.5 - mosaic.height() / 2.0) * (mirrored ? -1 : 1);
      int there =
          slide
              .bounds()
              .index(
                  (int) (320 + cos * right - sin * down), (int) (320 + sin * right + cos * down));
      error += Math.abs(seen[mosaic.bounds().index(p.x(), p.y())] - truth[there]) / seen.length;
    }
    assertThat(error).isLessThan(tolerance);
  }

  @Test
  void blankFieldsAreSkippedAndTheRestAreInFocus() throws IOException {
    var summary = scan(profile(), "scan", "--columns=14", "--rows=2");
    var manifest = folder("scan").read();
    assertThat(summary.number("out_of_focus")).isZero();
    assertThat(summary.number("focus_exposures_per_field")).isLessThanOrEqualTo(4);
    assertThat(manifest.fields().stream().map(field -> field.leftPx() / 58).skip(12).limit(4))
        .containsExactly(12, 13, 13, 12);
    assertThat(manifest.fields(Field.Status.BLANK))
        .hasSizeGreaterThanOrEqualTo(4)
        .allSatisfy(field -> assertThat(folder("scan").files(field).binary()).doesNotExist())
        .allMatch(field -> Math.abs(field.xUm()) > 400);
    assertThat(manifest.fields(Field.Status.TAKEN))
        .allSatisfy(
            field ->
                assertThat(field.zUm())
                    .isCloseTo(
                        Simulation.DEFAULT.focusUmAt(field.xUm(), field.yUm()), within(1.0)));
  }

  @Test
  void focusBeyondTheRangeIsFoundByTheWiderSearch() throws IOException {
    assertThat(
            scan(profile("simulator.focus_um=80"), "scan", "--columns=1", "--rows=1")
                .number("taken"))
        .isEqualTo(1);
    assertThat(folder("scan").read().fields().get(0).zUm()).isCloseTo(80, within(1.0));
  }

  @Test
  void aFieldWithoutFocusIsKeptButNotAssessed() throws IOException {
    var run =
        scan(
            profile("simulator.focus_um=30", "travel.z={min_um: -20, max_um: 20}"),
            "scan",
            "--columns=1",
            "--rows=1");
    assertThat(run.number("out_of_focus")).isEqualTo(1);
    assertThat(run.err()).contains("not assessed");
    assertThat(folder("scan").files(folder("scan").read().fields().get(0)).binary()).exists();
    assertThat(folder("scan").open().read(new Region(30, 30, 1, 1))[0][0]).isNaN();
  }

  @Test
  void anRoiOnAnOverviewPicksTheFieldsThatItTouches() throws IOException {
    assertThat(
            scan(profile(), "overview", "--quick=true", "--columns=4", "--rows=4").number("bands"))
        .isEqualTo(1);
    // An L on the overview of 238 pixels, whose middle is the stage's origin.
    var shape =
        new java.awt.Polygon(
            new int[] {58, 88, 88, 180, 180, 58}, new int[] {58, 58, 150, 150, 180, 180}, 6);
    var roi = dir.resolve("roi.zip");
    RoiSetFile.write(List.of(new Outline("0001-0002", shape, Color.RED)), Optional.empty(), roi);
    assertThat(
            scan(profile(), "scan", "--overview", dir.resolve("overview"), "--roi", roi).status())
        .isZero();
    assertThat(folder("scan").read().fields().stream().map(f -> List.of(f.xUm(), f.yUm())))
        .containsExactly(List.of(-46.4, -46.4), List.of(46.4, 46.4), List.of(-46.4, 46.4));
  }

  @Test
  void aPositionListIsScannedInItsOrderWithGapsLeftOpen() throws IOException {
    var entry =
        """
        {"DefaultXYStage": {"type": "STRING", "scalar": "XY"}, "DefaultZStage": {"type": "STRING", "scalar": "Z"},
         "DevicePositions": {"type": "PROPERTY_MAP", "array": [
          {"Device": {"type": "STRING", "scalar": "Z"}, "Position_um": {"type": "DOUBLE", "array": [4.5]}},
          {"Device": {"type": "STRING", "scalar": "Piezo"}, "Position_um": {"type": "DOUBLE", "array": [99]}},
          {"Device": {"type": "STRING", "scalar": "XY"}, "Position_um": {"type": "DOUBLE", "array": [PLACE]}}]}}
        """;
    var list =
        Files.writeString(
            dir.resolve("list.pos"),
            "{\"map\": {\"StagePositions\": {\"array\": [%s, %s]}}}"
                .formatted(entry.replace("PLACE", "160, 0"), entry.replace("PLACE", "-160, 16")));
    assertThat(scan(profile(), "scan", "--positions", list, "--autofocus=false").number("width"))
        .isEqualTo(264);
    assertThat(
            folder("scan").read().fields().stream()
                .map(f -> List.of(f.leftPx(), f.topPx(), f.zUm())))
        .containsExactly(List.of(200, 0, 4.5), List.of(0, 10, 4.5));
    assertThat(folder("scan").open().read(new Region(130, 30, 1, 1))[0][0]).isNaN();
    Files.writeString(list, "{\"VERSION\": 3, \"POSITIONS\": []}");
    assertThat(scan(profile(), "other", "--positions", list).err())
        .contains("list.pos is not a Micro-Manager 2");
  }

  @Test
  void givenReferencesBringTheirExposure() throws IOException {
    var references = dir.resolve("references");
    Cli.ok("references", "--microscope", profile(), "--exposure=6", "--output", references);
    Object[] keys = {
      "--white",
      references.resolve("white.hdr"),
      "--dark",
      references.resolve("dark.hdr"),
      "--x=900",
      "--skip_blank=false"
    };
    assertThat(scan(profile("travel.blank=null"), "scan", keys).number("exposure_ms")).isEqualTo(6);
    var glass = new SparseSample(folder("scan").open(), 50);
    assertThat(glass.quantile(8, 0.5)).isCloseTo(1, within(0.005f));
  }

  @ParameterizedTest
  @CsvSource({
    "simulator.lamp=1, --x=24990, outside the limits",
    "simulator.lamp=1, --columns=99999, 1 to 20000 fields",
    "simulator.lamp=1, --range=3, from 2 to",
    "travel.z=null, --rows=1, until its limits are set",
    "travel.blank=null, --rows=1, Acquire References",
    "simulator.lmap=1, --rows=1, lmap"
  })
  void whatCannotWorkIsRefusedBeforeAnythingIsWritten(String change, String key, String cause)
      throws IOException {
    assertThat(
            Cli.refused(
                "scan", "--microscope", profile(change), key, "--output", dir.resolve("scan")))
        .contains(cause);
    assertThat(dir.resolve("scan")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tree", "compact", "vit"})
  void anyKindOfModelDrawsTheMarginAsDetectDoes(String kind) throws IOException {
    var model = Path.of("src/test/resources/released/0.1.0", kind + ".zip");
    var sketches = new ArrayList<View>();
    var watching =
        new Frontend() {
          @Override
          public Progress progress() {
            return Progress.NONE;
          }

          @Override
          public boolean showsResults() {
            return true;
          }

          @Override
          public void showLive(View view) {
            sketches.add(view);
          }
        };
    var scan = dir.resolve("scan");
    var keys =
        Map.of(
            "microscope",
            profile().toString(),
            "model",
            model.toString(),
            "output",
            scan.toString());

    Catalog.named("scan").run(keys, watching);

    Cli.ok("detect", "--input", scan, "--model", model, "--output", dir.resolve("again"));
    assertThat(scan.resolve("mask.tif")).hasSameBinaryContentAs(dir.resolve("again/mask.tif"));
    var last = (View.Annotated) sketches.get(sketches.size() - 1);
    assertThat(Mask.where(last.figure().probability().image(), (p, i) -> p[0][i] >= 0).count())
        .isPositive();
  }
}
