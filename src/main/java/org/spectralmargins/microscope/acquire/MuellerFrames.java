package org.spectralmargins.microscope.acquire;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope.Part;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Wavelengths;

/** Takes the 16 intensities of each wavelength, in the order that Build Mueller Matrix reads. */
public record MuellerFrames(Rig rig, int repeats) {
  /** The states of the wheel of standards, named as Calibrate Polarimeter's keys are. */
  public static final List<String> STANDARDS = List.of("air", "polarizer0", "polarizer90", "plate");

  private static final int STATES = 4;

  public MuellerFrames {
    rig.require(Part.GENERATOR);
    rig.require(Part.ANALYZER);
  }

  /** The specimen, with no standard in the beam. */
  public Cube specimen() {
    if (rig.has(Part.STANDARDS)) {
      rig.select(Part.STANDARDS, 0);
    }
    return take("intensities");
  }

  /** Each standard in turn. The wheel ends on its empty place. */
  public List<Cube> standards() {
    List<Cube> cubes = new ArrayList<>();
    for (int state = STANDARDS.size() - 1; state >= 0; state--) {
      rig.select(Part.STANDARDS, state);
      cubes.add(0, take(STANDARDS.get(state)));
    }
    return cubes;
  }

  public Cube dark() {
    rig.require(Part.SHUTTER);
    return rig.inDark(() -> take("dark"));
  }

  /** The liquid crystals are faster than a filter wheel, so they make the inner loop. */
  private Cube take(String name) {
    Camera camera = rig.camera();
    int together = rig.has(Part.BANDS) ? 1 : camera.bands();
    List<Cube> sets = new ArrayList<>();
    for (int first = 0; first < camera.bands(); first += together) {
      int[] bands = IntStream.range(first, first + together).toArray();
      List<List<short[]>> states = new ArrayList<>();
      for (int state = 0; state < STATES * STATES; state++) {
        rig.select(Part.ANALYZER, state / STATES);
        rig.select(Part.GENERATOR, state % STATES);
        states.add(Exposures.take(rig, bands, repeats, "Taking " + name));
      }
      for (int band : bands) {
        Metadata one = camera.withOnly(band).metadata(name);
        Metadata set = Wavelengths.derive(one, Elements.INTENSITIES).withEncoding(one.encoding());
        sets.add(
            Exposures.cube(
                rig, set, states.stream().map(frames -> frames.get(band - bands[0])).toList()));
      }
    }
    return Wavelengths.join(sets).withName(name);
  }
}
