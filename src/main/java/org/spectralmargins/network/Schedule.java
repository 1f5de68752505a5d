package org.spectralmargins.network;

import java.util.List;
import org.spectralmargins.learn.Training;

/**
 * How long and how fast a network learns.
 *
 * @param steps in an epoch
 * @param rate the highest rate of learning
 * @param staysOut whether what is held out never joins the training
 */
public record Schedule(Style style, int epochs, int steps, double rate, boolean staysOut) {
  private static final int EPOCHS_PER_HALVING = 5;
  private static final int MOST_WARM_UP_STEPS = 100;
  private static final int VALIDATIONS = 8;

  /** Under this held-out loss there is little left to learn. */
  private static final double LOW_LOSS = 0.1;

  private static final double LEAST_GAIN = 0.01;
  private static final int LEAST_EPOCHS_TO_SETTLE = 8;

  /** The course of a run. */
  public enum Style {
    /** The rate is halved every five epochs, and the epoch with the best validation is kept. */
    PUBLISHED,

    /**
     * The rate holds for the first half, which is validated. In the second it falls to zero, and
     * what was held out joins.
     */
    HALVES,

    /** The same, but the first half ends early once the held-out loss is low and has settled. */
    HALVES_UNTIL_SETTLED
  }

  /** The epochs before what is held out may join. */
  int firstHalf() {
    return style == Style.PUBLISHED ? epochs : (epochs + 1) / 2;
  }

  boolean keepsBest() {
    return style == Style.PUBLISHED;
  }

  /** Epochs and steps count from 0. */
  float rateAt(int epoch, int step) {
    if (style == Style.PUBLISHED) {
      return (float) Math.scalb(rate, -(epoch / EPOCHS_PER_HALVING));
    }
    double all = (double) epochs * steps;
    double done = (double) epoch * steps + step + 0.5;
    double rise = done / Math.min(MOST_WARM_UP_STEPS, all / 10);
    return (float) (rate * Math.min(rise, Math.min(1, 2 * (1 - done / all))));
  }

  boolean usesHeldOutIn(int epoch) {
    return !staysOut && epoch >= firstHalf();
  }

  boolean validatesAfter(int epoch) {
    int last = (staysOut ? epochs : firstHalf()) - 1;
    int interval = style == Style.PUBLISHED ? 1 : Math.max(1, firstHalf() / VALIDATIONS);
    return epoch == last || (epoch < last && (epoch + 1) % interval == 0);
  }

  /** What is left of this schedule after some epochs: itself, or a shorter one. */
  Schedule after(List<Training.Epoch> history) {
    int done = history.size();
    if (style != Style.HALVES_UNTIL_SETTLED
        || done < LEAST_EPOCHS_TO_SETTLE
        || done >= firstHalf()) {
      return this;
    }
    double loss = history.get(done - 1).validationLoss();
    double atHalfTheTime =
        history.stream()
            .limit(done / 2)
            .mapToDouble(Training.Epoch::validationLoss)
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    return loss < LOW_LOSS && atHalfTheTime - loss < LEAST_GAIN
        ? new Schedule(Style.HALVES, 2 * done, steps, rate, staysOut)
        : this;
  }
}
