package org.spectralmargins.cluster;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.batch.Outcome;
import org.spectralmargins.batch.Settings;
import org.spectralmargins.batch.SlideTask;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.margin.map.TileJob;

/** What runs in a Spark task: the code of a single machine, with the model loaded once a JVM. */
final class Executor {
  private static final Map<List<Object>, Model> MODELS = new ConcurrentHashMap<>();

  /** The next tile is mostly of the same slide, which then need not be opened again. */
  private static @Nullable OpenSlide latest;

  private Executor() {}

  /** One tile of a slide. */
  record Share(SlideTask task, TileJob job) implements Serializable {}

  /** Bad input is an answer, since trying it again on another executor would not help. */
  record Reply(@Nullable Tile tile, String refusal) implements Serializable {}

  private record OpenSlide(SlideTask task, Predictor predictor, ModelImage image) {}

  static Outcome runWhole(SlideTask task) {
    return task.run(model(task), null, Progress.NONE);
  }

  static Reply runShare(Share share) {
    try {
      OpenSlide slide = open(share.task());
      return new Reply(share.job().run(model(share.task()), slide.predictor(), slide.image()), "");
    } catch (BadInputException e) {
      return new Reply(null, String.valueOf(e.getMessage()));
    } catch (WorkFailedException e) {
      // Spark tries the task again, and it then starts a new engine.
      model(share.task()).close();
      throw e;
    }
  }

  private static Model model(SlideTask task) {
    Settings settings = task.settings();
    return MODELS.computeIfAbsent(
        List.of(settings.model(), String.valueOf(settings.positive())),
        key -> settings.open(Progress.NONE));
  }

  private static synchronized OpenSlide open(SlideTask task) {
    if (latest == null || !latest.task().equals(task)) {
      Predictor predictor = model(task).predictor();
      latest = new OpenSlide(task, predictor, predictor.see(task.files().stored()));
    }
    return latest;
  }
}
