package org.spectralmargins.focus;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Predicts the height of focus from the places where it was found. */
public final class FocusSurface {
  private static final int NEIGHBOURS = 12;

  /** Keeps the plane level in a direction in which the known points do not spread. */
  private static final double LEVELLING = 0.02;

  private final List<Point> points = new ArrayList<>();

  private record Point(double x, double y, double z) {}

  public void add(double xUm, double yUm, double zUm) {
    points.add(new Point(xUm, yUm, zUm));
  }

  /** Fits a plane in which near points count most, so it follows both tilt and waves. */
  public OptionalDouble at(double xUm, double yUm) {
    ToDoubleFunction<Point> distance =
        p -> Math.sqrt(1 + (p.x() - xUm) * (p.x() - xUm) + (p.y() - yUm) * (p.y() - yUm));
    List<Point> near =
        points.stream().sorted(Comparator.comparingDouble(distance)).limit(NEIGHBOURS).toList();
    if (near.isEmpty()) {
      return OptionalDouble.empty();
    }
    double unit = distance.applyAsDouble(near.get(0));
    double[][] rows = new double[near.size() + 2][];
    double[] heights = new double[rows.length];
    for (int i = 0; i < near.size(); i++) {
      Point point = near.get(i);
      double closeness = unit / distance.applyAsDouble(point);
      double weight = closeness * closeness;
      rows[i] =
          new double[] {
            weight, weight * (point.x() - xUm) / unit, weight * (point.y() - yUm) / unit
          };
      heights[i] = weight * point.z();
    }
    rows[near.size()] = new double[] {0, LEVELLING, 0};
    rows[near.size() + 1] = new double[] {0, 0, LEVELLING};
    return OptionalDouble.of(LeastSquares.solve(rows, heights)[0]);
  }
}
