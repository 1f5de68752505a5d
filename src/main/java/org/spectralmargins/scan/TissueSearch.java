package org.spectralmargins.scan;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.Travel;

/**
 * A quick pass over a scan's area: one band, no focusing, and gaps between the looks in which no
 * piece of the wanted width can hide. Fields far from all that it sees become blank.
 */
record TissueSearch(Rig rig, Glass glass, Manifest plan, double smallestPieceUm) {
  /** So much of a piece must reach into a look for it to darken a whole cell. */
  private static final double OVERLAP_CELLS = 1.5;

  Manifest run() {
    Camera camera = plan.camera();
    STRtree fields = new STRtree();
    plan.fields().forEach(field -> fields.insert(envelope(field.bounds(camera), 0, 0), field));
    // A round piece hides best where two gaps cross.
    double gapPx =
        Math.max(
            0,
            smallestPieceUm / Math.sqrt(2) / camera.pixelSizeUm() - OVERLAP_CELLS * Glass.CELL_PX);
    List<Region> looks =
        looks(gapPx).stream()
            .filter(look -> !fields.query(envelope(look, gapPx, gapPx)).isEmpty())
            .toList();
    Set<Object> near = new HashSet<>();
    for (int i = 0; i < looks.size(); i++) {
      rig.report("Looking for tissue", (double) i / looks.size());
      tissueIn(looks.get(i))
          .ifPresent(
              seen -> {
                List<?> around =
                    fields.query(
                        envelope(
                            seen,
                            Math.max(gapPx, camera.width() / 2.0),
                            Math.max(gapPx, camera.height() / 2.0)));
                near.addAll(around);
              });
    }
    return plan.withFields(
        plan.fields().stream()
            .map(
                field ->
                    near.contains(field)
                        ? field
                        : field.visited(Field.Status.BLANK, field.zUm(), 0))
            .toList());
  }

  /** Frames on the mosaic in snake order, evenly spread from one edge to the other. */
  private List<Region> looks(double gapPx) {
    Camera camera = plan.camera();
    Extent extent = plan.extent();
    Region lit = glass.lit();
    int[] lefts = spread(extent.width() - camera.width(), lit.width() + gapPx);
    int[] tops = spread(extent.height() - camera.height(), lit.height() + gapPx);
    List<Region> looks = new ArrayList<>();
    for (int row = 0; row < tops.length; row++) {
      for (int i = 0; i < lefts.length; i++) {
        int left = lefts[row % 2 == 0 ? i : lefts.length - 1 - i];
        looks.add(new Region(left, tops[row], camera.width(), camera.height()));
      }
    }
    return looks;
  }

  /** The window of the mosaic in which a look shows tissue. */
  private Optional<Region> tissueIn(Region look) {
    Point2D centre =
        plan.toStage()
            .transform(
                new Point2D.Double(look.x() + look.width() / 2.0, look.y() + look.height() / 2.0),
                null);
    Travel travel = rig.drives().travel();
    double xUm = requireNonNull(travel.x()).clamp(Position.round(centre.getX()));
    double yUm = requireNonNull(travel.y()).clamp(Position.round(centre.getY()));
    rig.drives().startStage(xUm, yUm);
    Point2D cutShort = plan.camera().toPixels(xUm - centre.getX(), yUm - centre.getY());
    return glass
        .tissueIn(rig.frame(rig.camera().focusBand()))
        .map(
            seen ->
                new Region(
                    look.x() + seen.x() + (int) cutShort.getX(),
                    look.y() + seen.y() + (int) cutShort.getY(),
                    seen.width(),
                    seen.height()));
  }

  private static int[] spread(int span, double mostPitch) {
    int steps = (int) Math.ceil(span / mostPitch);
    return IntStream.rangeClosed(0, steps)
        .map(i -> (int) ((long) span * i / Math.max(1, steps)))
        .toArray();
  }

  private static Envelope envelope(Region region, double across, double down) {
    return new Envelope(
        region.x() - across, region.right() + across, region.y() - down, region.bottom() + down);
  }
}
