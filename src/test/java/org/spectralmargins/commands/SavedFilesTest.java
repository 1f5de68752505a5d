package org.spectralmargins.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Hints;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.Scans;

/** Tables as spreadsheets save them, and results wherever the user lives. */
class SavedFilesTest {
  @TempDir Path folder;

  /** A clean table in other forms. Its text has no commas, and its points are all decimal. */
  private static List<String> forms(String clean) {
    var german = clean.replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2");
    return List.of(
        german,
        "\ufeff" + german.replace("\n", "\r\n"),
        clean.replace(',', '\t'),
        "Bench 2, May\n\n" + clean.replace("\n", "\n,,,\n\n"),
        "sep=;\n" + german,
        clean.replace("image", "IMAGE").replace("patient", " Patient ").replace("test", "Test"));
  }

  @Test
  void aDatasetReadsTheSameInEveryForm() throws IOException {
    Cubes.save(Cubes.counts(4, 4, 3, (x, y, band) -> x), folder.resolve("caf\u00e9 (a) [b].hdr"));
    var clean =
        "image,patient,class,split,saturation\ncaf\u00e9 (a) [b].hdr,Zo\u00eb,Normal,test,4094.5\n";
    for (var form : forms(clean)) {
      var slides =
          DatasetFile.read(Files.writeString(folder.resolve("d.csv"), form), file -> {}).slides();
      assertThat(slides)
          .as(form)
          .map(
              slide ->
                  List.of(
                      slide.patient(),
                      slide.role(),
                      slide.image().metadata().encoding().saturation()))
          .containsExactly(List.of("Zo\u00eb", Slide.Role.TEST, 4094.5));
    }
  }

  @Test
  void aMatrixReadsTheSameInEveryForm() throws IOException {
    for (var form : forms("0.5,0.5,0,0\n0.5,-0.25,0.5,0\n0.5,\u22120.25,0,0.75\n1,0,0,-1.5\n")) {
      var matrix =
          CubeFiles.open(
              Files.writeString(folder.resolve("A.csv"), form), Hints.of(Hints.Purpose.STATES));
      assertThat(Elements.at(matrix, 0, 0))
          .as(form)
          .containsExactly(0.5, 0.5, 0, 0, 0.5, -0.25, 0.5, 0, 0.5, -0.25, 0, 0.75, 1, 0, 0, -1.5);
    }
  }

  private Map<Path, Integer> resultsIn(Locale locale, Path slide) throws IOException {
    var usual = Locale.getDefault();
    var out = folder.resolve(locale.getLanguage());
    Locale.setDefault(locale);
    try {
      Cli.ok("batch", "--dataset", slide.getParent(), "--model", Painting.model(), "--output", out);
      for (var name : List.of("a.hdr", "b.tif", "c.ome.tif")) {
        Cli.ok(
            "convert",
            "--input",
            slide,
            "--max-nm",
            460,
            "--pixel-size-um",
            0.556,
            "--output",
            out.resolve(name));
      }
      Cli.ok("unmix", "--input", slide, "--spectra", out.resolve("stains.csv"));
    } finally {
      Locale.setDefault(usual);
    }
    return Folders.contents(out);
  }

  @Test
  void aGermanLocaleChangesNoByte() throws IOException {
    var painting =
        new Painting(160, 128)
            .fill(NORMAL, 16, 16, 128, 96)
            .fill(TUMOUR, Painting.disc(70, 60, 35));
    var slide = Cubes.save(painting.cube(), folder.resolve("in/slide.hdr"));
    assertThat(resultsIn(Locale.GERMANY, slide))
        .hasSizeGreaterThan(15)
        .isEqualTo(resultsIn(Locale.US, slide));
  }

  @Test
  void anOutlineHasNoSeamsBetweenFields() throws IOException {
    var painting =
        new Painting(360, 240)
            .fill(NORMAL, 16, 16, 328, 208)
            .fill(TUMOUR, Painting.disc(170, 115, 80));
    var scan = Scans.of(painting.cube(), 60, folder.resolve("scan"));
    Cli.ok("convert", "--input", scan, "--output", folder.resolve("whole.hdr"));
    for (var input : List.of(scan, folder.resolve("whole.hdr"))) {
      var out = folder.resolve("of " + input.getFileName());
      var run = Cli.ok("detect", "--input", input, "--model", Painting.model(), "--output", out);
      assertThat(List.of(run.number("margins"), run.number("foci"))).containsExactly(1.0, 0.0);
      assertThat(run.number("area")).isCloseTo(Math.PI * 0.16 * 0.16, withinPercentage(8));
    }
    assertThat(folder.resolve("of scan/margin.geojson"))
        .hasSameBinaryContentAs(folder.resolve("of whole.hdr/margin.geojson"));
  }
}
