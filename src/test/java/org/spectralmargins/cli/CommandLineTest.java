package org.spectralmargins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;

class CommandLineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "calibrat | did you mean \"calibrate\"?",
        "zzzzzzzzzz | the choices are info,",
        "convert --ouptut a.tif | did you mean \"output\"?",
        "calibrate --white_reference a | did you mean \"white\"?",
        "info --colour red | the choices are input",
        "info a.hdr | --key value",
        "convert --input --output a.tif | --input needs a value",
        "info --input a --input b | twice",
        "convert --min-nm 1 --min_nm 2 | twice",
        "convert --input a.hdr | needs \"output\"",
        "convert --min-nm -5 | a number from 0, not \"-5\"",
        "convert --min-nm NaN | a number from 0",
        "calibrate --saturation 4,095 | not \"4,095\"",
        "info | no image",
        "info --input absent.hdr | absent.hdr does not exist",
        "info --input . | is a folder"
      })
  void wrongUsageIsExplainedInOneLine(String line, String explanation) {
    assertThat(Cli.refused((Object[]) line.split(" "))).contains(explanation);
  }

  @Test
  void helpListsEveryCommandAndKey() {
    String overview = Cli.ok("--help").out();
    for (var command : Catalog.all()) {
      assertThat(overview).contains("  " + command.name() + " ");
      String help = Cli.ok(command.name(), "--help").out();
      for (var option : command.options()) {
        assertThat(option.help()).as(option.key()).endsWith(".");
        assertThat(help).contains("--" + option.key() + " ");
      }
    }
    assertThat(Cli.run().status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
  void noOutputDependsOnTheLocale(String tag, @TempDir Path folder) throws IOException {
    var usual = Locale.getDefault();
    var expected = runEverything(folder);
    try {
      Locale.setDefault(Locale.forLanguageTag(tag));
      assertThat(runEverything(folder)).isEqualTo(expected);
    } finally {
      Locale.setDefault(usual);
    }
  }

  /** Names are in capitals because Turkish has another small I. */
  private static List<Object> runEverything(Path folder) throws IOException {
    var raw = Cubes.save(Cubes.counts(9, 9, 4, (x, y, b) -> 1000 + x), folder.resolve("RAW.HDR"));
    Files.writeString(raw, Files.readString(raw).toUpperCase(Locale.ROOT).replace("BSQ", "bil"));
    var white = Cubes.save(Cubes.counts(9, 9, 4, (x, y, b) -> 3000), folder.resolve("WHITE.TIFF"));
    var tiff = folder.resolve("SIZED.TIF");
    var calibrated = folder.resolve("t.hdr");
    return List.of(
        Cli.ok("convert", "--INPUT", raw, "--pixel-size-um", "0,556", "--output", tiff),
        Cli.ok("calibrate", "--input", tiff, "--white", white, "--output", calibrated),
        Cli.ok("info", "--input", calibrated),
        Cli.ok("rgb", "--input", calibrated, "--output", folder.resolve("rgb.tif")),
        Cli.ok("spectra", "--input", calibrated, "--output", folder.resolve("plot.png")),
        Cli.refused("convert", "--input", raw, "--min-nm", 1000.5, "--output", tiff),
        Folders.contents(folder));
  }
}
