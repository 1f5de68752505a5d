package org.spectralmargins.focus;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * Seeded searches on made-up focus curves with 1% noise: Gaussian and Lorentzian peaks with half
 * widths from 1 to 15 um, 2 to 30 times as high as their floor, within 40 um of the start.
 */
public final class FocusTrials {
  public static final int TRIALS = 1000;
  private static final int SIDE = 10;
  private static final double PITCH_UM = 1000;

  private FocusTrials() {}

  /** Shares of the trials, and the mean number of exposures. */
  public record Tally(double found, double silentMisses, double exposures) {
    static Tally of(List<Double> errorsUm, int exposures) {
      double count = errorsUm.size();
      return new Tally(
          errorsUm.stream().filter(e -> Math.abs(e) <= 3).count() / count,
          errorsUm.stream().filter(e -> Math.abs(e) > 3).count() / count,
          exposures / count);
    }
  }

  /** Returns the height that it finds from a start, or NaN if it says that it failed. */
  @FunctionalInterface
  public interface Searcher {
    double find(DoubleUnaryOperator probe, double startUm);
  }

  public static double sweep(DoubleUnaryOperator probe, double startUm) {
    return search(probe).sweep(startUm).orElse(Double.NaN);
  }

  public static double follow(DoubleUnaryOperator probe, double startUm) {
    return search(probe).follow(startUm).orElse(Double.NaN);
  }

  /** Brent's method over 100 um to a tolerance of 1 um, as OughtaFocus is set. */
  public static double brent(DoubleUnaryOperator probe, double startUm) {
    return new BrentOptimizer(1e-9, 1)
        .optimize(
            new UnivariateObjectiveFunction(probe::applyAsDouble),
            GoalType.MAXIMIZE,
            new MaxEval(100),
            new SearchInterval(startUm - 50, startUm + 50))
        .getPoint();
  }

  /** Each trial starts from 0 and knows nothing. */
  public static Tally alone(Searcher searcher) {
    var errors = new ArrayList<Double>();
    var exposures = new AtomicInteger();
    for (int seed = 0; seed < TRIALS; seed++) {
      var random = new SplittableRandom(seed);
      double truth = random.nextDouble(-40, 40);
      errors.add(searcher.find(probe(truth, halfWidth(random), random, exposures), 0) - truth);
    }
    return Tally.of(errors, exposures.get());
  }

  /** Ten tilted, wavy slides of 10 x 10 fields. Each search starts from the fitted surface. */
  public static Tally inScans(Searcher searcher) {
    var errors = new ArrayList<Double>();
    var exposures = new AtomicInteger();
    for (int seed = 0; seed < TRIALS / (SIDE * SIDE); seed++) {
      var random = new SplittableRandom(seed);
      double halfWidthUm = Math.pow(15, seed / 9.0);
      double[] plane = {
        random.nextDouble(-40, 40), random.nextDouble(-4, 4), random.nextDouble(-4, 4)
      };
      var surface = new FocusSurface();
      for (int field = 0; field < SIDE * SIDE; field++) {
        int row = field / SIDE;
        int column = row % 2 == 0 ? field % SIDE : SIDE - 1 - field % SIDE;
        double truth =
            plane[0]
                + plane[1] * column
                + plane[2] * row
                + 2 * Math.sin(column / 1.5) * Math.cos(row / 2.0)
                + 0.5 * random.nextGaussian();
        double found =
            searcher.find(
                probe(truth, halfWidthUm, random, exposures),
                surface.at(column * PITCH_UM, row * PITCH_UM).orElse(0));
        if (!Double.isNaN(found)) {
          surface.add(column * PITCH_UM, row * PITCH_UM, found);
        }
        errors.add(found - truth);
      }
    }
    return Tally.of(errors, exposures.get());
  }

  static double halfWidth(SplittableRandom random) {
    return Math.pow(15, random.nextDouble());
  }

  static DoubleUnaryOperator probe(
      double truthUm, double halfWidthUm, SplittableRandom random, AtomicInteger exposures) {
    boolean gaussian = random.nextBoolean();
    double height = 2 * Math.pow(15, random.nextDouble()) - 1;
    var noise = random.split();
    return z -> {
      exposures.incrementAndGet();
      double squared = Math.pow((z - truthUm) / halfWidthUm, 2);
      return (1 + height * (gaussian ? Math.pow(0.5, squared) : 1 / (1 + squared)))
          * (1 + 0.01 * noise.nextGaussian());
    };
  }

  private static FocusSearch search(DoubleUnaryOperator probe) {
    return new FocusSearch(probe, -1000, 1000, FocusSearch.Settings.DEFAULT, 0.01);
  }
}
