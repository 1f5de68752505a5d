package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.learn.pixels.method.SmallNetwork;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

/** Classifiers of pixels, from training to the margin. */
class PixelModelTest {
  private static final int WIDTH = 120;
  private static final int HEIGHT = 90;

  @TempDir static Path shared;
  private static Path study;
  private static Path tree;

  @TempDir Path folder;

  /**
   * Tissue that retards at class 1, and less at class 2; 0 is a dark holder, -1 a shadow, -2
   * invalid.
   */
  private static Cube specimen(IntBinaryOperator kindAt) {
    var random = new Random(1);
    return Specimens.mueller(
        WIDTH,
        HEIGHT,
        (x, y, k) -> {
          int kind = kindAt.applyAsInt(x, y);
          double m00 = kind > 0 ? 800 : kind == 0 ? 40 : kind == -1 ? 300 : Double.NaN;
          double relative = k == 11 ? (kind == 1 ? 0.125 : 0.025) : k % 5 == 0 ? 0.25 : 0;
          return m00 * (k == 0 ? 1 : relative + 0.002 * random.nextGaussian());
        });
  }

  private static boolean in(int x, int y, int left, int top, int width, int height) {
    return new Rectangle(left, top, width, height).contains(x, y);
  }

  /** A lesion of 30 x 30 pixels, 15 from the top edge of the tissue. */
  private static int plain(int x, int y) {
    return in(x, y, 40, 20, 30, 30) ? 2 : in(x, y, 5, 5, 110, 80) ? 1 : 0;
  }

  private static Path datasetOf(Path folder, Cube image, Cubes.Formula labels) throws IOException {
    var row = Specimens.row(folder, "one", image, Cubes.counts(WIDTH, HEIGHT, 1, labels));
    return Files.writeString(folder.resolve("one.csv"), "image,labels,patient\n" + row);
  }

  private static Cli train(Path dataset, Path model, Object... more) {
    var arguments = Stream.of("train", "--dataset", dataset, "--positive", 2, "--output", model);
    return Cli.run(Stream.concat(arguments, Stream.of(more)).toArray());
  }

  private Cli detect(Cube image, Path model, Object... more) {
    var file = Cubes.save(image, folder.resolve("image.hdr"));
    var arguments =
        Stream.of("detect", "--input", file, "--model", model, "--output", folder.resolve("out"));
    return Cli.run(Stream.concat(arguments, Stream.of(more)).toArray());
  }

  private float[] probability() {
    return Cubes.samples(folder.resolve("out/probability.tif"))[0];
  }

  @BeforeAll
  static void prepare() throws IOException {
    study = Specimens.study(shared, 8, 40, 450, 550);
    tree = shared.resolve("tree.zip");
    var run =
        train(
            datasetOf(shared, specimen(PixelModelTest::plain), (x, y, k) -> plain(x, y)),
            tree,
            "--model",
            "tree");
    assertThat(run.text("validation")).isEqualTo("by spatial block");
  }

  @ParameterizedTest
  @CsvSource({
    "tree, all, 32",
    "mlp, all, 32",
    "cnn1d, derived, 8",
    "tree, derived, 8",
    "mlp, diagonal, 8"
  })
  void aNewSpecimenIsMappedWhateverTheExposure(String kind, String features, int count) {
    var model = folder.resolve("model.zip");
    var run = train(study, model, "--model", kind, "--features", features, "--epochs", 15);
    assertThat(run.number("feature_count")).isEqualTo(count);
    assertThat(run.number("patients")).isEqualTo(8);

    var unseen = new CervixPhantom(50, WIDTH, HEIGHT);
    var image = Specimens.measured(unseen, 50, 450, 550, 600);
    assertThat(detect(image, model).status()).isZero();
    var map = probability();
    var truth = unseen.labels().load(Progress.Task.NONE)[0];
    var rights =
        IntStream.range(0, map.length)
            .filter(i -> truth[i] > 0)
            .map(i -> (truth[i] == CervixPhantom.CIN3 ? map[i] >= 0.5 : map[i] < 0.5) ? 1 : 0);
    assertThat(rights.average().orElseThrow())
        .isGreaterThan(features.equals("diagonal") ? 0.7 : 0.85);
    assertThat(map[0]).as("the holder").isNaN();

    detect(
        image.map(
            image.metadata(),
            (channel, samples, n) -> IntStream.range(0, n).forEach(i -> samples[i] /= 2)),
        model);
    assertThat(probability()).isEqualTo(map);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theClearanceIsMeasuredToTheHolder(boolean refine) {
    var run = detect(specimen(PixelModelTest::plain), tree, "--refine", refine);

    assertThat(run.number("area")).isCloseTo(900, within(refine ? 30.0 : 0));
    assertThat(run.number("clearance")).isCloseTo(15, within(0.01));
    assertThat(run.number("tissue_area")).isCloseTo(110 * 80, within(1.0));
    assertThat(run.number("foci") + run.number("not_assessed_area")).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, -2})
  void whatIsDarkDimOrInvalidWithinTheTissueIsNotAssessed(int kind) {
    var run = detect(specimen((x, y) -> in(x, y, 76, 25, 10, 10) ? kind : plain(x, y)), tree);

    assertThat(run.number("not_assessed_area")).isEqualTo(100);
    assertThat(run.number("clearance")).isNaN();
    assertThat(run.number("clearance_at_least")).isCloseTo(6, within(0.01));
    assertThat(probability()[30 * WIDTH + 80]).isNaN();
    assertThat(probability()[30 * WIDTH + 75]).isZero();
  }

  @Test
  void aBlurredEdgeIsNotAssessedRatherThanTakenForALesion() {
    var image = specimen((x, y) -> plain(x, y) == 0 || x > 6 ? plain(x, y) : x == 5 ? -1 : 2);
    var run = detect(image, tree, "--refine", false);

    assertThat(run.number("foci")).isZero();
    assertThat(run.number("not_assessed_area")).isEqualTo(2 * 80);
  }

  @Test
  void oneInvalidElementMakesJustItsOwnPixelUnassessed() {
    var image = specimen(PixelModelTest::plain);
    var planes = image.load(Progress.Task.NONE);
    planes[7][30 * WIDTH + 50] = Float.NaN;
    planes[0][60 * WIDTH + 20] = -1;
    planes[0][WIDTH + 1] = Float.NaN;

    assertThat(
            detect(Cube.of(WIDTH, HEIGHT, image.metadata(), planes), tree)
                .number("not_assessed_area"))
        .isEqualTo(2);
    assertThat(probability()[30 * WIDTH + 51]).isEqualTo(1);
  }

  @Test
  void withoutAHolderThereIsNoClearanceAndWithoutLightNothingIsAssessed() {
    var filled = detect(specimen((x, y) -> Math.max(1, plain(x, y))), tree);
    assertThat(filled.number("clearance_at_least")).isNaN();
    assertThat(filled.text("clearance_status")).contains("no edge");

    var black = detect(Specimens.mueller(WIDTH, HEIGHT, (x, y, k) -> 0), tree);
    assertThat(black.number("not_assessed_area")).isEqualTo(WIDTH * HEIGHT);
  }

  @Test
  void aSmallLesionComesBackAsAFocus() {
    var run = detect(specimen((x, y) -> in(x, y, 10, 60, 5, 5) ? 2 : plain(x, y)), tree);

    assertThat(run.number("foci")).isEqualTo(1);
    assertThat(run.number("clearance")).isCloseTo(5, within(0.01));
  }

  @Test
  void aTreeIsListedAsRulesWithTheNamesOfItsFeatures() throws IOException {
    var model = folder.resolve("model.zip");
    train(shared.resolve("one.csv"), model, "--model", "tree", "--features", "all");
    var rules = Cli.ok("rules", "--model", model).rows();

    assertThat(rules)
        .extracting(row -> row.get("class") + " " + row.get("pixels"))
        .containsExactly("1 7900", "2 900");
    assertThat(rules.get(0).get("rule")).matches("if m23 > 0.07\\d*");
    assertThat(Cli.refused("rules", "--model", Painting.model())).contains("only a tree");
  }

  @Test
  void invalidPixelsAreLeftOutAndAHandfulIsKeptAndNamed() throws IOException {
    var model = folder.resolve("model.zip");
    var image = specimen((x, y) -> in(x, y, 0, 0, 4, 3) ? -2 : in(x, y, 50, 50, 3, 1) ? 2 : 1);
    Cubes.Formula labels = (x, y, k) -> in(x, y, 50, 50, 3, 1) ? 2 : 1;
    assertThat(
            train(datasetOf(folder, image, labels), model, "--model", "mlp", "--epochs", 1).err())
        .contains("12 labelled pixels have no valid value");

    var sampled = train(folder.resolve("one.csv"), model, "--model", "tree", "--pixels", 500);
    assertThat(sampled.err()).contains("The class 2 has only 3 valid pixels");
    assertThat(sampled.number("pixels")).isCloseTo(500, within(5.0));
    assertThat(detect(image, model, "--refine", false).number("foci_area")).isEqualTo(3);

    var onInvalid = datasetOf(folder, image, (x, y, k) -> in(x, y, 0, 0, 2, 2) ? 2 : 1);
    assertThat(train(onInvalid, model, "--model", "tree").err())
        .contains("class 2", "no valid pixel");
  }

  @Test
  void theScalingComesFromTheTrainingSlidesAlone() throws IOException {
    var labels = Cubes.counts(WIDTH, HEIGHT, 1, (x, y, k) -> plain(x, y));
    var dataset =
        Files.writeString(
            folder.resolve("split.csv"),
            "split,image,labels,patient\n"
                + ("train," + Specimens.row(folder, "a", specimen(PixelModelTest::plain), labels))
                + ("validation," + Specimens.row(folder, "b", specimen((x, y) -> 2), labels))
                + ("test," + Specimens.row(folder, "c", specimen((x, y) -> 2), labels)));
    train(
        dataset, folder.resolve("model.zip"), "--model", "mlp", "--epochs", 1, "--features", "all");

    try (var model = Model.open(folder.resolve("model.zip"), Progress.NONE)) {
      assertThat(model.card().patients()).containsExactly("a");
      assertThat((double) ((SmallNetwork) model.classifier()).means()[11])
          .isCloseTo((7900 * 0.125 + 900 * 0.025) / 8800, within(1e-4));
    }
  }

  @Test
  void theBandsOfACubeAreFeaturesTooAndADeadOneIsBridged() throws IOException {
    var slide = Painting.forTraining();
    var dataset =
        Files.writeString(
            folder.resolve("cube.csv"),
            "image,labels,patient\n" + Specimens.row(folder, "a", slide.cube(), slide.labels()));
    var model = folder.resolve("model.zip");
    assertThat(train(dataset, model, "--model", "mlp", "--epochs", 2).text("features"))
        .isEqualTo("bands");

    var cube =
        new Painting(WIDTH, HEIGHT)
            .fill(Painting.Paint.NORMAL, 5, 5, 110, 80)
            .fill(Painting.Paint.TUMOUR, 40, 20, 30, 30)
            .cube();
    var run =
        detect(
            cube.map(
                cube.metadata(),
                (band, samples, n) -> Arrays.fill(samples, 0, band == 6 ? n : 0, Float.NaN)),
            model);
    assertThat(run.number("area")).isCloseTo(900 * 4e-6, withinPercentage(4));
    assertThat(run.number("clearance")).isCloseTo(0.03, within(1e-4));
    assertThat(detect(cube, tree).err()).contains("is not a Mueller image");
  }

  @Test
  void dataThatAModelWasNotMadeForIsRefused() throws IOException {
    var model = folder.resolve("model.zip");
    assertThat(train(study, model, "--model", "tree", "--wavelengths", 600).err())
        .contains("no matrices at 600 nm");
    assertThat(train(study, model, "--features", "all").err()).contains("not for compact");
    assertThat(train(study, model, "--model", "tree", "--wavelengths", 450).number("feature_count"))
        .isEqualTo(9);

    var phantom = new CervixPhantom(1, 40, 30);
    assertThat(detect(phantom.mueller(550), model).err()).contains("no matrices at 450 nm");
    assertThat(detect(phantom.mueller(450, 550), tree).err())
        .contains("another number of wavelengths");
    assertThat(detect(SimulatedPolarimeter.of(1).measure(phantom.mueller(450), 1), model).err())
        .contains("is not a Mueller image");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "{}",
        "{nodes:[{feature:16,below:1,counts:[1,1]},{counts:[1,0]},{counts:[0,1]}]}",
        "{nodes:[{below:7,counts:[1,1]}]}"
      })
  void aDamagedTreeIsRefused(String json) throws IOException {
    var parts = Files.createDirectory(folder.resolve("parts"));
    Files.writeString(parts.resolve("classifier.json"), json);
    ModelFile.write(ModelFile.readCard(tree), parts, folder.resolve("bad.zip"));

    assertThat(Cli.refused("rules", "--model", folder.resolve("bad.zip")))
        .contains("bad.zip cannot be read as a model");
  }

  @Test
  void theDenseNetworkReadsEveryElementAndLeavesTheHolderOut() throws IOException {
    var model = folder.resolve("dense.zip");
    assertThat(train(study, model, "--epochs", 3).status()).isZero();
    var unseen = Specimens.specimen(31, 60, 45);
    Cubes.save(Specimens.measured(unseen, 31, 450, 550), folder.resolve("unseen.hdr"));
    var truth = Cubes.save(unseen.labels(), folder.resolve("truth.tif"));

    Cli.ok("detect", "--input", folder.resolve("unseen.hdr"), "--model", model, "--output", folder);

    assertThat(Cubes.samples(folder.resolve("probability.tif"))[0][0]).as("the holder").isNaN();
    assertThat(
            Cli.ok("compare", "--predicted", folder, "--truth", truth, "--positive", 2)
                .number("jaccard"))
        .isGreaterThan(0.7);
  }
}
