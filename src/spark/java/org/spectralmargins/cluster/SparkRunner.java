package org.spectralmargins.cluster;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.spectralmargins.batch.Outcome;
import org.spectralmargins.batch.SlideTask;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.Installation;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.map.Crew;

/**
 * Gives Spark one task for each field. A slide of one field is done whole by an executor. For a
 * larger one the executors classify the fields, and the driver draws the margin across them.
 */
final class SparkRunner {
  /** A large slide that is no scan is cut into fields of this size. */
  private static final Region USUAL_FIELD = new Region(0, 0, 2048, 2048);

  private final JavaSparkContext spark;

  private SparkRunner(JavaSparkContext spark) {
    this.spark = spark;
  }

  static List<Outcome> run(List<SlideTask> tasks, Model model, Progress progress) {
    try (JavaSparkContext spark = new JavaSparkContext(configuration())) {
      return new SparkRunner(spark).runAll(tasks, model, progress);
    }
  }

  /** Executors run the driver's own installation, beside which they find TensorFlow. */
  private static SparkConf configuration() {
    SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "Spectral Margins");
    String ours =
        Installation.code() + File.pathSeparator + Installation.baseJars() + File.separator + "*";
    return conf.setIfMissing("spark.executor.extraClassPath", ours);
  }

  private List<Outcome> runAll(List<SlideTask> tasks, Model model, Progress progress) {
    Map<SlideTask, Region> fields = new HashMap<>();
    if (model.card().pixels() == null) {
      tasks.forEach(task -> fieldOf(task).ifPresent(field -> fields.put(task, field)));
    }
    Map<Boolean, List<SlideTask>> bySize =
        tasks.stream().collect(Collectors.partitioningBy(fields::containsKey));
    List<SlideTask> small = bySize.getOrDefault(false, List.of());
    List<SlideTask> large = bySize.getOrDefault(true, List.of());

    Map<SlideTask, Outcome> outcomes = new ConcurrentHashMap<>();
    runWhole(small, outcomes);
    // An executor that is being shut down may report the loss of its engine as a slide's failure.
    runWhole(
        small.stream()
            .filter(task -> Objects.requireNonNull(outcomes.get(task)).hasFailed())
            .toList(),
        outcomes);
    Workers.forEach(
        large.size(),
        progress.task("Slides of many fields"),
        () ->
            i -> {
              SlideTask task = large.get(i);
              Crew crew =
                  (jobs, step) -> byField(task, Objects.requireNonNull(fields.get(task)), jobs);
              outcomes.put(task, task.run(model, crew, progress));
            });
    return tasks.stream().map(task -> Objects.requireNonNull(outcomes.get(task))).toList();
  }

  /**
   * The size of a slide's fields, if it has several. One with references of its own stays whole,
   * since its calibration counts faults as it is read.
   */
  private static Optional<Region> fieldOf(SlideTask task) {
    try {
      Region slide = task.files().stored().bounds();
      Region field =
          ScanFolder.at(task.files().image().toPath())
              .map(scan -> scan.read().camera().bounds())
              .orElse(USUAL_FIELD);
      return task.files().white() != null || field.intersect(slide).equals(slide)
          ? Optional.empty()
          : Optional.of(field);
    } catch (RuntimeException reportedByItsTask) {
      return Optional.empty();
    }
  }

  /** Each slide is a job of its own, so that one which kills its executors stops no other. */
  private void runWhole(List<SlideTask> tasks, Map<SlideTask, Outcome> outcomes) {
    int inFlight = Math.max(64, 4 * spark.defaultParallelism());
    List<Future<List<Outcome>>> jobs = new ArrayList<>();
    for (int done = 0; done < tasks.size(); done++) {
      while (jobs.size() < Math.min(tasks.size(), done + inFlight)) {
        jobs.add(
            spark
                .parallelize(List.of(tasks.get(jobs.size())), 1)
                .map(Executor::runWhole)
                .collectAsync());
      }
      try {
        outcomes.put(tasks.get(done), await(jobs.get(done)).get(0));
      } catch (WorkFailedException e) {
        outcomes.put(tasks.get(done), Outcome.failed(e));
      }
    }
  }

  private List<Crew.Findings> byField(SlideTask task, Region field, List<Crew.Job> jobs) {
    if (jobs.isEmpty()) {
      return List.of();
    }
    List<List<Integer>> groups =
        List.copyOf(
            IntStream.range(0, jobs.size())
                .boxed()
                .collect(
                    Collectors.groupingBy(
                        i ->
                            List.of(
                                jobs.get(i).place().x() / field.width(),
                                jobs.get(i).place().y() / field.height())))
                .values());
    List<Executor.Share> shares =
        groups.stream()
            .map(group -> new Executor.Share(task, group.stream().map(jobs::get).toList()))
            .toList();
    List<Executor.Reply> replies =
        await(spark.parallelize(shares, shares.size()).map(Executor::runShare).collectAsync());
    List<Crew.Findings> findings = new ArrayList<>(Collections.nCopies(jobs.size(), null));
    for (int group = 0; group < groups.size(); group++) {
      Executor.Reply reply = replies.get(group);
      if (!reply.refusal().isEmpty()) {
        throw new BadInputException(reply.refusal());
      }
      for (int i = 0; i < reply.findings().size(); i++) {
        findings.set(groups.get(group).get(i), reply.findings().get(i));
      }
    }
    return findings;
  }

  private static <T> T await(Future<T> job) {
    try {
      return job.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw new WorkFailedException(
          "Spark gave up: " + Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
  }
}
