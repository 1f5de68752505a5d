package org.spectralmargins.microscope.simulator;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.phantom.slide.SimulatedCamera;

/** A simulated thyroid section, centred on the stage's origin, under a spectral camera. */
public final class SlideSpecimen implements Specimen {
  public static final double PIXEL_SIZE_UM = 1.6;
  public static final int BANDS = 16;
  public static final double SIDE_UM = 1024;

  private final Simulation settings;
  private final List<Piece> pieces;
  private final SimulatedCamera sensor;
  private final Camera camera;
  private Point2D centre = new Point2D.Double(Double.NaN, 0);
  private float[][] view = new float[0][];

  public SlideSpecimen(Simulation settings, long seed) {
    this.settings = settings;
    this.pieces = Piece.scatter(seed, SIDE_UM, Objects.requireNonNullElse(settings.fragments(), 0));
    this.sensor = new SimulatedCamera(seed);
    List<Double> nm = IntStream.range(0, BANDS).mapToObj(band -> 460.0 + 16 * band).toList();
    int side = settings.fieldPx();
    this.camera =
        new Camera(
            side,
            Objects.requireNonNullElse(settings.fieldHeightPx(), side),
            12,
            BANDS,
            nm,
            Objects.requireNonNullElse(settings.pixelSizeUm(), PIXEL_SIZE_UM),
            settings.rotationDeg(),
            settings.mirrored(),
            true);
  }

  @Override
  public Camera camera() {
    return camera;
  }

  @Override
  public boolean isPolarimetric() {
    return false;
  }

  /** The true outlines of the tumour and the normal tissue, on the mosaic of a scan. */
  public OutlineLabels truth(Manifest scan) {
    AffineTransform toMosaic = scan.toPixels();
    toMosaic.translate(settings.slideShiftUm(), 0);
    Map<String, Outline> byClass = new LinkedHashMap<>();
    pieces.stream()
        .flatMap(Piece::truth)
        .forEach(one -> byClass.merge(one.name(), one, SlideSpecimen::joined));
    List<Outline> outlines =
        byClass.values().stream().map(outline -> outline.transformed(toMosaic)).toList();
    return new OutlineLabels("the simulator's truth", outlines, Optional.of(scan.extent()));
  }

  @Override
  public float[] counts(Shot shot) {
    Position at = shot.at();
    int band = shot.state(Microscope.Part.BANDS);
    float[] light = defocus(view(at)[band], at.zUm() - settings.focusUmAt(at.xUm(), at.yUm()));
    for (int i = 0; i < light.length; i++) {
      light[i] *= (float) shot.light();
    }
    // The sensor's noise follows the name.
    String name = List.of(at.xUm(), at.yUm(), at.zUm(), band, shot.take()).toString();
    Cube scene =
        Cube.of(camera.width(), camera.height(), camera.withOnly(band).metadata(name), light);
    return sensor.expose(scene).read(scene.bounds())[0];
  }

  private static Outline joined(Outline first, Outline second) {
    Path2D both = new Path2D.Double(first.shape());
    both.append(second.shape(), false);
    return new Outline(first.name(), both, first.color());
  }

  /** Paints an upright square that holds the field, and takes the camera's pixels from it. */
  private float[][] view(Position at) {
    Point2D wanted = new Point2D.Double(at.xUm() - settings.slideShiftUm(), at.yUm());
    if (wanted.equals(centre)) {
      return view;
    }
    int width = camera.width();
    int height = camera.height();
    double pixelUm = camera.pixelSizeUm();
    AffineTransform toStage = camera.toStage();
    Rectangle2D reach = toStage.createTransformedShape(new Rectangle(width, height)).getBounds2D();
    double reachPx = Math.max(reach.getWidth(), reach.getHeight()) / pixelUm;
    int side = width + 2 * (int) Math.ceil((reachPx - width) / 2 - 1e-9);
    double sideUm = side * pixelUm;
    Rectangle2D square =
        new Rectangle2D.Double(
            wanted.getX() - sideUm / 2, wanted.getY() - sideUm / 2, sideUm, sideUm);
    view = new float[BANDS][width * height];
    Arrays.stream(view).forEach(band -> Arrays.fill(band, 1));
    for (Piece piece : pieces) {
      if (piece.bounds().intersects(square)) {
        shade(piece.transmittance(square, side, camera).load(Progress.Task.NONE), side);
      }
    }
    centre = wanted;
    return view;
  }

  /** Interpolates, since the nearest pixel would hide a small turn of the camera. */
  private void shade(float[][] upright, int side) {
    AffineTransform toSquare =
        AffineTransform.getTranslateInstance((side - 1) / 2.0, (side - 1) / 2.0);
    toSquare.concatenate(Camera.toStage(1, camera.rotationDeg(), camera.mirrored()));
    toSquare.translate((1 - camera.width()) / 2.0, (1 - camera.height()) / 2.0);
    Region frame = camera.bounds();
    for (int i = 0; i < frame.area(); i++) {
      Point2D at = toSquare.transform(new Point2D.Double(frame.column(i), frame.row(i)), null);
      int column = Math.max(0, Math.min(side - 2, (int) at.getX()));
      int row = Math.max(0, Math.min(side - 2, (int) at.getY()));
      float right = (float) (at.getX() - column);
      float down = (float) (at.getY() - row);
      int corner = row * side + column;
      for (int band = 0; band < BANDS; band++) {
        float[] plane = upright[band];
        view[band][i] *=
            (1 - down) * ((1 - right) * plane[corner] + right * plane[corner + 1])
                + down * ((1 - right) * plane[corner + side] + right * plane[corner + side + 1]);
      }
    }
  }
}
