package org.spectralmargins.commands.margins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

class MeasureMarginTest {
  @TempDir Path folder;
  private Path slide;

  @BeforeEach
  void paint() {
    var painting =
        new Painting(320, 256).fill(NORMAL, 40, 40, 208, 176).fill(TUMOUR, 136, 80, 80, 80);
    slide = Cubes.save(painting.cube(), folder.resolve("slide.hdr"));
  }

  /** As QuPath exports one annotation. */
  private Path geoJson(String name, String properties, String type, String coordinates)
      throws IOException {
    return Files.writeString(
        folder.resolve(name),
        """
        {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {%s},
          "geometry": {"type": "%s", "coordinates": %s}}]}\
        """
            .formatted(properties, type, coordinates));
  }

  private Path tumourUpTo(int right) throws IOException {
    return geoJson(
        "edited.geojson",
        "\"classification\": {\"name\": \"Tumor\"}",
        "Polygon",
        "[[[136,80],[%1$s,80],[%1$s,160],[136,160],[136,80]]]".formatted(right));
  }

  @Test
  void anEditedOutlineIsMeasuredAndMarked() throws IOException {
    var out = folder.resolve("out");

    var run = Cli.ok("measure", "--input", slide, "--margin", tumourUpTo(238), "--output", out);

    assertThat(run.number("area")).isCloseTo(102 * 80 * 4e-6, within(1e-7));
    assertThat(run.number("clearance")).isCloseTo(0.02, within(0.005));
    assertThat(run.text("margin_status")).isEqualTo("close");
    assertThat(run.text("edited")).isEqualTo("true");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("Edited margin of", "The margin is close.");
    assertThat(FileNames.list(out))
        .map(FileNames::name)
        .containsExactlyInAnyOrder(
            "edges.csv",
            "margin.geojson",
            "margin.zip",
            "regions.csv",
            "report.html",
            "summary.csv",
            "thumbnail.png");
  }

  @Test
  void anOutlineThatStraysOverTheEdgeIsInvolved() throws IOException {
    assertThat(
            Cli.ok("measure", "--input", slide, "--margin", tumourUpTo(256)).text("margin_status"))
        .isEqualTo("involved");
  }

  @ParameterizedTest
  @ValueSource(strings = {"margin.zip", "margin.geojson"})
  void aDetectedOutlineMeasuresAsItDid(String file) throws IOException {
    var edges =
        geoJson("edges.geojson", "\"name\": \"Deep <b>\"", "LineString", "[[60,220],[230,220]]");
    var found = folder.resolve("found");
    var detected =
        Cli.ok(
            "detect",
            "--input",
            slide,
            "--model",
            Painting.model(),
            "--edges",
            edges,
            "--close",
            0.1,
            "--output",
            found);

    var measured =
        Cli.ok(
            "measure",
            "--input",
            slide,
            "--margin",
            found.resolve(file),
            "--edges",
            edges,
            "--close",
            0.1);

    var edge = Cli.rowsOf(Files.readString(found.resolve("edges.csv"))).get(0);
    assertThat(edge).containsEntry("edge", "Deep <b>").containsEntry("status", "clear");
    assertThat(found.resolve("report.html")).content().doesNotContain("<b>");
    assertThat(detected.number("clearance")).isCloseTo(0.112, within(0.005));
    assertThat(measured.number("clearance")).isCloseTo(0.112, within(0.005));
    assertThat(measured.number("area")).isCloseTo(detected.number("area"), within(1e-5));
    assertThat(
            Cli.refused(
                "measure", "--input", slide, "--margin", tumourUpTo(238), "--output", found))
        .contains("choose another folder");
  }

  @Test
  void edgesMustBeNamed() throws IOException {
    var edges = geoJson("edges.geojson", "", "LineString", "[[60,220],[230,220]]");

    assertThat(
            Cli.refused("measure", "--input", slide, "--margin", tumourUpTo(238), "--edges", edges))
        .contains("named after their edge");
  }
}
