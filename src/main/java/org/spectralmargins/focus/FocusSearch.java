package org.spectralmargins.focus;

import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import org.spectralmargins.image.BadInputException;

/** Looks for focus between two heights. It goes upwards where it can, which spares backlash. */
public final class FocusSearch {
  private static final int MOST_CLIMBING_STEPS = 10;

  private final DoubleUnaryOperator probe;
  private final double lowestUm;
  private final double highestUm;
  private final Settings settings;
  private final double noise;
  private final TreeMap<Double, Double> scores = new TreeMap<>();

  /**
   * How to search.
   *
   * @param rangeUm the whole span, half of it to each side of the start
   * @param stepUm about the objective's depth of field
   */
  public record Settings(double rangeUm, double stepUm) {
    public static final Settings DEFAULT = new Settings(100, 4);
    private static final int MOST_STEPS = 1000;

    public Settings {
      if (!(rangeUm >= 2 * stepUm && rangeUm <= MOST_STEPS * stepUm)) {
        throw new BadInputException("The focus range must be from 2 to " + MOST_STEPS + " steps.");
      }
    }

    /** Where {@link #follow} looks first. */
    public double firstLookUm(double expectedUm) {
      return expectedUm - stepUm;
    }
  }

  /** The probe takes an exposure at a height within the limits, and returns its sharpness. */
  public FocusSearch(
      DoubleUnaryOperator probe,
      double lowestUm,
      double highestUm,
      Settings settings,
      double noise) {
    this.probe = probe;
    this.lowestUm = lowestUm;
    this.highestUm = highestUm;
    this.settings = settings;
    this.noise = noise;
  }

  /** Sweeps the whole range, and narrows in on the highest peak. */
  public OptionalDouble sweep(double centreUm) {
    return sweep(centreUm, settings.rangeUm());
  }

  /**
   * Brackets a height that is expected to be right, and climbs from there. Only if that fails does
   * it sweep the range, and then twice the range.
   */
  public OptionalDouble follow(double expectedUm) {
    double step = settings.stepUm();
    look(settings.firstLookUm(expectedUm));
    look(expectedUm);
    look(expectedUm + step);
    for (int i = 0; i < MOST_CLIMBING_STEPS && curve().peak().isEmpty(); i++) {
      FocusCurve curve = curve();
      boolean up = 2 * curve.best() >= scores.size() - 1;
      double next = up ? scores.lastKey() + step : scores.firstKey() - step;
      if (Math.abs(next - expectedUm) <= settings.rangeUm() / 2) {
        look(next);
      }
    }
    OptionalDouble peak = curve().peak();
    for (int widening = 1; widening <= 2 && peak.isEmpty(); widening++) {
      peak = sweep(expectedUm, widening * settings.rangeUm());
    }
    return peak;
  }

  /** Every exposure so far. */
  public FocusCurve curve() {
    return new FocusCurve(
        scores.keySet().stream().mapToDouble(z -> z).toArray(),
        scores.values().stream().mapToDouble(score -> score).toArray(),
        noise);
  }

  private OptionalDouble sweep(double centreUm, double rangeUm) {
    double from = Math.max(lowestUm, centreUm - rangeUm / 2);
    double to = Math.min(highestUm, centreUm + rangeUm / 2);
    int steps = Math.max(2, (int) Math.ceil((to - from) / settings.stepUm()));
    ladder(from, to, steps);
    if (curve().isFlat()) {
      // A very narrow peak may hide between two rungs.
      ladder(from, to, 2 * steps);
    }
    for (int part = 2; part <= 4 && curve().peak().isPresent(); part *= 2) {
      double best = curve().heights()[curve().best()];
      look(Math.max(from, best - settings.stepUm() / part));
      look(Math.min(to, best + settings.stepUm() / part));
    }
    return curve().peak();
  }

  private void ladder(double from, double to, int steps) {
    for (int i = 0; i <= steps; i++) {
      look(from + (to - from) * i / steps);
    }
  }

  /** Takes an exposure, unless there is one from nearly that height. */
  private void look(double wantedUm) {
    double z = Math.max(lowestUm, Math.min(highestUm, wantedUm));
    double near = settings.stepUm() / 5;
    if (scores.subMap(z - near, z + near).isEmpty()) {
      scores.put(z, probe.applyAsDouble(z));
    }
  }
}
