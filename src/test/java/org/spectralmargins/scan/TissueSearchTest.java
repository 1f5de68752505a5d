package org.spectralmargins.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

class TissueSearchTest {
  @TempDir Path dir;

  private List<String> call(String folder, String... keys) throws IOException {
    var profile = Simulations.profile(dir.resolve("profile.json"), 96);
    return Stream.concat(
            Stream.of(
                "scan",
                "--microscope=" + profile,
                "--quick=true",
                "--find_tissue=true",
                "--output=" + dir.resolve(folder)),
            Stream.of(keys))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyPieceIsImagedThoughMostFieldsAreNotVisited(int seed) throws IOException {
    var trial = TissueTrial.run(dir, seed, /* quick= */ true);
    assertThat(trial.pieces()).hasSize(9).allMatch(piece -> piece.imaged() > 0.97);
    assertThat(trial.visited()).isLessThan(trial.fields() / 2);
    assertThat(trial.looks()).isBetween(1, trial.fields());
  }

  @Test
  void whatWasPassedOverIsGlassAndABrokenScanGoesOn() throws IOException {
    String[] strip = {"--corners=300:0 1800:0"};
    assertThat(Cli.run(Progress.NONE, call("whole", strip)).status()).isZero();
    var whole = new ScanFolder(dir.resolve("whole"));
    var fields = whole.read().fields();
    assertThat(fields.get(0).xUm()).isLessThanOrEqualTo(300);
    assertThat(fields.get(fields.size() - 1).xUm()).isGreaterThanOrEqualTo(1800);
    assertThat(fields)
        .filteredOn(field -> field.xUm() > 800)
        .isNotEmpty()
        .noneMatch(Field::wasVisited);
    assertThat(fields)
        .as("a field of glass beside the tissue")
        .anyMatch(field -> field.wasVisited() && !field.hasImage());
    assertThat(whole.open().read(new Region(900, 40, 1, 1))[0][0]).isEqualTo(1);

    for (var moment : List.of("Looking for tissue", "Scanning field 1 ", "Scanning field 2 ")) {
      Progress esc =
          (task, fraction) -> {
            if (task.startsWith(moment)) {
              throw new CancellationException();
            }
          };
      assertThat(Cli.run(esc, call("broken", strip)).status()).isEqualTo(1);
    }
    Cli.ok(call("broken", strip).toArray());
    assertThat(dir.resolve("broken/scan.json"))
        .hasSameTextualContentAs(dir.resolve("whole/scan.json"));
  }

  @Test
  void anEmptyAreaSaysSoAndBadKeysAreRefused() throws IOException {
    assertThat(Cli.ok(call("empty", "--x=2000").toArray()).err()).contains("found no tissue");
    assertThat(Cli.refused(call("a", "--calibrate=false").toArray())).contains("needs references");
    assertThat(Cli.refused(call("a", "--corners=1:2 3").toArray()))
        .contains("\"corners\" takes two numbers");
    assertThat(Cli.refused(call("a", "--corners=1:2", "--rows=2").toArray()))
        .contains("only one of them");
    assertThat(Cli.run(Progress.NONE, call("b", "--blank=0:0")).err()).contains("not blank glass");
  }

  @Test
  void onlyTheLitPartOfAFrameCountsAsSeen() {
    var frame = new Region(0, 0, 320, 320);
    var white = new short[frame.area()];
    for (int i = 0; i < white.length; i++) {
      white[i] = (short) (Math.hypot(frame.column(i) - 160, frame.row(i) - 160) < 150 ? 3000 : 0);
    }
    // The square within that circle has a side of 212, and a cell counts if a tenth of it is lit.
    assertThat(new Glass(frame, white, new short[white.length]).lit().width()).isBetween(192, 244);
    Arrays.fill(white, (short) 3000);
    assertThat(new Glass(frame, white, new short[white.length]).lit()).isEqualTo(frame);
  }
}
