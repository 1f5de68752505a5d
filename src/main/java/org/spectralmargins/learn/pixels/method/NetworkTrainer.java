package org.spectralmargins.learn.pixels.method;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGeneratorFactory;
import org.apache.commons.math3.util.MathArrays;

/** Trains a {@link SmallNetwork} in place by Adam, on shuffled batches. */
final class NetworkTrainer {
  private static final int BATCH = 200;
  private static final double RATE = 0.001;
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.999f;
  private static final float EPSILON = 1e-8f;
  private static final float L2_PENALTY = 1e-4f;

  /** Keeps the moments of a dead unit from decaying into subnormal numbers, which are slow. */
  private static final float LEAST_GRADIENT = 1e-12f;

  private static final double LEAST_GAIN = 0.001;
  private static final int PATIENCE_EPOCHS = 10;

  private final SmallNetwork network;
  private final PixelSample sample;
  private final Random random;
  private final Backpropagation gradients;
  private final List<Row> rows = new ArrayList<>();
  private final int[] order;
  private final float[][] batch;
  private final int[] labels = new int[BATCH];
  private int steps;

  /** A row of weights, with its gradient and that gradient's running moments. */
  private record Row(
      float[] weights, float[] gradient, float[] mean, float[] square, float penalty) {}

  NetworkTrainer(SmallNetwork network, PixelSample sample, Random random) {
    this.network = network;
    this.sample = sample;
    this.random = random;
    this.gradients = new Backpropagation(network, BATCH);
    this.order = IntStream.range(0, sample.count()).toArray();
    this.batch = Matrices.rows(sample.features(), BATCH);
    for (int l = 0; l < network.layers().size(); l++) {
      Layer layer = network.layers().get(l);
      for (int k = 0; k <= layer.window(); k++) {
        rows.add(
            new Row(
                layer.weights()[k],
                gradients.gradient(l)[k],
                new float[layer.units()],
                new float[layer.units()],
                k < layer.window() ? L2_PENALTY : 0));
      }
    }
  }

  /** {@code stopsEarly} ends it once the loss has hardly fallen for more than ten epochs. */
  SmallNetwork train(PixelMethod.Schedule schedule, boolean stopsEarly) {
    double best = Double.POSITIVE_INFINITY;
    int idle = 0;
    for (int epoch = 0; epoch < schedule.epochs() && idle <= PATIENCE_EPOCHS; epoch++) {
      schedule.progress().update((double) epoch / schedule.epochs());
      double loss = epoch();
      schedule.onEpoch().accept(loss);
      idle = stopsEarly && loss > best - LEAST_GAIN ? idle + 1 : 0;
      best = Math.min(best, loss);
    }
    return network;
  }

  private double epoch() {
    MathArrays.shuffle(order, RandomGeneratorFactory.createRandomGenerator(random));
    double loss = 0;
    for (int first = 0; first < order.length; first += BATCH) {
      int count = Math.min(BATCH, order.length - first);
      gather(first, count);
      loss += gradients.run(batch, labels, count);
      steps++;
      double unbiased = Math.sqrt(1 - Math.pow(BETA2, steps)) / (1 - Math.pow(BETA1, steps));
      for (Row row : rows) {
        update(row, 1f / count, (float) (RATE * unbiased));
      }
    }
    return loss / order.length;
  }

  /** Feature by feature, so that the pixels' cache misses overlap. */
  private void gather(int first, int count) {
    for (int f = 0; f < batch.length; f++) {
      for (int i = 0; i < count; i++) {
        batch[f][i] = sample.values()[order[first + i] * batch.length + f];
      }
    }
    for (int i = 0; i < count; i++) {
      labels[i] = sample.labels()[order[first + i]];
    }
  }

  private static void update(Row row, float perPixel, float rate) {
    float[] weights = row.weights();
    float[] mean = row.mean();
    float[] square = row.square();
    for (int i = 0; i < weights.length; i++) {
      float slope = (row.gradient()[i] + row.penalty() * weights[i]) * perPixel + LEAST_GRADIENT;
      mean[i] += (1 - BETA1) * (slope - mean[i]);
      square[i] += (1 - BETA2) * (slope * slope - square[i]);
      weights[i] -= rate * mean[i] / ((float) Math.sqrt(square[i]) + EPSILON);
    }
  }
}
