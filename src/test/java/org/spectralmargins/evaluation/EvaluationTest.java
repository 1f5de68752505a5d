package org.spectralmargins.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.Predictions;
import org.spectralmargins.testing.Cubes;

class EvaluationTest {
  private static SlideResult result(String patient, Predictions predictions) {
    var labels = new OutlineLabels("none", List.of(), Optional.empty());
    var slide =
        new Slide(Cubes.of(1, 1, 1, (x, y, band) -> 0), labels, patient, "", Slide.Role.ANY);
    return new SlideResult(slide, predictions, 0, Optional.empty());
  }

  private static Evaluation evaluation(List<Fold> folds) {
    return new Evaluation("model", Split.PATIENT, List.of("a", "b"), folds, false, List.of());
  }

  /** The expected values are scikit-learn's for the same 400 samples. */
  @Test
  void scoresMatchScikitLearnHoweverTheSamplesAreSharedAmongSlides() {
    var slides = new ArrayList<SlideResult>();
    for (int first = 0; first < 400; first += 25) {
      var truth = new int[25];
      var predicted = new int[25];
      var scores = new float[25];
      for (int i = 0; i < 25; i++) {
        truth[i] = (first + i) * 7 % 10 < 3 ? 1 : 0;
        scores[i] = (float) Math.min(1, (first + i) * 13 % 17 / 20.0 + 0.25 * truth[i]);
        predicted[i] = scores[i] >= 0.5 ? 1 : 0;
      }
      slides.add(result("p" + first, new Predictions(truth, predicted, scores, 1)));
    }
    var evaluation = evaluation(List.of(new Fold("test", slides, 0)));

    var expected = new double[] {0.63, 0.53459119, 0.70833333, 0.59642857, 0.76019345};
    assertThat(evaluation.means()).containsExactly(expected, within(1e-7));
    assertThat(evaluation.pooled().metrics().scores()).containsExactly(expected, within(1e-7));
  }

  /**
   * Half of 20 patients are all right and half all wrong, so a resample's accuracy is binomial,
   * with 6 and 14 in 20 as its 2.5% and 97.5% points. The number of pixels must not narrow that.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void intervalsFollowThePatientsAndNotThePixels(boolean foldEach) {
    var slides = new ArrayList<SlideResult>();
    for (int patient = 0; patient < 20; patient++) {
      var predicted = new int[1000];
      Arrays.fill(predicted, patient % 2);
      slides.add(
          result("p" + patient, new Predictions(new int[1000], predicted, new float[1000], 1)));
    }
    var evaluation =
        evaluation(
            foldEach
                ? slides.stream().map(slide -> new Fold("one", List.of(slide), 0)).toList()
                : List.of(new Fold("all", slides, 0)));

    assertThat(evaluation.intervals().get(0).low()).isCloseTo(0.3, within(0.051));
    assertThat(evaluation.intervals().get(0).high()).isCloseTo(0.7, within(0.051));
    assertThat(evaluation.intervals().get(Metrics.NAMES.indexOf("roc_area")).low()).isNaN();
  }
}
