package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Launcher;

class InstallIT {
  @TempDir Path folder;

  @Test
  void theZipPutsNothingButOurOwnClassesOnFijisClassPath() throws IOException {
    try (var zip = new ZipFile(ImageJInstall.zip().toFile());
        var jar = new ZipFile(Launcher.TARGET.resolve("Spectral_Margins.jar").toFile())) {
      assertThat(
              zip.stream()
                  .filter(entry -> !entry.isDirectory())
                  .map(ZipEntry::getName)
                  .filter(name -> !name.startsWith("lib/spectral-margins/")))
          .containsOnly("plugins/Spectral_Margins.jar", "margins", "margins.cmd");
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(
                      name -> name.endsWith(".class") && !name.startsWith("org/spectralmargins/")))
          .isEmpty();
    }
  }

  @Test
  void anUpgradeAndARemovalKeepTheUsersFiles() throws Exception {
    var install = ImageJInstall.in(folder);
    var libraries = install.home().resolve("lib/spectral-margins");
    var stale = Files.writeString(libraries.resolve("engine/tensorflow-old.jar"), "");
    var own = Files.writeString(libraries.resolve("test-images/my labels.zip"), "");

    install.run(List.of(ImageJInstall.installer(), install.home(), ImageJInstall.zip()));

    assertThat(stale).doesNotExist();
    var info =
        install.run(
            List.of(
                install.home().resolve("margins"),
                "info",
                "--input",
                libraries.resolve("test-images/simulated_slide_1.hdr")));
    assertThat(Cli.rowsOf(info).get(0)).containsEntry("width", "240");

    install.run(List.of(ImageJInstall.installer(), "--remove", install.home()));

    assertThat(install.home().resolve("plugins")).isEmptyDirectory();
    assertThat(libraries.resolve("engine")).doesNotExist();
    assertThat(own).exists();
  }
}
