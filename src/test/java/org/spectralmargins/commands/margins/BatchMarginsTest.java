package org.spectralmargins.commands.margins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

class BatchMarginsTest {
  @TempDir Path folder;

  private Path slide(String name, int tumourWidth) {
    var painting =
        new Painting(160, 128).fill(NORMAL, 16, 16, 128, 96).fill(TUMOUR, 32, 32, tumourWidth, 64);
    return Cubes.save(painting.cube(), folder.resolve(name));
  }

  private Cli batch(Path dataset, Object... more) throws IOException {
    var start =
        Stream.of(
            "batch",
            "--dataset",
            dataset,
            "--model",
            Painting.model(),
            "--output",
            folder.resolve("out"));
    return Cli.run(Stream.concat(start, Stream.of(more)).toArray());
  }

  @Test
  void oneBadSlideStopsNothingAndASecondRunDoesOnlyWhatChanged() throws IOException {
    slide("in/a.hdr", 64);
    slide("in/c.tif", 96);
    slide("in/d.hdr", 64);
    Files.writeString(folder.resolve("in/b.tif"), "not an image");
    Files.writeString(folder.resolve("in/notes.docx"), "");
    var in = folder.resolve("in");
    var out = folder.resolve("out");

    var first = batch(in);
    assertThat(first.status()).isEqualTo(1);
    assertThat(first.rows())
        .map(row -> row.get("status"))
        .containsExactly("done", "failed", "done", "done");
    assertThat(first.rows().get(1)).containsEntry("area", "NaN");
    assertThat(first.number("area")).isCloseTo(64 * 64 * 4e-6, withinPercentage(12));
    assertThat(first.err()).contains("b.tif", "Not taken for images: notes.docx.");
    assertThat(out.resolve("summary.csv")).hasContent(first.out());
    assertThat(out.resolve("index.html"))
        .content()
        .contains("href=\"./a/report.html\"")
        .doesNotContain("b/report");
    Cli.ok(
        "detect",
        "--input",
        in.resolve("a.hdr"),
        "--model",
        Painting.model(),
        "--output",
        folder.resolve("alone"));
    for (var file : FileNames.list(folder.resolve("alone"))) {
      assertThat(out.resolve("a").resolve(file.getFileName())).hasSameBinaryContentAs(file);
    }

    var untouched = Files.getLastModifiedTime(out.resolve("a/mask.tif"));
    slide("in/b.tif", 64);
    slide("in/c.tif", 64);
    Files.delete(out.resolve("d/margin.zip"));
    Files.createDirectories(out.resolve(".margins-" + UUID.randomUUID()).resolve("stage"));
    var second = batch(in);
    assertThat(second.status()).isZero();
    assertThat(second.err()).contains("3 done now, 1 up to date, 0 failed");
    assertThat(second.rows()).map(row -> row.get("area")).containsOnly(first.text("area"));
    assertThat(Files.getLastModifiedTime(out.resolve("a/mask.tif"))).isEqualTo(untouched);
    assertThat(FileNames.list(out)).hasSize(6);

    var third = batch(in);
    assertThat(third.err()).contains("0 done now, 4 up to date");
    assertThat(third.out()).isEqualTo(second.out());
    assertThat(batch(in, "--threshold", 0.6).err()).contains("4 done now");
  }

  @Test
  void namesStayTextAndSlidesOfOneNameKeepTheirOwnResults() throws IOException {
    slide("x/s.hdr", 64);
    slide("y/S.hdr", 96);
    slide("=caf\u00e9 [1] & #2.hdr", 64);
    var dataset =
        Files.writeString(
            folder.resolve("slides.csv"),
            String.join(
                "\r\n",
                "\ufeffMy study",
                "",
                "Image;Patient",
                "x\\s.hdr;<b>Ann",
                "y/S.hdr;",
                "=caf\u00e9 [1] & #2.hdr;@P",
                "absent.hdr;Q"));
    var run = batch(dataset);
    assertThat(run.rows())
        .map(row -> row.get("status"))
        .containsExactly("done", "done", "done", "failed");
    assertThat(run.rows())
        .map(row -> row.get("slide").toLowerCase(Locale.ROOT))
        .doesNotHaveDuplicates();
    assertThat(run.rows().get(2))
        .containsEntry("patient", "'@P")
        .containsEntry("slide", "'=caf\u00e9 [1] & #2");
    assertThat(folder.resolve("out/index.html"))
        .content(UTF_8)
        .contains("&lt;b&gt;Ann", "./%3Dcaf%C3%A9%20%5B1%5D%20%26%20%232/report.html")
        .doesNotContain("<b>");
  }

  @Test
  void refusesBeforeAnyWork() throws IOException {
    assertThat(batch(folder).err()).contains("holds no images");
    slide("a.hdr", 64);
    assertThat(
            Cli.refused(
                "batch",
                "--dataset",
                folder,
                "--model",
                folder.resolve("a.hdr"),
                "--output",
                folder.resolve("out")))
        .contains("cannot be read as a model");
    assertThat(folder.resolve("out")).doesNotExist();
    var dataset =
        Files.writeString(
            Files.createDirectory(folder.resolve("out")).resolve("summary.csv"),
            "image\n../a.hdr\n");
    assertThat(batch(dataset).err()).contains("is an input");
    assertThat(dataset).hasContent("image\n../a.hdr\n");
  }
}
