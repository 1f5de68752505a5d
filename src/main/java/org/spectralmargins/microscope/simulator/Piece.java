package org.spectralmargins.microscope.simulator;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.phantom.slide.SimulatedSlide;

/** A piece of tissue on the simulator's slide, in the square of the stage that holds it. */
record Piece(SimulatedSlide section, Rectangle2D bounds) {
  /** The tissue in the smallest is just over 100 um wide. */
  private static final double LEAST_SIDE_UM = 125;

  private static final double MOST_SIDE_UM = 500;
  private static final Rectangle2D SCATTERED_OVER =
      new Rectangle2D.Double(-2000, -1500, 4000, 3000);

  /** The section at the origin, and then fragments that touch neither it nor each other. */
  static List<Piece> scatter(long seed, double sideUm, int fragments) {
    List<Piece> pieces = new ArrayList<>(List.of(at(seed, -sideUm / 2, -sideUm / 2, sideUm)));
    SplittableRandom random = new SplittableRandom(seed);
    while (pieces.size() <= fragments) {
      // Small ones are the hard ones to find, so most are small.
      double side =
          LEAST_SIDE_UM + (MOST_SIDE_UM - LEAST_SIDE_UM) * StrictMath.pow(random.nextDouble(), 3);
      Piece next =
          at(
              random.nextLong(),
              random.nextDouble(SCATTERED_OVER.getMinX(), SCATTERED_OVER.getMaxX() - side),
              random.nextDouble(SCATTERED_OVER.getMinY(), SCATTERED_OVER.getMaxY() - side),
              side);
      if (pieces.stream().noneMatch(piece -> piece.bounds.intersects(next.bounds))) {
        pieces.add(next);
      }
    }
    return List.copyOf(pieces);
  }

  /** The outlines of its tumour and its normal tissue, in the stage's micrometres. */
  Stream<Outline> truth() {
    AffineTransform toStage = AffineTransform.getTranslateInstance(bounds.getX(), bounds.getY());
    return section.truth(1).stream().map(outline -> outline.transformed(toStage));
  }

  /** An upright square of the stage, with the camera's pixel size and bands. */
  Cube transmittance(Rectangle2D square, int sidePx, Camera camera) {
    return section.transmittance(
        square.getX() - bounds.getX(),
        square.getY() - bounds.getY(),
        sidePx,
        sidePx,
        camera.pixelSizeUm(),
        camera.metadata("").wavelengthsNm());
  }

  private static Piece at(long seed, double leftUm, double topUm, double sideUm) {
    return new Piece(
        new SimulatedSlide(seed, sideUm, sideUm),
        new Rectangle2D.Double(leftUm, topUm, sideUm, sideUm));
  }
}
