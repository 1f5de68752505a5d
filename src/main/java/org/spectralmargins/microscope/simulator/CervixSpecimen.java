package org.spectralmargins.microscope.simulator;

import java.util.List;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope.Part;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;

/**
 * The cervix phantom under a wide-field polarimeter. It fills the field, with a mirror beside it.
 */
public final class CervixSpecimen implements Specimen {
  private static final int WIDTH = 320;
  private static final int HEIGHT = 240;
  private static final List<Double> WAVELENGTHS_NM = List.of(450.0, 550.0, 600.0);

  private static final List<SimulatedPolarimeter.Standard> WHEEL =
      List.of(SimulatedPolarimeter.Standard.values());

  private final CervixPhantom phantom;
  private final SimulatedPolarimeter polarimeter;
  private final Camera camera;
  private final float[] dark;
  private List<Object> shown = List.of();
  private float[][] intensities = new float[0][];

  public CervixSpecimen(long seed) {
    phantom = new CervixPhantom(seed, WIDTH, HEIGHT);
    // One instrument for every specimen, so that one calibration serves them all.
    polarimeter = SimulatedPolarimeter.of(1);
    double pixelSizeUm = phantom.labels().metadata().pixelSizeUm();
    camera =
        new Camera(
            WIDTH, HEIGHT, 16, WAVELENGTHS_NM.size(), WAVELENGTHS_NM, pixelSizeUm, 0, false, true);
    dark = polarimeter.dark(WIDTH, HEIGHT, WAVELENGTHS_NM.get(0)).read(camera.bounds())[0];
  }

  @Override
  public Camera camera() {
    return camera;
  }

  @Override
  public boolean isPolarimetric() {
    return true;
  }

  @Override
  public float[] counts(Shot shot) {
    double nm = WAVELENGTHS_NM.get(shot.state(Part.BANDS));
    boolean onMirror = shot.at().xUm() < Simulation.BLANK.xUm() / 2;
    SimulatedPolarimeter.Standard standard = WHEEL.get(shot.state(Part.STANDARDS));
    List<Object> wanted = List.of(nm, onMirror, standard);
    if (!wanted.equals(shown)) {
      Cube seen =
          onMirror
              ? polarimeter.reference(standard, WIDTH, HEIGHT, nm)
              : polarimeter.measure(phantom.mueller(nm), 0);
      intensities = seen.load(Progress.Task.NONE);
      shown = wanted;
    }
    float[] counts =
        defocus(
            intensities[4 * shot.state(Part.ANALYZER) + shot.state(Part.GENERATOR)],
            shot.at().zUm());
    for (int i = 0; i < counts.length; i++) {
      counts[i] = (float) (dark[i] + (counts[i] - dark[i]) * shot.light());
    }
    return counts;
  }
}
