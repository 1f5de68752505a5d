package org.spectralmargins.cluster;

import java.io.File;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.batch.Outcome;
import org.spectralmargins.batch.SlideTask;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.map.Crew;
import org.spectralmargins.margin.map.Mapper;

/** What runs in a Spark task: the code of a single machine, with the model loaded once a JVM. */
final class Executor {
  private static final Map<File, Model> MODELS = new ConcurrentHashMap<>();

  /** The next field is mostly of the same slide, which then need not be opened again. */
  private static @Nullable OpenSlide latest;

  private Executor() {}

  /** The jobs that lie in one field. */
  record Share(SlideTask task, List<Crew.Job> jobs) implements Serializable {}

  /** Bad input is an answer, since trying it again on another executor would not help. */
  record Reply(List<Crew.Findings> findings, String refusal) implements Serializable {}

  private record OpenSlide(SlideTask task, Crew crew) {}

  static Outcome runWhole(SlideTask task) {
    return task.run(model(task), null, Progress.NONE);
  }

  static Reply runShare(Share share) {
    try {
      return new Reply(crew(share.task()).run(share.jobs(), Progress.Task.NONE), "");
    } catch (BadInputException e) {
      return new Reply(List.of(), String.valueOf(e.getMessage()));
    } catch (WorkFailedException e) {
      // Spark tries the task again, and it then starts a new engine.
      model(share.task()).close();
      throw e;
    }
  }

  private static Model model(SlideTask task) {
    return MODELS.computeIfAbsent(
        task.settings().model(), file -> Model.open(file.toPath(), Progress.NONE));
  }

  private static synchronized Crew crew(SlideTask task) {
    if (latest == null || !latest.task().equals(task)) {
      latest = new OpenSlide(task, Mapper.localCrew(task.files().stored(), model(task)));
    }
    return latest.crew();
  }
}
