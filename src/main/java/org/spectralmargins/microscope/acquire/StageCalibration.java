package org.spectralmargins.microscope.acquire;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.focus.ImageShift;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.micromanager.Hardware;

/**
 * Measures the pixel size, the rotation and the mirroring by moving the stage and following the
 * picture. It uses nothing of what the camera is said to be, and ends where it began.
 */
public final class StageCalibration {
  private static final double FIRST_STEP_UM = 2;
  private static final double LONGEST_STEP_UM = 2048;

  /** Every place is reached from this far below, so that unknown backlash cancels. */
  private static final double RUN_UP_UM = 25;

  /** In sides of the field: the shift that gives a rough scale, and those that give the result. */
  private static final double ROUGH_SHIFT = 0.1;

  private static final double FINE_SHIFT = 0.28;
  private static final double MOST_SURPRISE = 0.3;
  private static final int LEAST_MOVES = 5;
  private static final double MOST_MISFIT = 0.02;

  private final Rig rig;
  private final Position start;

  /**
   * The result.
   *
   * @param misfit the largest share of a move that the geometry does not explain
   */
  public record Outcome(Hardware.Geometry geometry, int moves, double misfit) {}

  /** A move of the stage, as the stage and the picture tell it. */
  private record Move(Point2D um, Point2D px) {}

  /** The picture cannot be followed, while the devices are in order. */
  private static final class Lost extends WorkFailedException {
    Lost(String message) {
      super(message);
    }
  }

  public StageCalibration(Rig rig) {
    this.rig = rig;
    this.start = rig.drives().position();
  }

  public Outcome run() {
    rig.drives().checkStage(start.xUm(), start.yUm());
    rig.report("Measuring the pixel size", 0);
    if (!look().hasDetail()) {
      throw new WorkFailedException(
          "The picture has too little detail to follow; move onto tissue, focus, and set an"
              + " exposure that does not saturate.");
    }
    try {
      Outcome outcome = measure();
      goHome();
      return outcome;
    } catch (Lost | BadInputException e) {
      goHome();
      throw e;
    }
  }

  private Outcome measure() {
    Position home = goTo(0, 0);
    ImageShift first = look();
    Function<Point2D, Optional<Move>> move =
        by -> {
          Position at = goTo(by.getX(), by.getY());
          Point2D um = new Point2D.Double(at.xUm() - home.xUm(), at.yUm() - home.yUm());
          return first.to(look()).map(px -> new Move(um, px));
        };
    Move alongX = firstClearMove(move);
    Move alongY =
        move.apply(new Point2D.Double(0, alongX.um().getX())).orElseThrow(StageCalibration::lost);
    AffineTransform rough = fit(List.of(alongX, alongY)).toStage();

    List<Move> moves = new ArrayList<>();
    List<Region> ring =
        new Region(-1, -1, 3, 3)
            .tiles(1, 1).stream().filter(p -> p.x() != 0 || p.y() != 0).toList();
    for (Region way : ring) {
      rig.report("Measuring the pixel size", (double) ring.indexOf(way) / ring.size());
      Point2D px =
          new Point2D.Double(
              FINE_SHIFT * way.x() * rig.camera().width(),
              FINE_SHIFT * way.y() * rig.camera().height());
      move.apply(rough.transform(px, null))
          .filter(seen -> seen.px().distance(px) < MOST_SURPRISE * px.distance(0, 0))
          .ifPresent(moves::add);
    }
    if (moves.size() < LEAST_MOVES) {
      throw lost();
    }
    Hardware.Geometry geometry = fit(moves);
    double misfit =
        moves.stream()
            .mapToDouble(
                m ->
                    geometry.toStage().transform(m.px(), null).distance(m.um())
                        / m.um().distance(0, 0))
            .max()
            .orElseThrow();
    if (!(misfit <= MOST_MISFIT)) {
      throw new Lost(
          "The picture strays by %s%% from the stage's moves; check that the slide is held, the pixels are square and both axes have the same scale."
              .formatted(Numbers.format(100 * misfit, 2)));
    }
    return new Outcome(geometry, moves.size(), misfit);
  }

  /** Doubles a step along X until the picture has plainly moved. */
  private Move firstClearMove(Function<Point2D, Optional<Move>> move) {
    double enoughPx = ROUGH_SHIFT * Math.min(rig.camera().width(), rig.camera().height());
    for (double um = FIRST_STEP_UM; um <= LONGEST_STEP_UM; um *= 2) {
      Move seen = move.apply(new Point2D.Double(um, 0)).orElseThrow(StageCalibration::lost);
      if (seen.px().distance(0, 0) >= enoughPx) {
        return seen;
      }
    }
    throw lost();
  }

  /** The least-squares map from pixels to the stage, and then the turn that is nearest to it. */
  private static Hardware.Geometry fit(List<Move> moves) {
    RealMatrix px = matrix(moves, Move::px);
    RealMatrix map = new SingularValueDecomposition(px).getSolver().solve(matrix(moves, Move::um));
    return Hardware.Geometry.nearest(
        new AffineTransform(
            map.getEntry(0, 0), map.getEntry(0, 1), map.getEntry(1, 0), map.getEntry(1, 1), 0, 0));
  }

  private static RealMatrix matrix(List<Move> moves, Function<Move, Point2D> side) {
    return MatrixUtils.createRealMatrix(
        moves.stream()
            .map(side)
            .map(p -> new double[] {p.getX(), p.getY()})
            .toArray(double[][]::new));
  }

  private Position goTo(double byXUm, double byYUm) {
    double xUm = Position.round(start.xUm() + byXUm);
    double yUm = Position.round(start.yUm() + byYUm);
    rig.drives().checkStage(xUm, yUm);
    rig.drives().startStage(xUm - RUN_UP_UM, yUm - RUN_UP_UM);
    rig.drives().startStage(xUm, yUm);
    return rig.drives().position();
  }

  private void goHome() {
    rig.drives().startStage(start.xUm(), start.yUm());
    rig.drives().settle();
  }

  private ImageShift look() {
    return new ImageShift(rig.frame(rig.camera().focusBand()), rig.camera().width());
  }

  private static Lost lost() {
    return new Lost(
        "The picture does not follow the stage; choose a field that is full of tissue, and focus.");
  }
}
