package org.spectralmargins.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import ij.ImagePlus;
import ij.gui.Overlay;
import ij.measure.ResultsTable;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.imglib2.img.array.ArrayImgs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scijava.Context;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandModule;
import org.scijava.command.CommandService;
import org.scijava.module.ModuleRunner;
import org.scijava.module.ModuleService;
import org.scijava.module.process.PreprocessorPlugin;
import org.scijava.plugin.PluginService;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

/** The commands through SciJava's command service, beside the command line. */
class SciJavaTest {
  private static final Path SLIDE = Path.of("test-images/simulated_slide_1.hdr");
  private static final Map<String, String> PLACES =
      Map.of(
          "S/",
          "test-images/",
          "R/",
          "src/test/resources/released/0.1.0/",
          "P/",
          "test-images/simulated-cervix/references/");

  /** Those that start TensorFlow or take seconds run with -Dmargins.everyCommand. */
  private static final Set<String> SLOW =
      Set.of("demo", "doctor", "attention", "import-model", "scan", "references");

  private static final String CALLS =
      """
      info input S/simulated_slide_1.hdr
      region input S/simulated_slide_1.hdr x 20 output O/a.tif
      convert input S/simulated_slide_1.hdr output O/a.tif
      calibrate input S/simulated_slide_1.hdr white S/simulated_white.hdr output O/a.tif
      rgb input S/simulated_slide_1.hdr output O/a.png
      spectra input S/simulated_slide_1.hdr labels S/simulated_slide_1_truth.zip
      components input R/slide.tif output O/a.tif
      match input S/simulated_slide_1.hdr labels S/simulated_slide_1_truth.zip output O/a.tif
      cluster input R/slide.tif output O/a.tif
      transform input R/slide.tif output O/a.tif
      unmix input R/slide.tif output O/a.tif
      augment input R/slide.tif output O/a.tif
      calibrate-polarimeter air P/air.tif polarizer0 P/polarizer0.tif polarizer90 P/polarizer90.tif plate P/plate30.tif dark P/dark.tif geometry reflection output O/a
      mueller input R/calibration/intensities.tif analyzer R/calibration/A.csv generator R/calibration/W.csv output O/a.tif
      mueller-angles input I/{g}.tif generator polarizer analyzer camera output O/a.tif
      decompose input R/mueller.tif output O/a.tif
      mosaic input R/mueller.tif output O/a.png
      maps input R/mueller.tif names all output O/a.png
      matrix input R/mueller.tif
      zones cuts I/cuts.zip output O/a.zip
      check dataset S/dataset.csv pixels 2000
      train dataset S/dataset.csv positive Tumour model tree pixels 2000 output O/a.zip
      import-model input src/test/resources/networks/vit like I/picture.png positive 1 classes 0,1 output O/a.zip
      evaluate dataset S/dataset.csv model tree positive Tumour split dataset pixels 2000
      attention input R/slide.tif model R/vit.zip
      rules model R/tree.zip
      detect input R/slide.tif model R/tree.zip
      measure input S/simulated_slide_1.hdr margin S/simulated_slide_1_truth.zip positive Tumour
      compare predicted S/simulated_slide_1_truth.zip truth S/simulated_slide_2_truth.zip positive Tumour
      batch dataset I/slides.csv model R/tree.zip output O/a
      connect microscope simulator
      pixel-size microscope simulator
      move microscope simulator x 30
      snap microscope simulator output O/a.tif
      references microscope simulator frames 1 output O/a
      acquire-mueller microscope simulator take specimen output O/a
      focus microscope simulator
      scan microscope simulator columns 2 rows 1 output O/a
      demo output O/a
      sample
      sample-slides patients 2 side 64 output O/a
      doctor
      """;

  private static Context context;
  private static CommandService commands;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    context = new Context();
    commands = context.service(CommandService.class);
  }

  @AfterAll
  static void stop() {
    context.dispose();
  }

  static Stream<String> calls() {
    return CALLS.lines();
  }

  private static CommandInfo info(String name) {
    return commands.getCommands().stream()
        .filter(
            info ->
                info.getClassName().startsWith("org.spectralmargins")
                    && info.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static CommandModule run(String name, boolean process, Object... inputs)
      throws Exception {
    return commands.run(info(name), process, inputs).get();
  }

  @Test
  void everyCommandIsIndexedWithoutAMenuAndIsTriedHere() {
    for (var command : Catalog.all()) {
      assertThat(info(command.name()).getMenuPath()).isEmpty();
      assertThat(info(command.name()).isVisible()).isFalse();
    }
    assertThat(
            Catalog.all().stream()
                .filter(command -> !command.description().contains("needs Fiji's desktop"))
                .map(CommandSpec::name))
        .containsExactlyElementsOf(calls().map(call -> call.split(" ", 2)[0]).toList());
  }

  @Test
  void preprocessingChangesNoValueOfAnyCommand() {
    for (var command : Catalog.all()) {
      var module = context.service(ModuleService.class).createModule(info(command.name()));
      var before = new HashMap<>(module.getInputs());
      var preprocessors =
          context.service(PluginService.class).createInstancesOfType(PreprocessorPlugin.class);
      new ModuleRunner(context, module, preprocessors, null).preProcess();
      assertThat(module.getInputs()).as(command.name()).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @MethodSource("calls")
  void aCommandGivesWhatTheCommandLineGives(String call) throws Exception {
    var words = new ArrayList<>(List.of(call.split(" ", -1)));
    var name = words.remove(0);
    if (SLOW.contains(name) && !Boolean.getBoolean("margins.everyCommand")) {
      assertThat(info(name).isValid()).isTrue();
      return;
    }
    writeInputs();
    words.replaceAll(
        word ->
            word.matches("[A-Z]/.*")
                ? PLACES.getOrDefault(word.substring(0, 2), folder + "/" + word.substring(0, 2))
                    + word.substring(2)
                : word);
    var flags =
        IntStream.range(0, words.size()).mapToObj(i -> (i % 2 == 0 ? "--" : "") + words.get(i));
    var expected = Cli.ok(Stream.concat(Stream.of(name), flags).toArray()).out();

    for (boolean process : new boolean[] {true, false}) {
      new TemporaryFolder(Files.createDirectories(folder.resolve("O"))).close();
      var results = (Results) run(name, process, words.toArray()).getOutput("results");
      assertThat(withoutTimes(results.summary().toCsv())).isEqualTo(withoutTimes(expected));
    }
  }

  private static List<Map<String, String>> withoutTimes(String csv) {
    var rows = Cli.rowsOf(csv);
    rows.forEach(row -> row.keySet().removeIf(column -> column.matches(".*(seconds|_s)")));
    return rows;
  }

  private void writeInputs() throws IOException {
    var inputs = Files.createDirectories(folder.resolve("I"));
    Stream.of(0, 60, 120)
        .forEach(
            angle ->
                Cubes.save(
                    Cubes.counts(4, 4, 1, (x, y, k) -> 100), inputs.resolve(angle + ".tif")));
    var cuts =
        Stream.of(10, 30)
            .map(x -> new Outline("Healthy-" + x, new Line2D.Double(x, 0, x, 50), Palette.BLUE));
    RoiSetFile.write(cuts.toList(), Optional.empty(), inputs.resolve("cuts.zip"));
    Files.writeString(
        inputs.resolve("slides.csv"),
        "image\n" + Path.of(PLACES.get("R/"), "slide.tif").toAbsolutePath());
    Cubes.save(
        Colors.picture(Cubes.of(40, 40, 6, (x, y, band) -> 0.5)), inputs.resolve("picture.png"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void valuesAreCheckedAndNoneComesBackUnasked(boolean process) throws Exception {
    assertThatThrownBy(
            () ->
                run("detect", process, "input", SLIDE.toFile(), "model", "m.zip", "threshold", 50))
        .rootCause()
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("from 0 to 1");

    run("spectra", process, "input", SLIDE, "labels", "test-images/simulated_slide_1_truth.zip");
    run("augment", process, "input", SLIDE, "operation", "ROTATE");
    assertThat(((ResultsTable) run("augment", process, "input", SLIDE).getOutput("table")).size())
        .isEqualTo(3);
  }

  @Test
  void imagesGoInAndImagesRoisAndTablesComeOut() throws Exception {
    var cube =
        new Painting(200, 160)
            .fill(Painting.Paint.NORMAL, 16, 16, 168, 128)
            .fill(Painting.Paint.TUMOUR, 60, 48, 64, 64)
            .cube();
    for (Object input : List.of(cube, ImagePlusCubes.toImage(cube, Progress.Task.NONE))) {
      var module = run("detect", true, "input", input, "model", Painting.model().toFile());

      assertThat(((ResultsTable) module.getOutput("table")).getValue("area", 0))
          .isCloseTo(64 * 64 * 4e-6, withinPercentage(5));
      assertThat(((Overlay) module.getOutput("rois")).get(0).contains(90, 80)).isTrue();
      assertThat(((ImagePlus) module.getOutput("image")).getCalibration().pixelWidth).isEqualTo(2);
      assertThat(((Cube) module.getOutput("cube")).getAt(90, 80, 0).get()).isGreaterThan(0.5f);
    }
    var raw = ArrayImgs.unsignedShorts(new short[] {100, 200, 300, 400}, 2, 1, 2);
    var white = ArrayImgs.floats(new float[] {400, 400, 800, 800}, 2, 1, 2);
    var calibrated = (Cube) run("calibrate", true, "input", raw, "white", white).getOutput("cube");
    assertThat(calibrated.read(calibrated.bounds()))
        .isDeepEqualTo(new float[][] {{0.25f, 0.5f}, {0.375f, 0.5f}});
  }
}
