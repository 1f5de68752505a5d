package org.spectralmargins.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.spectralmargins.testing.Painting.Paint.MISSING;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Launcher;
import org.spectralmargins.testing.Painting;

/** The report and the index of a batch, used in a real browser. */
class PagesIT {
  private static final Path CHROMIUM =
      Path.of(System.getProperty("margins.chromium", "/usr/bin/chromium"));

  @TempDir static Path folder;

  @BeforeAll
  static void runABatch() throws IOException {
    assumeTrue(Files.isExecutable(CHROMIUM), "Chromium is not installed");
    var in = Files.createDirectory(folder.resolve("in"));
    Cubes.save(section().fill(TUMOUR, 96, 96, 48, 48).cube(), in.resolve("a close.hdr"));
    Cubes.save(section().fill(MISSING, 96, 96, 48, 48).cube(), in.resolve("b unknown.hdr"));
    Cubes.save(section().fill(TUMOUR, 160, 96, 80, 80).cube(), in.resolve("c involved.hdr"));
    Cli.ok(
        "batch", "--dataset", in, "--model", Painting.model(), "--output", folder.resolve("out"));
  }

  private static Painting section() {
    return new Painting(256, 256).fill(NORMAL, 16, 16, 224, 224);
  }

  /** Runs a script once the page has loaded, and returns what it has passed to say(). */
  private static List<String> use(String page, String script)
      throws IOException, InterruptedException {
    var file = folder.resolve("out").resolve(page);
    var driven = file.resolveSibling("driven.html");
    Files.writeString(
        driven,
        Files.readString(file)
            + "<script>const say = text => document.title += '|' + text;"
            + "const $ = name => document.querySelector(name); onload = () => {"
            + script
            + "}</script>");
    var dom = folder.resolve("dom.html");
    var browser =
        new ProcessBuilder(
                CHROMIUM.toString(),
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                driven.toUri().toString())
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    assertThat(Launcher.finish(browser.start())).isZero();
    var title = Files.readString(dom).replaceFirst("(?s).*?<title>(.*?)</title>.*", "$1");
    return Pattern.compile("\\|").splitAsStream(title).skip(1).toList();
  }

  @Test
  void theReportZoomsPansAndSwitchesLayers() throws Exception {
    var said =
        use(
            "c involved/report.html",
            """
            const scene = $('figure svg svg');
            say($('.lead').textContent.split('.')[0]);
            say($('.bar text').textContent + ' in ' + $('.bar rect').getAttribute('width'));
            $('figure button').click();
            say(scene.getAttribute('viewBox'));
            say($('.bar text').textContent);
            $('figure svg').dispatchEvent(new PointerEvent('pointermove', {buttons: 1, movementX: 5000}));
            say(scene.getAttribute('viewBox'));
            $('figure input').click();
            say(getComputedStyle($('[data-layer]')).display);
            say($('.small .end') != null && $('.chart') != null);
            say(performance.getEntriesByType('resource').length);
            """);

    assertThat(said)
        .containsExactly(
            "The margin is involved",
            "0.1 mm in 50",
            "64 64 128 128",
            "0.05 mm",
            "0 64 128 128",
            "none",
            "true",
            "0");
  }

  @Test
  void theIndexPutsTheUrgentFirstAndSorts() throws Exception {
    var said =
        use(
            "index.html",
            """
            const order = () => [...document.querySelectorAll('td a')].map(a => a.textContent[0]).join('');
            const heading = name => [...document.querySelectorAll('th button')].find(b => b.textContent == name);
            say(order());
            heading('slide').click();
            say(order());
            heading('clearance').click();
            say(order());
            heading('clearance').click();
            say(order());
            say([...document.images].map(image => image.naturalWidth).join());
            """);

    assertThat(said).containsExactly("cba", "abc", "cab", "acb", "256,256,256");
  }
}
