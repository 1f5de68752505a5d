package org.spectralmargins.margin;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;

/**
 * Finds the shortest way between two masks, whose cells are taken as squares. It goes down the rows
 * once, and remembers only where each mask was last seen in each column.
 */
final class NearestCells {
  private final Tracer grid;
  private double shortestPx;
  private @Nullable Line2D way;

  private NearestCells(Tracer grid, double limitPx) {
    this.grid = grid;
    this.shortestPx = Math.nextUp(limitPx);
  }

  /** The way from the first mask to the second, in pixels; none if it is longer than a limit. */
  static Optional<Line2D> between(Mask from, Mask to, Tracer grid, double limitPx) {
    NearestCells search = new NearestCells(grid, limitPx);
    Mask shared = from.and(to);
    if (!shared.isEmpty()) {
      int cell = shared.cells().findFirst().orElseThrow();
      double x = grid.x(shared.bounds().column(cell) + 0.5);
      double y = grid.y(shared.bounds().row(cell) + 0.5);
      search.offer(x, y, x, y);
    } else if (!to.isEmpty()) {
      search.sweep(from.rim(), to.rim());
    }
    return Optional.ofNullable(search.way);
  }

  /** The way from a mask, which must not be empty, to the image's border. */
  static Line2D toBorder(Mask from, Tracer grid) {
    NearestCells search = new NearestCells(grid, Double.MAX_VALUE);
    double width = grid.extent().width();
    double height = grid.extent().height();
    from.forEachRun(
        (row, left, right) -> {
          double x = (grid.x(left) + grid.x(right)) / 2;
          double y = grid.y(row + 0.5);
          search.offer(grid.x(left), y, 0, y);
          search.offer(grid.x(right), y, width, y);
          search.offer(x, grid.y(row), x, 0);
          search.offer(x, grid.y(row + 1), x, height);
        });
    return requireNonNull(search.way);
  }

  private void sweep(Mask from, Mask to) {
    int[] lastFrom = new int[from.width()];
    int[] lastTo = new int[from.width()];
    Arrays.fill(lastFrom, -1);
    Arrays.fill(lastTo, -1);
    for (int y = 0; y < from.height() && shortestPx > 0; y++) {
      Region row = new Region(0, y, from.width(), 1);
      from.forEachRun(row, (at, left, right) -> Arrays.fill(lastFrom, left, right, at));
      to.forEachRun(row, (at, left, right) -> Arrays.fill(lastTo, left, right, at));
      from.forEachRun(row, (at, left, right) -> lookUp(at, left, right, lastTo, false));
      to.forEachRun(row, (at, left, right) -> lookUp(at, left, right, lastFrom, true));
    }
  }

  /** Tries a run against the other mask's last cell in each column that is near enough. */
  private void lookUp(int y, int left, int right, int[] lastRows, boolean backwards) {
    int reach = (int) Math.min(lastRows.length, shortestPx / grid.cellPx() + 2);
    for (int x = Math.max(0, left - reach); x < Math.min(lastRows.length, right + reach); x++) {
      int row = lastRows[x];
      if (row >= 0 && y - row <= reach) {
        int own = Math.max(left, Math.min(right - 1, x));
        double ownX = grid.x(facing(own, x));
        double ownY = grid.y(facing(y, row));
        double otherX = grid.x(facing(x, own));
        double otherY = grid.y(facing(row, y));
        if (backwards) {
          offer(otherX, otherY, ownX, ownY);
        } else {
          offer(ownX, ownY, otherX, otherY);
        }
      }
    }
  }

  /** Along one axis, the side of a cell that faces another, or its middle if they are level. */
  private static double facing(int cell, int other) {
    return cell + 0.5 + Integer.signum(other - cell) / 2.0;
  }

  private void offer(double x1, double y1, double x2, double y2) {
    double length = Point2D.distance(x1, y1, x2, y2);
    if (length < shortestPx) {
      shortestPx = length;
      way = new Line2D.Double(x1, y1, x2, y2);
    }
  }
}
