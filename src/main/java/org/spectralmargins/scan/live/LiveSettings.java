package org.spectralmargins.scan.live;

import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.learn.Model;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * What a live view does beside showing the picture.
 *
 * @param model tints the field. The live view closes it.
 * @param mostFramesPerSecond beyond which the eye gains nothing. A polarimeter's cycle ignores it.
 */
public record LiveSettings(
    FocusSearch.Settings focus,
    Optional<Model> model,
    Optional<Polarimeter> polarimeter,
    double retardanceMaxDeg,
    double mostFramesPerSecond) {
  public static final double SCREEN_RATE = 60;

  /** Refuses a model that does not fit what a camera gives. */
  void check(Camera camera) {
    Metadata counts = camera.metadata("the camera's picture");
    Cube field =
        Cube.constant(camera.width(), camera.height(), counts.withEncoding(Encoding.FLOAT), 1);
    if (polarimeter.isPresent()) {
      field =
          Wavelengths.join(
              IntStream.range(0, camera.bands())
                  .mapToObj(
                      band ->
                          Wavelengths.derive(
                              camera.withOnly(band).metadata(counts.name()), Elements.MUELLER))
                  .map(set -> Cube.constant(camera.width(), camera.height(), set, 1))
                  .toList());
    }
    if (model.isPresent()) {
      model.get().predictor().see(field);
    }
  }
}
