package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.scan.PositionList;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Mutations;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.Scans;
import org.spectralmargins.testing.Simulations;

/** Every kind of file that we parse, damaged at random or grown past its limit. */
class DamagedFilesTest {
  private static final Cube CUBE = Cubes.counts(6, 5, 4, (x, y, band) -> x + y + band);
  private static final Shape TRIANGLE =
      new java.awt.Polygon(new int[] {0, 5, 0}, new int[] {0, 0, 4}, 3);

  @TempDir Path folder;

  private static void readAll(Cube cube) {
    cube.values().read(cube.bounds().intersect(new Region(0, 0, 64, 64)));
    cube.read(new Region(cube.width() - 1, cube.height() - 1, 1, 1));
  }

  private static void readAll(Labels labels) {
    labels.requireWithin(CUBE);
    labels.rasterize(CUBE.bounds(), 1);
  }

  private Path copy(String resource) throws IOException {
    var source = Path.of("src/test/resources", resource);
    return Files.copy(source, folder.resolve(source.getFileName()));
  }

  private Path text(String name, String... lines) throws IOException {
    return Files.write(folder.resolve(name), List.of(lines));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.hdr", "a.tif", "rgb.tif", "rgb.png"})
  void images(String name) throws IOException {
    var cube = CUBE.withMetadata(CUBE.metadata().withPixelSizeUm(0.5)).withSaturation(4095);
    var file =
        Cubes.save(name.startsWith("rgb") ? Colors.picture(cube) : cube, folder.resolve(name));
    Mutations.check(file, () -> readAll(CubeFiles.open(file)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hw44.npy", "one.npz", "floats_by_pixel.tif", "v5.mat", "v73.mat"})
  void arrays(String name) throws IOException {
    var file = copy("polarimetry/" + name);
    Mutations.check(file, () -> readAll(CubeFiles.open(file)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "r1.h5",
        "chunked.h5",
        "r1_v5.mat",
        "r3_48bit.tif",
        "r3_cmyk.tif",
        "r3_half.tif",
        "s2_ome.tif",
        "s11_bands_last.tif",
        "s8_clear.png",
        "s8_palette.png",
        "s7_turned.jpg",
        "s3.bmp"
      })
  void otherImages(String name) throws IOException {
    var file = copy("files/" + name);
    Mutations.check(file, () -> readAll(CubeFiles.open(file)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "r6_aperio.xml",
        "r6_asap.xml",
        "r6_labelme.json",
        "r6.geojson.gz",
        "s6_text.geojson",
        "r6_red.png",
        "r6_truth.mat",
        "r6_fax.tif"
      })
  void otherLabels(String name) throws IOException {
    var file = copy("files/" + name);
    Mutations.check(file, () -> Labels.open(file).rasterize(CUBE.bounds(), 1));
  }

  @Test
  void spreadsheetsAndCodFiles() throws IOException {
    var book = copy("files/dataset.xlsx");
    Mutations.check(book, () -> DatasetFile.list(book, Reading.PLAIN));
    var cod = Files.write(folder.resolve("m.cod"), new byte[560 + 64 * 15]);
    Mutations.check(cod, () -> readAll(CubeFiles.open(folder.resolve("m.cod#width=5"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tree", "mlp", "cnn1d"})
  void pixelModels(String kind) throws IOException {
    var released = Path.of("src/test/resources/released/0.1.0");
    var model = released.resolve(kind + ".zip");
    ModelFile.unpack(model, folder);
    var card = ModelFile.readCard(model);
    var image = CubeFiles.open(released.resolve("slide.tif")).crop(new Region(0, 0, 8, 8));
    var weights =
        FileNames.list(folder).stream()
            .filter(file -> !file.endsWith("card.json"))
            .findFirst()
            .orElseThrow();
    Mutations.check(
        weights,
        () -> {
          try {
            readAll(
                Model.of(
                        card,
                        ClassifierKind.withKey(kind)
                            .orElseThrow()
                            .load(card, folder, Progress.NONE))
                    .apply(image));
          } catch (IOException e) {
            throw FileNames.unreadable(model, "a model", e);
          }
        });
  }

  @Test
  void tables() throws IOException {
    var spectrum = text("spectrum.csv", "nm,value", "450,0.5", "500,0.25", "550,1");
    Mutations.check(spectrum, () -> readAll(CubeFiles.open(spectrum)));
    var matrices =
        text(
            "matrices.csv",
            "1,0,0,0,0,0.9,0,0,0,0,0.8,0,0,0,0,0.7",
            "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1");
    Mutations.check(
        matrices, () -> readAll(CubeFiles.open(matrices, Hints.of(Hints.Purpose.MATRICES))));
    var states =
        text(
            "A.csv",
            "# spectral margins calibration,1",
            "# wavelength_nm,550",
            "1,1,0,0",
            "1,-1,0,0",
            "1,0,1,0",
            "1,0,0,1");
    Mutations.check(states, () -> readAll(CubeFiles.open(states, Hints.of(Hints.Purpose.STATES))));
    Cubes.save(CUBE, folder.resolve("1.hdr"));
    var dataset =
        text(
            "dataset.csv",
            "image,patient,class,split,saturation,white",
            "1.hdr,P1,Normal,train,4095,",
            "\"1.hdr\",P2,Tumour,,,");
    Mutations.check(dataset, () -> DatasetFile.read(dataset, file -> {}));
  }

  @Test
  void labels() throws IOException {
    var rois = folder.resolve("rois.zip");
    RoiSetFile.write(
        List.of(new Outline("Tumour", TRIANGLE, Palette.GREEN)),
        Optional.of(Extent.of(CUBE)),
        rois);
    Mutations.check(rois, () -> readAll(Labels.open(rois)));
    var json =
        text(
            "a.geojson",
            """
            {"type": "FeatureCollection", "spectralMarginsExtent": "6 5 0.5", "features": [{"type": "Feature",
            "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [5, 0], [0, 4.5], [0, 0]]]},
            "properties": {"classification": {"name": "Tumour"}}}]}\
            """);
    Mutations.check(json, () -> readAll(Labels.open(json)));
  }

  @Test
  void scans() throws IOException {
    var scan = Scans.of(new Painting(16, 8).cube(), 8, folder.resolve("scan"));
    Mutations.check(scan.resolve("scan.json"), () -> readAll(CubeFiles.open(scan)));
  }

  @Test
  void microscopeFiles() throws IOException {
    var profile = Simulations.profile(folder.resolve("profile.json"), 64);
    Mutations.check(profile, () -> Profile.open(profile));
    var positions =
        text(
            "list.pos",
            """
            {"map": {"StagePositions": {"array": [{"DefaultXYStage": {"scalar": "XY"}, "DefaultZStage": {"scalar": "Z"},
            "DevicePositions": {"array": [{"Device": {"scalar": "XY"}, "Position_um": {"array": [1.5, 2]}}]}}]}}}\
            """);
    Mutations.check(positions, () -> PositionList.read(positions));
  }

  @Test
  void models() throws IOException {
    var file = folder.resolve("model.zip");
    ModelFile.write(
        ModelFile.readCard(Painting.model()), Files.createDirectory(folder.resolve("none")), file);
    var image = new Painting(32, 32).cube();
    Mutations.check(
        file,
        () -> {
          try (var model = Model.open(file, Progress.NONE)) {
            readAll(model.predictor().see(image).seen());
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"config.json", "model.safetensors"})
  void checkpoints(String name) throws IOException {
    copy("networks/vit/config.json");
    copy("networks/vit/model.safetensors");
    Mutations.check(
        folder.resolve(name),
        () -> assertThat(new HuggingFaceFolder(folder).weights()).isNotNull());
  }

  @Test
  void tooManyOutlinesAndTooDeepANestAreRefused() throws IOException {
    var polygon = "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[1,0],[0,1]]]}";
    var many =
        text(
            "many.geojson",
            "[" + String.join(",", Collections.nCopies(Limits.OUTLINES + 1, polygon)) + "]");
    assertThatThrownBy(() -> Labels.open(many))
        .hasMessageContainingAll("many.geojson", "200000 outlines");
    var deep = text("deep.geojson", "[".repeat(100_000) + polygon + "]".repeat(100_000));
    assertThatThrownBy(() -> Labels.open(deep)).isInstanceOf(BadInputException.class);
    var far = text("far.geojson", polygon.replace("[1,0]", "[1e30,0]"));
    assertThatThrownBy(() -> Labels.open(far))
        .hasMessageContainingAll("far.geojson", "from the image's corner");
  }

  @Test
  void aPictureThatClaimsToBeHugeIsRefusedBeforeItIsDecoded() throws IOException {
    var file = Cubes.save(Colors.picture(CUBE), folder.resolve("huge.png"));
    var bytes = Files.readAllBytes(file);
    Files.write(file, ByteBuffer.wrap(bytes).putInt(16, 900_000).putInt(20, 900_000).array());
    assertThat(Cli.refused("info", "--input", file)).contains("huge.png", "900000 x 900000");
  }
}
