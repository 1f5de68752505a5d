package org.spectralmargins.cluster;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.spectralmargins.batch.Outcome;
import org.spectralmargins.batch.SlideTask;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.Installation;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.map.TileJob;

/**
 * A slide of one field is done whole by an executor. For a larger one the executors classify its
 * tiles, and the driver draws the margin across them.
 */
final class SparkRunner {
  /** A slide that is no scan counts as one field up to this size. */
  private static final Region USUAL_FIELD = new Region(0, 0, 2048, 2048);

  /** The results of so many tiles are in the driver's memory at once. */
  private static final int LEAST_IN_FLIGHT = 64;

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
    Map<Boolean, List<SlideTask>> bySize =
        tasks.stream().collect(Collectors.partitioningBy(SparkRunner::hasManyFields));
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
              TileJob.Runner runner = (jobs, results, step) -> byTile(task, jobs, results);
              outcomes.put(task, task.run(model, runner, progress));
            });
    return tasks.stream().map(task -> Objects.requireNonNull(outcomes.get(task))).toList();
  }

  /**
   * One with references of its own stays whole, since its calibration counts faults as it is read.
   */
  private static boolean hasManyFields(SlideTask task) {
    try {
      Region slide = task.files().stored().bounds();
      Region field =
          ScanFolder.at(task.files().image().toPath())
              .map(scan -> scan.read().camera().bounds())
              .orElse(USUAL_FIELD);
      return task.files().white() == null && !field.intersect(slide).equals(slide);
    } catch (RuntimeException reportedByItsTask) {
      return false;
    }
  }

  /** Each slide is a job of its own, so that one which kills its executors stops no other. */
  private void runWhole(List<SlideTask> tasks, Map<SlideTask, Outcome> outcomes) {
    int inFlight = inFlight();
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

  private void byTile(SlideTask task, List<TileJob> jobs, Consumer<Tile> results) {
    int inFlight = inFlight();
    for (int first = 0; first < jobs.size(); first += inFlight) {
      List<Executor.Share> shares =
          jobs.subList(first, Math.min(jobs.size(), first + inFlight)).stream()
              .map(job -> new Executor.Share(task, job))
              .toList();
      for (Executor.Reply reply :
          await(spark.parallelize(shares, shares.size()).map(Executor::runShare).collectAsync())) {
        if (reply.tile() == null) {
          throw new BadInputException(reply.refusal());
        }
        results.accept(reply.tile());
      }
    }
  }

  private int inFlight() {
    return Math.max(LEAST_IN_FLIGHT, 4 * spark.defaultParallelism());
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
