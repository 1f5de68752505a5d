package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.testing.Cli;

/** Spectra as spectrometers and spreadsheets save them. A bar stands for a line break. */
class SpectrumFileTest {
  @TempDir Path folder;

  private Path save(String text) throws IOException {
    return Files.writeString(folder.resolve("lamp.csv"), text.replace('|', '\n'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "450,1.125|550,0.5",
        "Exposure,10|nm,value|450,1.125|550,0.5||,",
        "value,Wavelength (nm)|1.125,450|0.5,550",
        "nm;value|450;1,125|550;0,5"
      })
  void theSameSpectrumIsRead(String text) throws IOException {
    var cube = CubeFiles.open(save(text));
    assertThat(cube.metadata().wavelengthsNm()).containsExactly(450, 550);
    assertThat(cube.read(cube.bounds())).isDeepEqualTo(new float[][] {{1.125f}, {0.5f}});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ':',
      value = {
        "nm,value|#N/A,3|550,4 : Line 2",
        "nm,value|450,|550,4 : Line 2",
        "450,3|550,many : Line 2",
        "450;950|550;3,400 : thousands",
        "nm,value : no rows"
      })
  void aDamagedOrAmbiguousRowIsNamed(String text, String cause) throws IOException {
    assertThat(Cli.refused("info", "--input", save(text))).contains("lamp.csv", cause);
  }
}
