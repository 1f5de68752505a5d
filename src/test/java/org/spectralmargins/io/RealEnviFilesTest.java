package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Folders;
import org.spectralmargins.testing.SharedData;

/** Files as instruments and other tools save them, against what SPy and GDAL read. */
class RealEnviFilesTest {
  @TempDir Path folder;

  private static List<Map<String, String>> rows(Predicate<Map<String, String>> wanted)
      throws IOException {
    var rows = Cli.rowsOf(Files.readString(envi("expected.csv"))).stream().filter(wanted).toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  private static Path envi(String name) {
    return SharedData.path("envi/" + name);
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  /** A spectral library has one spectrum a line, so its samples are our bands. */
  private static boolean isLibrary(Map<String, String> row) {
    return row.get("binary").endsWith(".sli");
  }

  @Test
  void everyHeaderIsDescribed() throws IOException {
    for (var row : rows(row -> !row.get("lines").isEmpty())) {
      var info = Cli.ok("info", "--input", envi(row.get("header")));
      assertThat(List.of(info.text("width"), info.text("height"), info.text("bands")))
          .as(row.get("header"))
          .containsExactly(
              isLibrary(row) ? "1" : row.get("samples"),
              row.get("lines"),
              row.get(isLibrary(row) ? "samples" : "bands"));
      assertThat(info.text("type")).isEqualTo(row.get("dtype"));
      assertThat(info.err().contains("no binary")).isEqualTo(row.get("binary").isEmpty());
      if (number(row, "wavelength_count") > 0) {
        double toNm = number(row, "last_wavelength") < 100 ? 1000 : 1;
        for (var end : List.of("first", "last")) {
          assertThat(info.number(end + "_nm"))
              .isCloseTo(toNm * number(row, end + "_wavelength"), within(1e-3));
        }
      }
    }
  }

  @Test
  void everyBinaryHasItsSumAndProbeByEitherNameAndAfterConversion() throws IOException {
    for (var row : rows(row -> !row.get("binary").isEmpty())) {
      var header = envi(row.get("header"));
      var binary = header.resolveSibling(row.get("binary"));
      Cli.ok("convert", "--input", binary, "--output", folder.resolve("copy.hdr"));
      Cli.ok("convert", "--input", header, "--output", folder.resolve("copy.tif"));
      var original = CubeFiles.open(header).metadata();
      for (var file :
          List.of(header, binary, folder.resolve("copy.hdr"), folder.resolve("copy.tif"))) {
        var cube = CubeFiles.open(file);
        var planes = cube.load(Progress.Task.NONE);
        double sum = 0;
        for (var plane : planes) {
          sum += IntStream.range(0, plane.length).mapToDouble(i -> plane[i]).sum();
        }
        int[] at =
            Stream.of(row.get("probe_line_sample_band").split(" "))
                .mapToInt(Integer::parseInt)
                .toArray();
        double probe =
            isLibrary(row) ? planes[at[1]][at[0]] : planes[at[2]][at[0] * cube.width() + at[1]];
        assertThat(List.of(sum, probe))
            .as("%s as %s", header, file)
            .containsExactly(number(row, "sum"), number(row, "probe_value"));
        assertThat(cube.metadata().wavelengthsNm()).isEqualTo(original.wavelengthsNm());
        assertThat(cube.metadata().usableChannels()).isEqualTo(original.usableChannels());
        assertThat(cube.metadata().properties()).isEqualTo(original.properties());
      }
    }
  }

  @Test
  void wavelengthsAreFoundInGdalsBandNames() {
    var info = Cli.ok("info", "--input", envi("tool-written/gdal_bip_uint16.img"));
    assertThat(List.of(info.text("first_nm"), info.text("last_nm"))).containsExactly("380", "780");
  }

  @Test
  void snapscansNoDataValueIsHonoured() {
    var header = EnviFile.of(envi("imec-snapscan/cross_corrected.hdr"));
    assertThat((float) header.metadata("cross").encoding().noData()).isEqualTo(Float.MAX_VALUE);
  }

  @Test
  void anEsriHeaderIsRefused() {
    assertThat(Cli.refused("info", "--input", envi("plantcv/darkReference_arcgis.hdr")))
        .contains("darkReference_arcgis.hdr is not an ENVI header");
  }

  @Test
  void aHeaderAloneCannotBeConverted() throws IOException {
    var header = envi("specim/image.hdr");
    assertThat(
            Folders.refusedWithoutTrace(
                folder, "convert", "--input", header, "--output", folder.resolve("a.tif")))
        .contains("image.hdr has no binary");
  }
}
