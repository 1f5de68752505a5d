package org.spectralmargins.microscope.simulator;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.phantom.slide.SimulatedCamera;
import org.spectralmargins.phantom.slide.SimulatedSlide;

/** A simulated thyroid section, centred on the stage's origin, under a spectral camera. */
public final class SlideSpecimen implements Specimen {
  public static final double PIXEL_SIZE_UM = 1.6;
  public static final int BANDS = 16;
  public static final double SIDE_UM = 1024;

  private final Simulation settings;
  private final SimulatedSlide slide;
  private final SimulatedCamera sensor;
  private final Camera camera;
  private Point2D centre = new Point2D.Double(Double.NaN, 0);
  private float[][] view = new float[0][];

  public SlideSpecimen(Simulation settings, long seed) {
    this.settings = settings;
    this.slide = new SimulatedSlide(seed, SIDE_UM, SIDE_UM);
    this.sensor = new SimulatedCamera(seed);
    List<Double> nm = IntStream.range(0, BANDS).mapToObj(band -> 460.0 + 16 * band).toList();
    int side = settings.fieldPx();
    this.camera =
        new Camera(
            side,
            side,
            12,
            BANDS,
            nm,
            PIXEL_SIZE_UM,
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
    toMosaic.translate(settings.slideShiftUm() - SIDE_UM / 2, -SIDE_UM / 2);
    List<Outline> outlines =
        slide.truth(1).stream().map(outline -> outline.transformed(toMosaic)).toList();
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

  /** Paints an upright square that holds the field, and picks the camera's pixels from it. */
  private float[][] view(Position at) {
    Point2D wanted = new Point2D.Double(at.xUm() - settings.slideShiftUm(), at.yUm());
    if (wanted.equals(centre)) {
      return view;
    }
    int field = camera.width();
    Point2D corner = camera.toStage(field / 2.0, field / 2.0);
    double reachPx = Math.max(Math.abs(corner.getX()), Math.abs(corner.getY())) / PIXEL_SIZE_UM;
    int side = field + 2 * (int) Math.ceil(reachPx - field / 2.0);
    double toCorner = (SIDE_UM - side * PIXEL_SIZE_UM) / 2;
    float[][] upright =
        slide
            .transmittance(
                wanted.getX() + toCorner,
                wanted.getY() + toCorner,
                side,
                side,
                PIXEL_SIZE_UM,
                camera.metadata("").wavelengthsNm())
            .load(Progress.Task.NONE);
    view = new float[BANDS][field * field];
    for (int y = 0; y < field; y++) {
      for (int x = 0; x < field; x++) {
        Point2D um = camera.toStage(x + 0.5 - field / 2.0, y + 0.5 - field / 2.0);
        int column = (int) (um.getX() / PIXEL_SIZE_UM + side / 2.0);
        int row = (int) (um.getY() / PIXEL_SIZE_UM + side / 2.0);
        for (int band = 0; band < BANDS; band++) {
          view[band][y * field + x] = upright[band][row * side + column];
        }
      }
    }
    centre = wanted;
    return view;
  }
}
