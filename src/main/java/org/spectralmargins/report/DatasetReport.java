package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.learn.check.FeatureCheck;
import org.spectralmargins.learn.pixels.PixelData;
import org.spectralmargins.learn.sample.SlidePixels;

/** A dataset's counts and statistics, as tables, plots and a folder of files. */
public record DatasetReport(PixelData data, List<FeatureCheck> checks, List<String> twins) {
  /** The usual bound for a large effect, by Kruskal and Wallis's epsilon squared. */
  private static final double LARGE_EFFECT = 0.14;

  /** One row for each class of each image. */
  public Table counts() {
    List<Table.Row> rows = new ArrayList<>();
    for (SlidePixels slide : data.slides()) {
      int[] valid = slide.sample().counts(data.classes().size());
      for (String name : ClassNames.distinct(slide.slide().classes())) {
        int label = ClassNames.indexOf(data.classes(), name);
        rows.add(
            Table.row()
                .with("image", slide.slide().image().name())
                .with("patient", slide.slide().patient())
                .with("class", data.classes().get(label))
                .with("pixels", slide.labelled()[label])
                .with("checked", valid[label] + slide.invalid()[label])
                .with("invalid", slide.invalid()[label]));
      }
    }
    return Table.of(rows.stream());
  }

  /** One row for each feature of each class. */
  public Table statistics() {
    return Table.of(
        checks.stream()
            .map(
                check ->
                    about(check)
                        .with("patients", check.patients().size())
                        .with("pixels", check.pixels())
                        .with("kruskal_h", check.acrossPatients().h())
                        .with("kruskal_p", check.acrossPatients().p())
                        .with("epsilon_squared", check.acrossPatients().epsilonSquared())
                        .with("ks_d", check.normality().d())
                        .with("ks_p", check.normality().p())));
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>(twins);
    if (data.dataset().isSimulated()) {
      notes.add("Some or all of the images are simulated.");
    }
    for (String name : data.classes()) {
      int patients =
          checks.stream()
              .filter(check -> check.className().equals(name))
              .findFirst()
              .map(check -> check.patients().size())
              .orElse(0);
      if (patients < 2) {
        notes.add(
            "The class %s has valid pixels in %s patient, so it cannot be validated by patient."
                .formatted(name, patients == 0 ? "no" : "only one"));
      }
    }
    notes.addAll(data.notes());
    mostUneven()
        .filter(check -> check.acrossPatients().epsilonSquared() >= LARGE_EFFECT)
        .ifPresent(
            check ->
                notes.add(
                    ("Patients differ within a class, most in %s of the class %s (epsilon squared"
                            + " %s), so a pixel split would overrate a model.")
                        .formatted(
                            check.feature(),
                            check.className(),
                            Numbers.format(check.acrossPatients().epsilonSquared(), 2))));
    return notes;
  }

  /** The plot of the feature in which patients differ most, or else of the first. */
  public Chart mostTellingChart() {
    return chart(mostUneven().map(FeatureCheck::feature).orElse(data.input().names().get(0)));
  }

  public void write(Path folder) throws IOException {
    counts().write(folder.resolve("counts.csv"));
    statistics().write(folder.resolve("statistics.csv"));
    Table.of(checks.stream().flatMap(DatasetReport::spreads)).write(folder.resolve("features.csv"));
    List<String> patients = data.dataset().patients();
    new Html("Check of " + data.source())
        .notes(notes())
        .heading("Pixels")
        .table(counts())
        .heading("Mean and standard deviation by patient")
        .paragraph(
            IntStream.range(0, patients.size())
                .mapToObj(i -> (i + 1) + ": " + patients.get(i))
                .collect(Collectors.joining(", ", "Patients: ", ".")))
        .charts(data.input().names().stream().map(this::chart).toList())
        .heading("Statistics")
        .paragraph(
            "Kruskal-Wallis asks whether patients differ within a class, and Kolmogorov-Smirnov"
                + " whether the class is normal. Neighbouring pixels are not independent, so every"
                + " p is too small: go by epsilon_squared and ks_d, which run from 0 to 1.")
        .table(statistics().rounded(3))
        .write(folder.resolve("report.html"));
  }

  private Optional<FeatureCheck> mostUneven() {
    return checks.stream()
        .filter(check -> !Double.isNaN(check.acrossPatients().epsilonSquared()))
        .max(Comparator.comparingDouble(check -> check.acrossPatients().epsilonSquared()));
  }

  private Chart chart(String feature) {
    return new Chart(
        feature,
        "Patient",
        "Mean and deviation",
        checks.stream().filter(check -> check.feature().equals(feature)).map(this::bars).toList());
  }

  /**
   * A cross for each patient: as tall as the deviation reaches, and a little aside for each class.
   */
  private Chart.Series bars(FeatureCheck check) {
    List<String> patients = data.dataset().patients();
    double aside =
        0.5 * ((data.classes().indexOf(check.className()) + 0.5) / data.classes().size() - 0.5);
    double arm = Math.max(0.06, patients.size() / 100.0);
    DoubleStream.Builder xs = DoubleStream.builder();
    DoubleStream.Builder ys = DoubleStream.builder();
    for (FeatureCheck.Spread spread : check.patients()) {
      double x = patients.indexOf(spread.patient()) + 1 + aside;
      double y = spread.moments().mean();
      double reach = spread.moments().deviation();
      DoubleStream.of(x, x, x, x - arm, x + arm, x).forEach(xs);
      DoubleStream.of(y - reach, y + reach, Double.NaN, y, y, Double.NaN).forEach(ys);
    }
    return new Chart.Series(check.className(), xs.build().toArray(), ys.build().toArray());
  }

  private static Stream<Table.Row> spreads(FeatureCheck check) {
    return check.patients().stream()
        .map(
            spread ->
                about(check)
                    .with("patient", spread.patient())
                    .with("pixels", spread.pixels())
                    .with("mean", spread.moments().mean())
                    .with("deviation", spread.moments().deviation()));
  }

  private static Table.Row about(FeatureCheck check) {
    return Table.row().with("class", check.className()).with("feature", check.feature());
  }
}
