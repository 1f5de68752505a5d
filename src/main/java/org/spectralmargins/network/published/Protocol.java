package org.spectralmargins.network.published;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.Request;

/**
 * The published training: 15 epochs of gradient descent at a rate that is halved every five, of
 * which the one with the best validation F1 is kept.
 */
record Protocol(
    Engine engine,
    Training training,
    NetworkOptions options,
    Design design,
    PatchStore learned,
    PatchStore heldOut) {
  private static final int EPOCHS = 15;
  private static final double RATE = 0.001;
  private static final int EPOCHS_PER_HALVING = 5;

  /** One pass through a small dataset would be a handful of steps, and would teach nothing. */
  private static final int LEAST_STEPS = 100;

  /** Small batches are made several ahead, since some draws of RandAugment take much longer. */
  private static final int MOST_AHEAD = 8;

  private static final int BYTES_AHEAD = 32 << 20;

  /** A prediction has no backward pass. */
  private static final double PREDICTION_COST = 1 / 3.0;

  /** Leaves the best epoch's weights in the engine, and returns its validation. */
  Validation run(Checkpoints checkpoints, Footprint footprint) throws IOException {
    Checkpoints.State state = checkpoints.resume(engine);
    state.epochs().forEach(training.onEpoch());
    int done = state.epochs().size();
    if (done > 0) {
      training
          .progress()
          .announce("Resuming after epoch %s, from %s.".formatted(done, checkpoints.folder()));
    }
    announceCost(Math.max(0, epochs() - done), footprint);
    int[] truth = IntStream.range(0, heldOut.size()).map(heldOut::label).toArray();
    for (int epoch = done; epoch < epochs(); epoch++) {
      double loss = train(epoch);
      float[] probabilities = predictHeldOut(epoch);
      Training.Epoch losses =
          new Training.Epoch(epoch + 1, loss, Metrics.crossEntropy(probabilities, truth));
      Validation validation =
          truth.length == 0
              ? Validation.NONE
              : Validation.of(
                  training.split().heldOut(),
                  Metrics.of(probabilities, truth, training.positive()));
      state = state.after(losses, validation);
      checkpoints.save(engine, state);
      training.onEpoch().accept(losses);
    }
    checkpoints.restore(engine, state.best());
    training
        .progress()
        .announce(
            "Kept epoch %s of %s. The network waited for patches %s%% of the time."
                .formatted(
                    state.best(),
                    state.epochs().size(),
                    Math.round(100 * engine.send(new Request.Waits()).get()[0])));
    return state.validation();
  }

  private void announceCost(int epochs, Footprint footprint) {
    Request rehearsal = new Request.Rehearse(footprint.partSize());
    // The first run of a graph also optimises it.
    engine.send(rehearsal).get();
    double patches =
        epochs
            * ((double) steps() * design.batch()
                + heldOut.size() * (options.frozen() ? 1 : PREDICTION_COST));
    double seconds = patches * engine.send(rehearsal).get()[0] / footprint.partSize();
    training
        .progress()
        .announce(
            "Training on %s patches, in %s epochs of %s steps, should take about %s and %s of memory."
                .formatted(
                    learned.size(), epochs, steps(), duration(seconds), footprint.describe()));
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

  /**
   * Returns the mean loss. An epoch depends on the seed and its number alone, so a resumed run is
   * the same run.
   */
  private double train(int epoch) {
    int[] order = order(epoch);
    RandAugment augment =
        new RandAugment(options.augment(), design.features().metadata(), training.seed());
    float rate =
        (float)
            Math.scalb(
                Objects.requireNonNullElse(options.rate(), RATE), -(epoch / EPOCHS_PER_HALVING));
    IntFunction<Request> step =
        number -> {
          training.progress().update("Training", (epoch + (double) number / steps()) / epochs());
          int first = number * design.batch();
          int[] chosen = Arrays.copyOfRange(order, first, first + design.batch());
          long firstDraw = (long) epoch * order.length + first;
          Request.Tensor patches =
              batch(
                  learned,
                  chosen,
                  (planes, i) ->
                      augment.apply(planes, design.side(), design.side(), firstDraw + i));
          return new Request.Step(
              patches, Arrays.stream(chosen).map(learned::label).toArray(), rate);
        };
    double[] sum = {0};
    stream(steps(), step, loss -> sum[0] += requireFinite(loss[0]));
    return sum[0] / steps();
  }

  private float[] predictHeldOut(int epoch) {
    FloatBuffer probabilities = FloatBuffer.allocate(heldOut.size() * training.classes().size());
    IntFunction<Request> prediction =
        number -> {
          training.progress().update("Training", (epoch + 1.0) / epochs());
          int[] chosen =
              IntStream.range(number * design.batch(), heldOut.size())
                  .limit(design.batch())
                  .toArray();
          return new Request.Predict(batch(heldOut, chosen, (planes, i) -> {}));
        };
    stream(Resize.length(heldOut.size(), design.batch()), prediction, probabilities::put);
    return probabilities.array();
  }

  /** Makes each request while the engine works on earlier ones. */
  private void stream(int count, IntFunction<Request> requests, Consumer<float[]> answers) {
    long ahead =
        Math.max(1, Math.min(MOST_AHEAD, BYTES_AHEAD / design.batch() / design.patchBytes()));
    Deque<Engine.Answer> open = new ArrayDeque<>();
    for (int i = 0; i < count; i++) {
      open.add(engine.send(requests.apply(i)));
      if (open.size() > ahead) {
        answers.accept(open.remove().get());
      }
    }
    open.forEach(answer -> answers.accept(answer.get()));
  }

  private Request.Tensor batch(PatchStore store, int[] chosen, ObjIntConsumer<float[][]> change) {
    Patches patches = Patches.blank(chosen.length, design.side(), design.features().count());
    Workers.forEach(
        chosen.length,
        Progress.Task.NONE,
        () -> {
          IntFunction<float[][]> reader = store.reader();
          return i -> {
            float[][] planes = reader.apply(chosen[i]);
            change.accept(planes, i);
            patches.put(i, planes);
          };
        });
    return Request.Tensor.of(patches);
  }

  /** Shuffled passes through the patches, as many as fill the epoch. */
  private int[] order(int epoch) {
    Random random =
        new Random(new SplittableRandom(((long) training.seed() << 32) + epoch).nextLong());
    List<Integer> pass = new ArrayList<>(IntStream.range(0, learned.size()).boxed().toList());
    int[] order = new int[Math.multiplyExact(steps(), design.batch())];
    for (int i = 0; i < order.length; i++) {
      if (i % pass.size() == 0) {
        Collections.shuffle(pass, random);
      }
      order[i] = pass.get(i % pass.size());
    }
    return order;
  }

  private int epochs() {
    return training.epochs().orElse(EPOCHS);
  }

  private int steps() {
    return Objects.requireNonNullElse(
        options.steps(), Math.max(LEAST_STEPS, Resize.length(learned.size(), design.batch())));
  }

  private static float requireFinite(float loss) {
    if (!Float.isFinite(loss)) {
      throw new WorkFailedException("Training diverged, so no model was saved; lower \"rate\".");
    }
    return loss;
  }
}
