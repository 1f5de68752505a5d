package org.spectralmargins.microscope.simulator;

import ij.plugin.filter.GaussianBlur;
import ij.process.FloatProcessor;
import java.util.Map;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope.Part;
import org.spectralmargins.microscope.Position;

/** What lies on the simulator's stage, and the optics that look at it. */
public sealed interface Specimen permits SlideSpecimen, CervixSpecimen {
  /**
   * The state of the microscope during one exposure.
   *
   * @param light the lamp times the exposure, 1 as standard and 0 in the dark
   * @param take how many exposures came before in this very state, which varies the noise
   */
  record Shot(Position at, Map<Part, Integer> states, double light, int take) {
    int state(Part selector) {
      return states.getOrDefault(selector, 0);
    }
  }

  Camera camera();

  boolean isPolarimetric();

  /** The camera's counts. The same shot always gives the same. */
  float[] counts(Shot shot);

  /** A blurred copy, for an objective with a numerical aperture of about 0.5. */
  default float[] defocus(float[] sharp, double defocusUm) {
    FloatProcessor image = new FloatProcessor(camera().width(), camera().height(), sharp.clone());
    double sigmaPx = 0.35 * Math.abs(defocusUm) / camera().pixelSizeUm();
    if (sigmaPx > 0.1) {
      GaussianBlur blur = new GaussianBlur();
      blur.showProgress(false);
      blur.blurFloat(image, sigmaPx, sigmaPx, 0.002);
    }
    return (float[]) image.getPixels();
  }
}
