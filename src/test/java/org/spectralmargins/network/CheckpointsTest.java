package org.spectralmargins.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Validation;

class CheckpointsTest {
  @Test
  void theEpochWithTheBestF1IsKeptAndTheLowerLossBreaksATie() {
    double[] f1 = {0.5, 0.9, 0.7, 0.9, 0.9};
    double[] loss = {0.1, 0.4, 0.1, 0.3, 0.5};
    var state = Checkpoints.State.START;
    var best = new ArrayList<Integer>();
    for (int i = 0; i < f1.length; i++) {
      var validation = new Validation(Validation.BY_PATIENT, List.of("A"), i, Map.of("f1", f1[i]));
      state = state.after(new Training.Epoch(i + 1, 0, loss[i]), validation);
      best.add(state.best());
    }

    assertThat(best).containsExactly(1, 2, 2, 4, 4);
    assertThat(state.validation().samples()).isEqualTo(3);
  }

  @Test
  void withoutValidationTheLastEpochIsKept() {
    var first =
        Checkpoints.State.START.after(new Training.Epoch(1, 0.1, Double.NaN), Validation.NONE);

    assertThat(first.after(new Training.Epoch(2, 0.2, Double.NaN), Validation.NONE).best())
        .isEqualTo(2);
  }
}
