package org.spectralmargins.commands.hyperspectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ij.gui.Line;
import ij.gui.OvalRoi;
import ij.gui.Roi;
import ij.gui.ShapeRoi;
import ij.io.RoiEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;

class PlotSpectraTest {
  private static final int SIDE = 60;
  private static final Cubes.Formula VALUES = (x, y, band) -> x * x + 3 * y + 1000 * band;
  private static final String RING =
      """
      {"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": {"classification": {"name": "Stroma"}},
         "geometry": {"type": "Polygon", "coordinates": [
           [[5, 5], [45, 5], [45, 35], [5, 35], [5, 5]],
           [[10, 10], [20, 10], [20, 20], [10, 20], [10, 10]]]}},
        {"type": "Feature", "properties": {"name": "=Tum\u00f6r, left"},
         "geometry": {"type": "MultiPolygon", "coordinates": [
           [[[30, 20], [40, 20], [40, 30], [30, 30], [30, 20]]],
           [[[50, 50], [62, 50], [62, 60], [50, 60], [50, 50]]]]}}]}
      """;

  @TempDir Path folder;
  private Path cube;

  @BeforeEach
  void saveCube() {
    cube = Cubes.save(Cubes.counts(SIDE, SIDE, 3, VALUES), folder.resolve("cube.hdr"));
  }

  private Cli spectra(Path labels) {
    return Cli.ok("spectra", "--input", cube, "--labels", labels);
  }

  private String refusal(Path labels) throws IOException {
    return Folders.refusedWithoutTrace(
        folder,
        "spectra",
        "--input",
        cube,
        "--labels",
        labels,
        "--output",
        folder.resolve("a.csv"));
  }

  private static void assertSpectrum(Cli run, String name, BiPredicate<Integer, Integer> inside) {
    double[] values =
        IntStream.range(0, SIDE * SIDE)
            .filter(i -> inside.test(i % SIDE, i / SIDE))
            .mapToDouble(i -> VALUES.at(i % SIDE, i / SIDE, 2))
            .toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    double squares = Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).sum();
    var row = run.rows().get(2);
    assertThat(row).containsEntry("wavelength_nm", "700").containsKey(name + "_mean");
    assertThat(Double.valueOf(row.get(name + "_mean"))).isCloseTo(mean, within(1e-3));
    assertThat(Double.valueOf(row.get(name + "_sd")))
        .isCloseTo(Math.sqrt(squares / (values.length - 1)), within(1e-3));
  }

  private Path roiSet(Map<String, Roi> rois) throws IOException {
    var file = folder.resolve("RoiSet.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (var entry : new TreeMap<>(rois).entrySet()) {
        entry.getValue().setName(entry.getKey());
        zip.putNextEntry(new ZipEntry(entry.getKey() + ".roi"));
        zip.write(RoiEncoder.saveAsByteArray(entry.getValue()));
      }
    }
    return file;
  }

  private static boolean inBox(int x, int y, int left, int top, int right, int bottom) {
    return x >= left && x < right && y >= top && y < bottom;
  }

  @Test
  void aRoiSetWithOvalsHolesAndNamesakes() throws IOException {
    var oval = new OvalRoi(30, 2, 21, 14);
    var frame = new ShapeRoi(new Roi(3, 20, 30, 30)).not(new ShapeRoi(new Roi(10, 25, 8, 9)));
    var run =
        spectra(
            roiSet(Map.of("Tumour", oval, "tumour-1", new Roi(50, 50, 5, 5), "Fat/stroma", frame)));
    assertThat(run.rows().get(0)).hasSize(5);
    assertSpectrum(run, "Tumour", (x, y) -> oval.contains(x, y) || inBox(x, y, 50, 50, 55, 55));
    assertSpectrum(
        run, "Fat/stroma", (x, y) -> inBox(x, y, 3, 20, 33, 50) && !inBox(x, y, 10, 25, 18, 34));
  }

  @Test
  void geoJsonWithHolesWhereTheSmallerAreaWins() throws IOException {
    var run = spectra(Files.writeString(folder.resolve("labels.geojson"), RING));
    BiPredicate<Integer, Integer> tumour =
        (x, y) -> inBox(x, y, 30, 20, 40, 30) || inBox(x, y, 50, 50, 60, 60);
    assertSpectrum(run, "'=Tum\u00f6r, left", tumour);
    assertSpectrum(
        run,
        "Stroma",
        tumour.negate().and((x, y) -> inBox(x, y, 5, 5, 45, 35) && !inBox(x, y, 10, 10, 20, 20)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"labels.tif", "labels.png", "labels.hdr"})
  void aLabelImage(String name) {
    var labels = Cubes.counts(SIDE, SIDE, 1, (x, y, band) -> x < 9 ? 0 : x < y ? 2 : 300);
    var run = spectra(Cubes.save(labels, folder.resolve(name)));
    assertThat(run.rows().get(0)).hasSize(5);
    assertSpectrum(run, "2", (x, y) -> x >= 9 && x < y);
    assertSpectrum(run, "300", (x, y) -> x >= 9 && x >= y);
  }

  @Test
  void scaleBadBandsAndMissingValuesAreHonoured() throws IOException {
    var plain = Cubes.counts(4, 1, 3, (x, y, band) -> x == 0 ? 9999 : 125 * (x + band));
    var file = Cubes.save(plain, folder.resolve("scaled.hdr"));
    Files.writeString(
        file,
        "reflectance scale factor = 1000\nbbl = {1, 0, 1}\ndata ignore value = 9999\n",
        StandardOpenOption.APPEND);
    var table = folder.resolve("spectra.csv");
    assertThat(Cli.ok("spectra", "--input", file, "--output", table).out())
        .isEqualTo("wavelength_nm,image_mean,image_sd\n450,0.25,0.125\n700,0.5,0.125\n")
        .isEqualTo(Files.readString(table));
  }

  @Test
  void labelsThatCannotBeUsedAreRefused() throws IOException {
    assertThat(refusal(roiSet(Map.of("Far", new Roi(100, 100, 9, 9)))))
        .contains("\"Far\"", "RoiSet.zip", "outside cube.hdr");
    assertThat(refusal(roiSet(Map.of("Cut", new Line(91, 1, 99, 9)))))
        .contains("\"Cut\"", "outside");
    var small = Cubes.save(Cubes.counts(9, 13, 1, (x, y, b) -> 1), folder.resolve("small.tif"));
    assertThat(refusal(small)).contains("small.tif is 9 x 13", "cube.hdr is 60 x 60");
    var grey = Cubes.save(Cubes.of(SIDE, SIDE, 1, (x, y, b) -> 0.5), folder.resolve("grey.tif"));
    assertThat(refusal(grey)).contains("grey.tif is not a label image");
    assertThat(refusal(cube)).contains("cube.hdr has 3 channels");
    for (var name : List.of("a.zip", "a.roi", "a.geojson", "a.png", "a.tif")) {
      for (var text : List.of("", RING.substring(0, 200))) {
        assertThat(refusal(Files.writeString(folder.resolve(name), text))).contains(name);
      }
    }
  }
}
