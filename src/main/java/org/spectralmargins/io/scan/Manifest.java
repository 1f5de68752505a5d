package org.spectralmargins.io.scan;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.labels.Extent;

/**
 * A scan's plan, and how far it has come. A field is finished once this says so.
 *
 * @param settings what must be the same for the scan to be resumed
 * @param overlap the share of a field's side that its neighbour sees too
 * @param calibrated whether the scan has references
 */
public record Manifest(
    Map<String, String> settings,
    Camera camera,
    double overlap,
    boolean calibrated,
    double exposureMs,
    List<Field> fields) {
  public static final int MOST_FIELDS = 20_000;

  public Manifest {
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    fields = List.copyOf(fields);
    JsonFormat.require(overlap >= 0 && overlap < 1, "the overlap is not from 0 to 1");
    JsonFormat.require(camera.pixelSizeUm() > 0, "the pixel size is not above 0");
    JsonFormat.require(!fields.isEmpty(), "there are no fields");
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      JsonFormat.require(field.number() == i + 1, "the fields are not numbered in order");
      if (Math.max(field.leftPx(), field.topPx())
          > Limits.SIDE_PX - Math.max(camera.width(), camera.height())) {
        throw new BadInputException(
            "The fields span more than the limit of " + Limits.SIDE_PX + " pixels.");
      }
    }
  }

  /** The whole mosaic. */
  public Extent extent() {
    return new Extent(
        fields.stream().mapToInt(Field::leftPx).max().orElseThrow() + camera.width(),
        fields.stream().mapToInt(Field::topPx).max().orElseThrow() + camera.height(),
        camera.pixelSizeUm());
  }

  public List<Field> fields(Field.Status status) {
    return fields.stream().filter(field -> field.status() == status).toList();
  }

  /** Whether any field is finished. Those that the search for tissue passed over do not count. */
  public boolean isBegun() {
    return fields.stream().anyMatch(Field::wasVisited);
  }

  /** From the mosaic's pixels to the stage's micrometres. */
  public AffineTransform toStage() {
    AffineTransform transform = camera.toStage();
    transform.translate(-origin().getX(), -origin().getY());
    return transform;
  }

  /** The inverse of {@link #toStage}. */
  public AffineTransform toPixels() {
    AffineTransform transform =
        AffineTransform.getTranslateInstance(origin().getX(), origin().getY());
    transform.concatenate(camera.toPixels());
    return transform;
  }

  /** Where the stage's origin lies in the mosaic. */
  private Point2D origin() {
    Field first = fields.get(0);
    Point2D centre = camera.toPixels(first.xUm(), first.yUm());
    return new Point2D.Double(
        first.leftPx() + camera.width() / 2.0 - centre.getX(),
        first.topPx() + camera.height() / 2.0 - centre.getY());
  }

  public Manifest with(Field field) {
    List<Field> changed = new ArrayList<>(fields);
    changed.set(field.number() - 1, field);
    return withFields(changed);
  }

  public Manifest withFields(List<Field> changed) {
    return new Manifest(settings, camera, overlap, calibrated, exposureMs, changed);
  }

  /** With a lower ceiling of its camera, unless that is as low. */
  public Manifest toppingOutAt(int count) {
    return new Manifest(
        settings, camera.toppingOutAt(count), overlap, calibrated, exposureMs, fields);
  }

  public Manifest withExposureMs(double milliseconds) {
    return new Manifest(settings, camera, overlap, calibrated, milliseconds, fields);
  }
}
