package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.SharedData;

class EvaluateClassifierTest {
  private static final String HEADER = "image,labels,patient\n";

  @TempDir Path folder;

  private Path dataset(String text) throws IOException {
    return Files.writeString(folder.resolve("dataset.csv"), text);
  }

  private List<Map<String, String>> table(String name) throws IOException {
    return Cli.rowsOf(Files.readString(folder.resolve("out").resolve(name)));
  }

  private Cli evaluate(Path dataset, Object... more) {
    var arguments = Stream.of("evaluate", "--dataset", dataset, "--output", folder.resolve("out"));
    return Cli.ok(Stream.concat(arguments, Stream.of(more)).toArray());
  }

  private String refused(Path dataset, Object... more) throws IOException {
    var arguments = Stream.of("evaluate", "--dataset", dataset, "--output", folder.resolve("out"));
    return Folders.refusedWithoutTrace(folder, Stream.concat(arguments, Stream.of(more)).toArray());
  }

  /** 8 x 6 patches of tissue, with tumour from the left up to a column of patches. */
  private static Painting slide(int tumourColumns) {
    return new Painting(160, 128)
        .fill(NORMAL, 16, 16, 128, 96)
        .fill(TUMOUR, 16, 16, 16 * tumourColumns, 96);
  }

  @Test
  void aModelFileIsScoredOnPatchesAndOnItsMargin() throws IOException {
    // The labels call one column of normal patches tumour, so the model must miss just those.
    var dataset =
        dataset(HEADER + Specimens.row(folder, "new", slide(4).cube(), slide(5).labels()));
    var run = evaluate(dataset, "--model", Painting.PATCH_MODEL, "--refine", false);

    assertThat(run.number("samples")).isEqualTo(48);
    assertThat(run.number("accuracy")).isCloseTo(42 / 48.0, within(1e-6));
    assertThat(run.number("sensitivity")).isCloseTo(0.8, within(1e-6));
    assertThat(run.number("specificity")).isEqualTo(1);
    assertThat(run.number("f1")).isCloseTo(48 / 54.0, within(1e-6));
    assertThat(run.number("jaccard")).isCloseTo(0.8, within(1e-6));
    assertThat(run.number("hausdorff")).isCloseTo(0.032, within(1e-6));
    assertThat(run.number("accuracy_low")).isNaN();
    assertThat(table("metrics.csv"))
        .extracting(row -> row.get("fold"))
        .containsExactly("test", "mean");
    assertThat(folder.resolve("out/report.html")).content().contains(">24</td>", ">6</td>", "ROC");

    var other = evaluate(dataset, "--model", Painting.model(), "--positive", 1);
    assertThat(other.number("samples")).as("cells").isEqualTo(128 * 96);
    assertThat(other.number("specificity")).isCloseTo(0.8, within(0.01));
  }

  @Test
  void aTrainingPatientIsRefusedUnlessAskedFor() throws IOException {
    Specimens.row(folder, "s", slide(4).cube(), slide(4).labels());
    var seen = dataset(HEADER + "s.hdr,s_labels.tif,a\n");

    assertThat(refused(seen, "--model", Painting.model())).contains("trained on a,", "allow_seen");
    assertThat(evaluate(seen, "--model", Painting.model(), "--allow_seen", true).err())
        .contains("flatter");
  }

  @Test
  void modelsStandSideBySideOnTheSlidesThatAreMarkedAsTest() throws IOException {
    var dataset =
        dataset(
            "image,labels,patient,split\n"
                + Specimens.row(folder, "A", slide(3).cube(), slide(3).labels())
                    .replace("\n", ",train\n")
                + Specimens.row(folder, "B", slide(4).cube(), slide(4).labels())
                    .replace("\n", ",test\n"));
    var run =
        evaluate(
            dataset,
            "--model",
            Painting.PATCH_MODEL + ", tree",
            "--split",
            "dataset",
            "--positive",
            2);

    assertThat(run.rows()).extracting(row -> row.get("samples")).containsExactly("48", "12288");
    assertThat(table("slides.csv")).extracting(row -> row.get("patient")).containsExactly("B", "B");
  }

  @Test
  void aNetworkIsCrossValidatedInGroupsOfPatients() throws IOException {
    var text = new StringBuilder(HEADER);
    for (int i = 3; i < 6; i++) {
      text.append(Specimens.row(folder, "p" + i, slide(i).cube(), slide(i).labels()));
    }
    var run =
        evaluate(
            dataset(text.toString()),
            "--model",
            "compact",
            "--positive",
            2,
            "--folds",
            2,
            "--patch",
            16,
            "--epochs",
            1);

    assertThat(run.number("folds")).isEqualTo(2);
    assertThat(run.number("samples")).isEqualTo(3 * 128 * 96);
    assertThat(run.number("roc_area")).isGreaterThan(0.95);
  }

  /** Each specimen is of one class, and has offsets of its own that have nothing to do with it. */
  @ParameterizedTest
  @ValueSource(strings = {"tree", "mlp"})
  void thePixelSplitFallsIntoTheTrapAndTheDefaultDoesNot(String kind) throws IOException {
    var random = new Random(1);
    var text = new StringBuilder(HEADER);
    for (int number = 0; number < 24; number++) {
      var offsets = random.doubles(16, -0.1, 0.1).toArray();
      var image =
          Specimens.mueller(
              10, 10, (x, y, k) -> k == 0 ? 1 : offsets[k] + 0.005 * random.nextGaussian());
      int label = 1 + number % 2;
      text.append(
          Specimens.row(folder, "s" + number, image, Cubes.counts(10, 10, 1, (x, y, k) -> label)));
    }
    var dataset = dataset(text.toString());

    var byPixel =
        evaluate(
            dataset,
            "--model",
            kind,
            "--positive",
            2,
            "--split",
            "pixel",
            "--epochs",
            8,
            "--frame",
            "as-measured");
    assertThat(byPixel.number("folds")).isEqualTo(30);
    assertThat(byPixel.number("accuracy")).isGreaterThan(0.97);
    var metrics = table("metrics.csv");
    assertThat(metrics.get(metrics.size() - 1))
        .containsAllEntriesOf(
            Map.of("fold", "mean", "accuracy", byPixel.text("accuracy"), "samples", "240"));

    var byDefault =
        evaluate(
            dataset, "--model", kind, "--positive", 2, "--epochs", 8, "--frame", "as-measured");
    assertThat(byDefault.number("accuracy")).isBetween(0.25, 0.72);
    assertThat(byDefault.number("accuracy_low")).isLessThan(0.5);
    assertThat(byPixel.rows().get(1))
        .containsAllEntriesOf(Map.of("split", "patient", "accuracy", byDefault.text("accuracy")));
  }

  @Test
  void aSpecimenOfOneClassHasOnlyTheScoresThatItDefines() throws IOException {
    evaluate(Specimens.study(folder, 6, 48, 550), "--model", "tree", "--positive", 2);
    var rows = table("metrics.csv");

    assertThat(rows)
        .extracting(row -> row.get("fold"))
        .containsExactly("s1", "s2", "s3", "s4", "s5", "s6", "mean");
    assertThat(rows.get(0)).containsEntry("specificity", "NaN").containsEntry("roc_area", "NaN");
    assertThat(rows.get(3)).containsEntry("sensitivity", "NaN").containsEntry("f1", "NaN");
    for (var column : List.of("accuracy", "sensitivity", "specificity", "roc_area", "training_s")) {
      var values = rows.stream().mapToDouble(row -> Double.parseDouble(row.get(column))).toArray();
      double mean = Arrays.stream(values, 0, 6).filter(Double::isFinite).average().orElseThrow();
      assertThat(values[6]).as(column).isCloseTo(mean, within(1e-6));
    }
  }

  @Test
  void whatCannotBeEvaluatedIsRefusedByItsCause() throws IOException {
    var mixed = Specimens.row(folder, "mixed", slide(4).cube(), slide(4).labels());
    var normal = Specimens.row(folder, "normal", slide(0).cube(), slide(0).labels());
    var both = dataset(HEADER + mixed + normal);

    assertThat(refused(both, "--model", "tree", "--positive", 2))
        .contains("Without mixed", "only 1");
    assertThat(refused(both, "--model", "tree")).contains("\"positive\"");
    assertThat(refused(both, "--model", "tree,mpl")).contains("did you mean \"mlp\"");
    assertThat(refused(both, "--model", "tree", "--positive", 2, "--split", "dataset"))
        .contains("marked as \"test\"");
    assertThat(refused(both, "--model", "compact", "--positive", 2, "--split", "pixel"))
        .contains("patches");
    assertThat(refused(both, "--model", Painting.model(), "--split", "pixel"))
        .contains("trained already");
    assertThat(refused(both, "--model", Painting.model(), "--positive", 3))
        .contains("no class \"3\"");
    assertThat(refused(dataset(HEADER + mixed), "--model", "tree", "--positive", 2))
        .contains("one patient");
    assertThat(
            refused(
                dataset("image,patient,class\nnormal.hdr,x,Fat\n"), "--model", Painting.model()))
        .contains("\"Fat\"", "knows only 1, 2");
  }

  /**
   * The expected accuracy is scikit-learn's on the same pixels, as a mean over five seeds: it
   * breaks a tree's ties at random.
   */
  @Test
  void theTreeScoresAsScikitLearnDoesOnIndianPines() throws IOException {
    var scene = SharedData.path("labelled/indian_pines.hdr");
    var labels = Cubes.samples(SharedData.path("labelled/indian_pines_labels.tif"))[0];
    var text = new StringBuilder("image,labels,patient,split\n");
    for (var side : List.of("train", "test")) {
      Cubes.save(
          Cubes.counts(
              145,
              145,
              1,
              (x, y, band) -> ((x + y) % 3 == 0) == side.equals("test") ? labels[145 * y + x] : 0),
          folder.resolve(side + ".tif"));
      text.append("%1$s,%2$s.tif,%2$s,%2$s\n".formatted(scene, side));
    }
    var run =
        evaluate(
            dataset(text.toString()), "--model", "tree", "--positive", 2, "--split", "dataset");

    assertThat(run.number("accuracy")).isCloseTo(0.7347, within(0.01));
    assertThat(run.err()).contains("same image", "The class 9 has only 20 valid pixels");
  }
}
