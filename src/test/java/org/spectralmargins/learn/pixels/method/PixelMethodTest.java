package org.spectralmargins.learn.pixels.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.model.Patches;

/** The classifiers against the slow and plain way of working out the same thing. */
class PixelMethodTest {
  private static PixelMethod.Schedule schedule(int depth, int epochs, List<Double> losses) {
    return new PixelMethod.Schedule(depth, epochs, 1, Progress.Task.NONE, losses::add);
  }

  /** With many ties, negative values and zeros of both signs. */
  private static PixelSample sample(Random random, int count, int features, int classes) {
    var values = new float[count * features];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          i % 2 == 0 ? (float) Math.rint(2 * random.nextGaussian()) : random.nextFloat() - 0.5f;
    }
    return new PixelSample(features, values, random.ints(count, 0, classes).toArray());
  }

  @Test
  void everyNodeOfATreeHasTheBestSplitThatThereIs() {
    var random = new Random(1);
    for (int trial = 0; trial < 30; trial++) {
      int classes = 2 + trial % 4;
      var sample = sample(random, 1 + random.nextInt(120), 2 + trial % 3, classes);
      var tree = (Tree) PixelMethod.TREE.fit(sample, classes, schedule(4, 0, List.of()));
      assertBest(tree, 0, 4, sample);
    }
  }

  private static void assertBest(Tree tree, int place, int depthLeft, PixelSample sample) {
    var node = tree.nodes().get(place);
    int classes = tree.classes();
    assertThat(node.counts()).isEqualTo(sample.counts(classes));
    double best = Double.POSITIVE_INFINITY;
    for (int f = 0; f < sample.features(); f++) {
      for (float threshold : sample.column(f)) {
        double impurity = impurity(sample, f, threshold, classes);
        best = Double.isNaN(impurity) ? best : Math.min(best, impurity);
      }
    }
    assertThat(node.isLeaf())
        .isEqualTo(depthLeft == 0 || gini(sample, classes) == 0 || Double.isInfinite(best));
    if (node.isLeaf()) {
      var predicted =
          tree.classify(new Patches(sample.count(), 1, 1, sample.features(), sample.values()));
      for (int i = 0; i < predicted.length; i++) {
        assertThat(predicted[i]).isEqualTo((float) node.counts()[i % classes] / sample.count());
      }
      return;
    }
    assertThat(impurity(sample, node.feature(), node.threshold(), classes))
        .isCloseTo(best, within(1e-9));
    var column = sample.column(node.feature());
    assertBest(tree, node.below(), depthLeft - 1, sample.only(i -> column[i] <= node.threshold()));
    assertBest(
        tree, node.below() + 1, depthLeft - 1, sample.only(i -> column[i] > node.threshold()));
  }

  private static double impurity(PixelSample sample, int feature, float threshold, int classes) {
    var column = sample.column(feature);
    var lower = sample.only(i -> column[i] <= threshold);
    var upper = sample.only(i -> column[i] > threshold);
    return lower.count() * gini(lower, classes) + upper.count() * gini(upper, classes);
  }

  private static double gini(PixelSample sample, int classes) {
    return 1
        - Arrays.stream(sample.counts(classes))
            .mapToDouble(n -> Math.pow((double) n / sample.count(), 2))
            .sum();
  }

  @ParameterizedTest
  @CsvSource({"MLP, 5, 3", "MLP, 16, 2", "CNN1D, 4, 2", "CNN1D, 7, 3", "CNN1D, 1, 2"})
  void aNetworkAndItsGradientFollowTheDefinition(PixelMethod method, int features, int classes) {
    var random = new Random(features);
    var sample = sample(random, 9, features, classes);
    var network = (SmallNetwork) method.fit(sample, classes, schedule(0, 3, new ArrayList<>()));
    var gradients = new Backpropagation(network, sample.count());
    var columns = IntStream.range(0, features).mapToObj(sample::column).toArray(float[][]::new);

    assertThat(gradients.run(columns, sample.labels(), sample.count()))
        .isCloseTo(loss(network, sample, method), within(1e-3));
    for (int trial = 0; trial < 60; trial++) {
      int layer = trial % network.layers().size();
      var weights = network.layers().get(layer).weights();
      int row = trial < 4 ? weights.length - 1 : random.nextInt(weights.length);
      int unit = random.nextInt(weights[row].length);
      float before = weights[row][unit];
      double loss = loss(network, sample, method);
      weights[row][unit] += 1e-6f;
      double slope = (loss(network, sample, method) - loss) / (weights[row][unit] - before);
      weights[row][unit] = before;
      assertThat((double) gradients.gradient(layer)[row][unit]).isCloseTo(slope, within(1e-3));
    }
  }

  /**
   * In doubles, pixel by pixel. "Same" padding puts one zero before a filter of 4, and two after.
   */
  private static double loss(SmallNetwork network, PixelSample sample, PixelMethod method) {
    double loss = 0;
    for (int i = 0; i < sample.count(); i++) {
      var x = new double[sample.features()];
      for (int f = 0; f < x.length; f++) {
        x[f] = (sample.column(f)[i] - network.means()[f]) / network.deviations()[f];
      }
      for (int l = 0; l < network.layers().size(); l++) {
        var w = network.layers().get(l).weights();
        boolean convolves = method == PixelMethod.CNN1D && l == 0;
        var y = new double[w[0].length * (convolves ? x.length : 1)];
        for (int o = 0; o < y.length; o++) {
          int unit = o % w[0].length;
          y[o] = w[w.length - 1][unit];
          for (int k = 0; k < w.length - 1; k++) {
            int at = convolves ? o / w[0].length - 1 + k : k;
            y[o] += at >= 0 && at < x.length ? w[k][unit] * x[at] : 0;
          }
        }
        x =
            l < network.layers().size() - 1
                ? Arrays.stream(y).map(v -> Math.max(0, v)).toArray()
                : y;
      }
      loss += Math.log(Arrays.stream(x).map(Math::exp).sum()) - x[sample.labels()[i]];
    }
    return loss;
  }

  @Test
  void onlyTheMlpStopsOnceThereIsNothingLeftToLearn() {
    var labels = IntStream.range(0, 4000).map(i -> i % 2).toArray();
    var values = new float[labels.length];
    IntStream.range(0, labels.length).forEach(i -> values[i] = labels[i]);
    var sample = new PixelSample(1, values, labels);
    var mlp = new ArrayList<Double>();
    var cnn = new ArrayList<Double>();
    PixelMethod.MLP.fit(sample, 2, schedule(0, 100, mlp));
    PixelMethod.CNN1D.fit(sample, 2, schedule(0, 100, cnn));

    assertThat(cnn).hasSize(100);
    int last = mlp.size() - 1;
    assertThat(mlp.get(last - 12) - mlp.get(last - 11)).isGreaterThan(0.001);
    assertThat(mlp.get(last - 11) - mlp.get(last - 10)).isLessThan(0.001);
  }
}
