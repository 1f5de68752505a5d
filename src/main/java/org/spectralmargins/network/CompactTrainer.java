package org.spectralmargins.network;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.patches.Batch;
import org.spectralmargins.learn.patches.BatchSampler;
import org.spectralmargins.learn.patches.PatchPool;
import org.spectralmargins.learn.patches.PrincipalBands;

/** The training schedule of the compact network. */
record CompactTrainer(
    Engine engine, Training training, PatchPool pool, Blueprint network, PrincipalBands features) {
  private static final int DEFAULT_EPOCHS = 15;
  private static final int STEPS_PER_EPOCH = 100;
  private static final int BATCH = 32;
  private static final int VALIDATION_BATCH = 128;
  private static final double PEAK_RATE = 0.005;
  private static final double WARM_UP = 0.1;

  /**
   * Trains, and returns the last validation.
   *
   * <p>Held-out patients stay out to the end. Held-out blocks join for the last third, after they
   * are scored, because a user with one slide has no labels to spare.
   */
  Validation run() {
    int epochs = training.epochs().orElse(DEFAULT_EPOCHS);
    Set<String> heldOut = training.split().heldOut();
    int validatedEpochs =
        pool.validation().isEmpty() ? 0 : heldOut.isEmpty() ? epochs - epochs / 3 : epochs;
    int[] truth = pool.validation().stream().mapToInt(PatchPool.Sample::label).toArray();
    Random random = new Random(training.seed());
    Validation validation = Validation.NONE;
    for (int epoch = 0; epoch < epochs; epoch++) {
      boolean validates = epoch < validatedEpochs;
      List<PatchPool.Sample> samples =
          validates || !heldOut.isEmpty() ? pool.training() : pool.all();
      double loss =
          trainEpoch(new BatchSampler(samples, features, network.side(), random), epoch, epochs);
      double validationLoss = Double.NaN;
      if (validates) {
        float[] probabilities = predictValidation();
        validation = Validation.of(heldOut, Metrics.of(probabilities, truth, training.positive()));
        validationLoss = Metrics.crossEntropy(probabilities, truth);
      }
      training.onEpoch().accept(new Training.Epoch(epoch + 1, loss, validationLoss));
    }
    return validation;
  }

  /** Each batch is drawn while the engine works on the one before. */
  private double trainEpoch(BatchSampler sampler, int epoch, int epochs) {
    double loss = 0;
    Engine.Answer previous = () -> new float[1];
    for (int step = 0; step < STEPS_PER_EPOCH; step++) {
      double done = (epoch + (step + 0.5) / STEPS_PER_EPOCH) / epochs;
      training.progress().update("Training", done);
      Batch batch = sampler.next(BATCH);
      Engine.Answer next =
          engine.send(
              new Request.Step(Request.Tensor.of(batch.patches()), batch.labels(), rate(done)));
      loss += previous.get()[0];
      previous = next;
    }
    return (loss + previous.get()[0]) / STEPS_PER_EPOCH;
  }

  /** A short rise, then half a cosine down to zero. */
  private static float rate(double done) {
    return (float) (PEAK_RATE * Math.min(1, done / WARM_UP) * (1 + Math.cos(Math.PI * done)) / 2);
  }

  private float[] predictValidation() {
    List<PatchPool.Sample> samples = pool.validation();
    FloatBuffer probabilities = FloatBuffer.allocate(samples.size() * network.classes());
    for (int first = 0; first < samples.size(); first += VALIDATION_BATCH) {
      List<PatchPool.Sample> some =
          samples.subList(first, Math.min(samples.size(), first + VALIDATION_BATCH));
      Patches patches = Batch.of(some, network.side(), network.channels()).patches();
      probabilities.put(engine.send(new Request.Predict(Request.Tensor.of(patches))).get());
    }
    return probabilities.array();
  }
}
