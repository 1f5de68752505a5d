package org.spectralmargins.scan;

import java.util.Optional;
import java.util.function.Consumer;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.Mosaic;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.report.Figure;

/**
 * A finished scan.
 *
 * @param detection the margin, if there was a model
 */
public record ScannedSlide(ScanSummary summary, Cube mosaic, Optional<Detection> detection) {
  /**
   * Scans, and shows the picture and a first margin as they grow. The final margin comes from the
   * finished folder by the very call that Detect Margins makes.
   *
   * @param screen none where nobody is watching
   */
  public static ScannedSlide scan(
      Connection connection,
      ScanSettings settings,
      ScanFolder folder,
      Optional<Model> model,
      double threshold,
      Optional<Consumer<Figure>> screen,
      Progress progress) {
    Manifest manifest;
    Scan scan;
    try (Rig rig = connection.rig(progress)) {
      scan = new Scan(rig, settings, folder);
      Manifest plan = scan.plan();
      Cube glass = blankMosaic(plan, folder);
      model.ifPresent(m -> m.predictor().see(glass));
      if (screen.isEmpty()) {
        manifest = scan.run(next -> {});
      } else {
        try (ScanPreview view =
            new ScanPreview(folder, plan, new Sketch(glass, model, threshold), screen.get())) {
          manifest = scan.run(view::update);

          view.finish(progress);
        }
      }
    }
    Cube mosaic = folder.open();
    return new ScannedSlide(
        new ScanSummary(folder, manifest, scan.newFields()),
        mosaic,
        model.map(m -> Detection.of(mosaic, m, threshold, true, progress)));
  }

  public Manifest manifest() {
    return summary.manifest();
  }

  /** Stands in for the scan, so that a model which does not fit is refused before it starts. */
  private static Cube blankMosaic(Manifest plan, ScanFolder folder) {
    Cube empty = Mosaic.of(folder, plan);
    return Cube.constant(
        empty.width(),
        empty.height(),
        empty.metadata(),
        plan.calibrated() ? 1 : plan.camera().saturation());
  }
}
