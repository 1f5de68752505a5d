package org.spectralmargins.batch;

import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.Model;

/** Does the slides of a batch. */
@FunctionalInterface
public interface Runner {
  /** One slide after another, each on all the threads of this machine. */
  Runner LOCAL =
      (tasks, model, progress) -> {
        List<Outcome> outcomes = new ArrayList<>();
        for (SlideTask task : tasks) {
          int done = outcomes.size();
          String title = "Slide %s of %s, %s: ".formatted(done + 1, tasks.size(), task.name());
          outcomes.add(
              task.run(model, null, (step, share) -> progress.update(title + step, share)));
        }
        return outcomes;
      };

  /** The outcome of each task, in order. */
  List<Outcome> run(List<SlideTask> tasks, Model model, Progress progress);
}
