package org.spectralmargins.network;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.Validation;

/** Trains any network that an engine has built. It resumes, and it notices divergence. */
public record TrainingLoop(Engine engine, Training training, Lessons lessons) {
  /** Small batches are made several ahead, since some draws of RandAugment take much longer. */
  private static final int MOST_AHEAD = 8;

  private static final int BYTES_AHEAD = 32 << 20;

  /**
   * Leaves the weights to keep in the engine, and returns their validation.
   *
   * @param cost what the user is told besides the time, such as " and 2 GB of memory"
   */
  public Validation run(Schedule planned, Checkpoints checkpoints, String cost) throws IOException {
    Checkpoints.State state = checkpoints.read();
    double stepSeconds = rehearse();
    Schedule schedule = planned;
    int done = state.epochs().size();
    if (done > 0) {
      checkpoints.restore(engine, done);
      state.epochs().forEach(training.onEpoch());
      announce("Resuming after epoch %s, from %s.".formatted(done, checkpoints.folder()));
      for (int epoch = 1; epoch <= done; epoch++) {
        schedule = schedule.after(state.epochs().subList(0, epoch));
      }
    }
    announce(
        "Training on %s, in %s%s epochs of %s steps, should take about %s%s."
            .formatted(
                lessons.describe(),
                schedule.style() == Schedule.Style.HALVES_UNTIL_SETTLED ? "up to " : "",
                Math.max(0, schedule.epochs() - done),
                schedule.steps(),
                duration(stepSeconds * schedule.steps() * (schedule.epochs() - done)),
                cost));
    for (int epoch = done; epoch < schedule.epochs(); epoch++) {
      if (epoch == schedule.firstHalf()) {
        lessons.beforeHeldOutJoins(NetworkClassifier.of(engine, Serving.PLAIN));
      }
      state = afterEpoch(state, schedule, epoch, train(schedule, epoch));
      checkpoints.offer(engine, state);
      training.onEpoch().accept(state.epochs().get(epoch));
      schedule = schedule.after(state.epochs());
    }
    if (schedule.keepsBest()) {
      checkpoints.restore(engine, state.best());
      long waited = Math.round(100 * engine.send(new Request.Waits()).get()[0]);
      announce(
          "Kept epoch %s of %s. The network waited for patches %s%% of the time."
              .formatted(state.best(), state.epochs().size(), waited));
    }
    return state.validation();
  }

  /** The seconds that a step takes. */
  private double rehearse() {
    Lessons.Batch batch = lessons.batch(0, 0, false);
    Request rehearsal =
        new Request.Rehearse(Request.Tensor.of(batch.patches()), batch.targets().length);
    return engine.send(rehearsal).get()[0];
  }

  /** Returns the mean loss. */
  private double train(Schedule schedule, int epoch) {
    int steps = schedule.steps();
    IntFunction<Request.OnPatches> request =
        step -> {
          training
              .progress()
              .update("Training", (epoch + (double) step / steps) / schedule.epochs());
          Lessons.Batch batch = lessons.batch(epoch, step, schedule.usesHeldOutIn(epoch));
          return new Request.Step(
              Request.Tensor.of(batch.patches()),
              batch.targets(),
              (long) epoch * steps + step + 1,
              schedule.rateAt(epoch, step));
        };
    double[] sum = {0};
    stream(steps, request, (loss, step) -> sum[0] += requireFinite(loss[0]));
    return sum[0] / steps;
  }

  private Checkpoints.State afterEpoch(
      Checkpoints.State state, Schedule schedule, int epoch, double loss) {
    List<Lessons.Question> questions =
        schedule.validatesAfter(epoch) ? lessons.heldOut() : List.of();
    int classes = training.classes().size();
    int[] truth =
        questions.stream()
            .flatMapToInt(q -> Arrays.stream(q.truth()))
            .filter(t -> t >= 0)
            .toArray();
    FloatBuffer answers = FloatBuffer.allocate(truth.length * classes);
    stream(
        questions.size(),
        i -> {
          training.progress().update("Training", (epoch + 1.0) / schedule.epochs());
          return new Request.Predict(Request.Tensor.of(questions.get(i).patches().get()));
        },
        (probabilities, i) -> {
          int[] asked = questions.get(i).truth();
          IntStream.range(0, asked.length)
              .filter(place -> asked[place] >= 0)
              .forEach(place -> answers.put(probabilities, place * classes, classes));
        });
    Training.Epoch losses =
        new Training.Epoch(epoch + 1, loss, Metrics.crossEntropy(answers.array(), truth));
    Validation validation =
        truth.length == 0
            ? state.validation()
            : Validation.of(
                training.split().heldOut(),
                Metrics.of(answers.array(), truth, training.positive()));
    return schedule.keepsBest() ? state.after(losses, validation) : state.with(losses, validation);
  }

  /** Makes each request while the engine works on earlier ones. */
  private void stream(
      int count, IntFunction<Request.OnPatches> requests, ObjIntConsumer<float[]> answers) {
    Deque<Engine.Answer> open = new ArrayDeque<>();
    int answered = 0;
    for (int i = 0; i < count; i++) {
      Request.OnPatches request = requests.apply(i);
      open.add(engine.send(request));
      int ahead = Math.min(MOST_AHEAD, BYTES_AHEAD / request.patches().bytes().length);
      while (open.size() > (i == count - 1 ? 0 : Math.max(1, ahead))) {
        answers.accept(open.remove().get(), answered++);
      }
    }
  }

  private void announce(String sentence) {
    training.progress().announce(sentence);
  }

  private static String duration(double seconds) {
    double hours = seconds / 3600;
    if (hours >= 2) {
      return hours >= 48 ? Math.round(hours / 24) + " days" : Math.round(hours) + " hours";
    }
    return seconds >= 120
        ? Math.round(seconds / 60) + " minutes"
        : Math.max(2, Math.round(seconds)) + " seconds";
  }

  private static float requireFinite(float loss) {
    if (!Float.isFinite(loss)) {
      throw new WorkFailedException("Training diverged, so no model was saved; lower \"rate\".");
    }
    return loss;
  }
}
