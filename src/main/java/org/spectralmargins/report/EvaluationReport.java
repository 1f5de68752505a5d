package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.evaluation.Evaluation;
import org.spectralmargins.evaluation.Fold;
import org.spectralmargins.evaluation.SlideResult;
import org.spectralmargins.evaluation.Split;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.model.Metrics;

/** Evaluations side by side, as tables, plots and a folder of files. */
public final class EvaluationReport {

  private static final List<String> MARGIN_SCORES = List.of("jaccard", "hausdorff", "hausdorff95");

  private final List<Evaluation> evaluations;
  private final Table summary;

  public EvaluationReport(List<Evaluation> evaluations) {
    this.evaluations = List.copyOf(evaluations);
    this.summary = Table.of(evaluations.stream().map(EvaluationReport::summary));
  }

  /** One row for each evaluation. */
  public Table summary() {
    return summary;
  }

  /** One row for each slide that a classifier was tested on as a whole. */
  public Table slides() {
    return Table.of(
        evaluations.stream()
            .filter(evaluation -> evaluation.split() != Split.PIXEL)
            .flatMap(e -> e.slides().stream().map(result -> slide(e, result))));
  }

  public List<String> notes() {
    Set<String> notes = new LinkedHashSet<>();
    for (Evaluation evaluation : evaluations) {
      if (evaluation.simulated()) {
        notes.add("Simulated slides went into these scores, which say nothing about real tissue.");
      }
      notes.add(evaluation.split().caveat());
      notes.addAll(evaluation.notes());
      if (evaluation.patients().size() < Evaluation.LEAST_PATIENTS_FOR_INTERVALS) {
        notes.add(
            "There are no intervals, which take %s test patients or more."
                .formatted(Evaluation.LEAST_PATIENTS_FOR_INTERVALS));
      }
      int unclassified = evaluation.slides().stream().mapToInt(SlideResult::unclassified).sum();
      if (unclassified > 0) {
        notes.add(
            "%s did not classify %s labelled samples, which are invalid or off the tissue; they are not in its scores."
                .formatted(evaluation.model(), unclassified));
      }
    }
    return List.copyOf(notes);
  }

  public Chart roc() {
    return new Chart(
        "ROC, all test samples together",
        "1 - specificity",
        "Sensitivity",
        evaluations.stream().map(e -> RocCurve.of(name(e), e.pooled())).toList());
  }

  public void write(Path folder) throws IOException {
    summary.write(folder.resolve("summary.csv"));
    // What stands beside a pixel split comes first, so that the last row answers the question.
    Comparator<Evaluation> pixelSplitLast = Comparator.comparing(e -> e.split() == Split.PIXEL);
    Table folds =
        Table.of(evaluations.stream().sorted(pixelSplitLast).flatMap(EvaluationReport::folds));
    folds.write(folder.resolve("metrics.csv"));
    Table slides = slides();
    slides.write(folder.resolve("slides.csv"));
    Html page = new Html("Evaluation").notes(notes()).heading("Scores");
    page.paragraph("Means over the folds, with 95% intervals from resampling whole patients.");
    page.table(headline()).charts(List.of(roc())).heading("Confusion");
    page.paragraph("Rows are the true classes, and columns the predicted ones.");
    for (Evaluation e : evaluations) {
      page.shadedTable(name(e), e.classes(), e.pooled().confusion(e.classes().size()));
    }
    if (!slides.rows().isEmpty()) {
      page.heading("Slides").table(slides.rounded(3));
    }
    page.heading("Folds").table(folds.rounded(3)).write(folder.resolve("report.html"));
  }

  private static Table.Row summary(Evaluation evaluation) {
    Metrics pooled = evaluation.pooled().metrics();
    Table.Row row =
        Table.row()
            .with("model", evaluation.model())
            .with("split", evaluation.split().key())
            .with("folds", evaluation.folds().size())
            .with("patients", evaluation.patients().size())
            .with("samples", pooled.samples());
    double[] means = evaluation.means();
    List<Evaluation.Interval> intervals = evaluation.intervals();
    for (int i = 0; i < means.length; i++) {
      String name = Metrics.NAMES.get(i);
      row.with(name, means[i])
          .with(name + "_low", intervals.get(i).low())
          .with(name + "_high", intervals.get(i).high());
    }
    row.with("pooled_accuracy", pooled.accuracy()).with("pooled_roc_area", pooled.rocArea());
    row.with("training_s", meanSeconds(evaluation));
    // On a slide with nothing to find, Jaccard's index is either 0 or undefined.
    List<Table> margins =
        evaluation.slides().stream()
            .filter(slide -> slide.predictions().hasPositives())
            .flatMap(slide -> slide.margin().stream())
            .toList();
    List<Object> units = margins.stream().map(m -> m.get(0, "unit")).distinct().toList();
    return row.with("jaccard", mean(margins, "jaccard"))
        .with("hausdorff", units.size() == 1 ? mean(margins, "hausdorff") : Double.NaN)
        .with("unit", units.size() == 1 ? units.get(0) : "")
        .with("simulated", evaluation.simulated());
  }

  private static double mean(List<Table> margins, String column) {
    return margins.stream()
        .mapToDouble(margin -> (Double) margin.get(0, column))
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  private static double meanSeconds(Evaluation evaluation) {
    return evaluation.folds().stream().mapToDouble(Fold::trainingSeconds).average().orElseThrow();
  }

  /** Each fold, and then their mean. */
  private static Stream<Table.Row> folds(Evaluation e) {
    List<Table.Row> rows = new ArrayList<>();
    int samples = 0;
    for (Fold fold : e.folds()) {
      Metrics metrics = fold.metrics();
      samples += metrics.samples();
      rows.add(fold(fold.name(), metrics.scores(), metrics.samples(), fold.trainingSeconds()));
    }
    rows.add(fold("mean", e.means(), (double) samples / rows.size(), meanSeconds(e)));
    return rows.stream().map(row -> row.with("model", e.model()).with("split", e.split().key()));
  }

  private static Table.Row fold(String name, double[] scores, Number samples, double seconds) {
    return with(Table.row().with("fold", name), scores)
        .with("samples", samples)
        .with("training_s", seconds);
  }

  private static Table.Row slide(Evaluation evaluation, SlideResult result) {
    Table.Row row =
        Table.row()
            .with("model", evaluation.model())
            .with("image", result.slide().image().name())
            .with("patient", result.slide().patient())
            .with("samples", result.predictions().count())
            .with("unclassified", result.unclassified());
    with(row, result.predictions().metrics().scores());
    for (String score : MARGIN_SCORES) {
      row.with(score, result.margin().map(margin -> margin.get(0, score)).orElse(Double.NaN));
    }
    return row.with("unit", Extent.of(result.slide().image()).unit());
  }

  private static Table.Row with(Table.Row row, double[] scores) {
    for (int i = 0; i < scores.length; i++) {
      row.with(Metrics.NAMES.get(i), scores[i]);
    }
    return row;
  }

  /** The summary for the eye, with each interval in its score's cell. */
  private Table headline() {
    Table rounded = summary.rounded(3);
    return Table.of(
        IntStream.range(0, evaluations.size())
            .mapToObj(
                i -> {
                  Function<String, String> cell = column -> Table.text(rounded.get(i, column));
                  Table.Row row = Table.row();
                  Stream.of("model", "split").forEach(name -> row.with(name, cell.apply(name)));
                  for (String name : Metrics.NAMES) {
                    String low = cell.apply(name + "_low");
                    String interval = " (%s to %s)".formatted(low, cell.apply(name + "_high"));
                    row.with(name, cell.apply(name) + (low.equals("NaN") ? "" : interval));
                  }
                  return row.with("jaccard", cell.apply("jaccard"))
                      .with("hausdorff", cell.apply("hausdorff") + " " + cell.apply("unit"));
                }));
  }

  private String name(Evaluation evaluation) {
    boolean oneSplit = evaluations.stream().allMatch(other -> other.split() == evaluation.split());
    return evaluation.model() + (oneSplit ? "" : ", " + evaluation.split().key() + " split");
  }
}
