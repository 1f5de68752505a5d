package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Polarimetry menu of the built jar inside real ImageJ. */
class PolarimetryIT {
  private static final Path SAMPLE = Path.of("test-images/simulated-cervix");

  @TempDir Path folder;

  @Test
  void theSampleMacroRunsHeadless() throws Exception {
    var copy = folder.resolve("my cervix");
    try (var files = Files.walk(SAMPLE)) {
      for (var file : files.toList()) {
        Files.copy(file, copy.resolve(SAMPLE.relativize(file)));
      }
    }
    var log =
        ImageJInstall.in(folder).runHeadless(Path.of("macros/Mueller_Maps.ijm"), copy.toString());
    assertThat(log).containsPattern("quality: -[5-9]\\d").contains("Mean linear retardance");
    assertThat(copy.resolve("results/maps.png")).exists();
  }

  @Test
  void theRelocatedLibrariesReadMatlabFilesQuietly() throws Exception {
    var macro =
        Files.writeString(
            folder.resolve("matlab.ijm"),
            """
            files = newArray("v5.mat", "v73.mat");
            for (i = 0; i < 2; i++) {
              run("Measure Mueller Matrix...", "input=[" + getArgument() + "/" + files[i] + "]");
              print(files[i] + " " + getResult("m00", nResults - 1));
            }
            """);
    var arrays = Path.of("src/test/resources/polarimetry").toAbsolutePath();
    assertThat(ImageJInstall.in(folder).runHeadless(macro, arrays.toString()))
        .contains("v5.mat 1012", "v73.mat 1012")
        .doesNotContain("SLF4J");
  }
}
