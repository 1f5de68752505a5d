package org.spectralmargins.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.spectralmargins.learn.Training;

class ScheduleTest {
  private static final Schedule LONG =
      new Schedule(Schedule.Style.HALVES_UNTIL_SETTLED, 100, 10, 1, false);

  private static List<Training.Epoch> history(int epochs, IntToDoubleFunction loss) {
    return IntStream.rangeClosed(1, epochs)
        .mapToObj(epoch -> new Training.Epoch(epoch, 0, loss.applyAsDouble(epoch)))
        .toList();
  }

  @Test
  void aLowLossThatHasSettledEndsTheFirstHalf() {
    var shorter = LONG.after(history(12, epoch -> 0.05));

    assertThat(shorter.epochs()).isEqualTo(24);
    assertThat(shorter.usesHeldOutIn(11)).isFalse();
    assertThat(shorter.usesHeldOutIn(12)).isTrue();
    assertThat(shorter.rateAt(12, 0)).isCloseTo(1, within(0.01f));
    assertThat(shorter.rateAt(23, 9)).isCloseTo(0, within(0.01f));
  }

  @Test
  void aHighOrFallingLossDoesNot() {
    assertThat(LONG.after(history(12, epoch -> 0.3))).isEqualTo(LONG);
    assertThat(LONG.after(history(12, epoch -> 0.6 / epoch))).isEqualTo(LONG);
  }

  @Test
  void nothingIsValidatedOnWhatHasJoined() {
    assertThat(IntStream.range(0, 100).filter(LONG::validatesAfter))
        .contains(49)
        .noneMatch(LONG::usesHeldOutIn);
  }
}
