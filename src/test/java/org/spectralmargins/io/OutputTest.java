package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;

/** Outputs appear whole or not at all, and never over an input. */
class OutputTest {
  private static final Cube CUBE = Cubes.counts(200, 200, 4, (x, y, band) -> 100 + x + band);

  @TempDir Path folder;
  private Path header;
  private Path white;

  @BeforeEach
  void saveInputs() {
    header = Cubes.save(CUBE, folder.resolve("raw.hdr"));
    white = Cubes.save(Cubes.counts(200, 200, 4, (x, y, b) -> 900), folder.resolve("white.tif"));
  }

  private String refusedConversion(Path input, Path output) throws IOException {
    return Folders.refusedWithoutTrace(folder, "convert", "--input", input, "--output", output);
  }

  @Test
  void anInputIsNotOverwrittenUnderAnyOfItsNames() throws IOException {
    var binary = folder.resolve("raw.img");
    assertThat(refusedConversion(header, header)).contains("raw.hdr is an input");
    assertThat(refusedConversion(binary, header)).contains("raw.hdr is an input");
    assertThat(refusedConversion(white, folder.resolve("x/../white.tif"))).contains("is an input");
    var linked = Files.createLink(folder.resolve("link.tif"), white);
    assertThat(refusedConversion(white, linked)).contains("is an input");
    assertThat(
            Folders.refusedWithoutTrace(
                folder, "calibrate", "--input", header, "--white", white, "--output", white))
        .contains("white.tif is an input");

    var longName = Files.move(header, folder.resolve("raw.img.hdr"));
    assertThat(refusedConversion(longName, header)).contains("raw.img");
    assertThat(refusedConversion(binary, header)).contains("raw.img");
  }

  @Test
  void theBinaryOfAnotherCubeIsNotOverwritten() throws IOException {
    Files.move(header, folder.resolve("raw.img.hdr"));
    assertThat(refusedConversion(white, header)).contains("raw.img");
  }

  @Test
  void aNewHeaderFindsItsOwnBinaryBesideANamesake() throws IOException {
    Files.copy(folder.resolve("raw.img"), folder.resolve("new.raw"));
    var output = folder.resolve("new.hdr");
    for (int time = 0; time < 2; time++) {
      Cli.ok("convert", "--input", white, "--output", output);
      assertThat(Cubes.samples(output)[0]).containsOnly(900);
      assertThat(folder.resolve("new.raw")).hasSameBinaryContentAs(folder.resolve("raw.img"));
    }
    // A namesake that is tried first must be left alone as well.
    var notes = Files.writeString(folder.resolve("new"), "notes");
    Cli.ok("convert", "--input", header, "--output", output);
    assertThat(notes).hasContent("notes");
    assertThat(Cubes.samples(output)).isDeepEqualTo(Cubes.samples(header));
  }

  @Test
  void anOlderCubeIsReplacedWithItsBinary() throws IOException {
    Files.move(folder.resolve("raw.img"), folder.resolve("raw.dat"));
    Cli.ok("convert", "--input", white, "--output", header);
    assertThat(folder.resolve("raw.img")).doesNotExist();
    assertThat(Cubes.samples(folder.resolve("raw.dat"))[3]).containsOnly(900);
  }

  @Test
  void anImpossibleOutputIsExplained() throws IOException {
    assertThat(refusedConversion(header, folder.resolve("a.jpg"))).contains("a.jpg must end in");
    assertThat(refusedConversion(header, folder.resolve("new/a.png"))).contains("PNG cannot hold");
    assertThat(refusedConversion(header, folder)).contains("is a folder");
    assertThat(refusedConversion(header, white.resolve("a.tif"))).contains("not a writable folder");
    assertThat(Cli.refused("rgb", "--input", header)).contains("\"output\"");
  }

  @Test
  void labelsAreNotTakenForTheBinaryOfTheirImage() throws IOException {
    var rois = Files.write(folder.resolve("raw.zip"), new byte[400_000]);
    assertThat(Cli.refused("info", "--input", rois)).contains("raw.zip", "not an image");
  }

  @ParameterizedTest
  @CsvSource({
    "convert, new/a.hdr",
    "convert, a.tif",
    "calibrate, a.hdr",
    "calibrate, a.tif",
    "rgb, a.png",
    "rgb, white.tif",
    "spectra, a.csv"
  })
  void cancellingAtAnyMomentLeavesNothingBehind(String command, String output) throws IOException {
    var arguments = new ArrayList<>(List.of(command, "--input", header.toString()));
    arguments.addAll(List.of("--output", folder.resolve(output).toString()));
    if (command.equals("calibrate")) {
      arguments.addAll(List.of("--white", white.toString()));
    }
    var before = Folders.contents(folder);
    for (int patience = 0; ; patience++) {
      var left = new AtomicInteger(patience);
      Progress impatient =
          (task, fraction) -> {
            if (left.getAndDecrement() <= 0) {
              throw new CancellationException();
            }
          };
      var run = Cli.run(impatient, arguments);
      if (left.get() >= 0) {
        assertThat(run.status()).isZero();
        assertThat(patience).isPositive();
        return;
      }
      assertThat(run.status()).isOne();
      assertThat(run.out() + run.err()).isEqualToIgnoringNewLines("margins: Stopped.");
      assertThat(Folders.contents(folder)).isEqualTo(before);
    }
  }

  @Test
  void aRenameThatIsBrieflyBlockedIsTriedAgain() throws IOException {
    var from = Files.writeString(folder.resolve("new"), "kept");
    var blocked =
        new TemporaryFolder(Files.createDirectories(folder.resolve("old/held")).getParent());
    var freed =
        CompletableFuture.runAsync(
            blocked::close, CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS));
    Output.replace(from, blocked.path());
    freed.join();
    assertThat(blocked.path()).hasContent("kept");
  }
}
