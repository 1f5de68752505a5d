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

  /**
   * Each standard in turn, once the camera's ceiling and the settling times are known. The wheel
   * ends on its empty place.
   */
  public List<Cube> standards() {
    rig.select(Part.STANDARDS, 0);
    selectState(rig, 0);
    int band = rig.camera().focusBand();
    Ceiling.measure(rig, band);
    new Settling(rig, Part.BANDS, band).measure(rig.allBands());
    for (Part crystals : List.of(Part.GENERATOR, Part.ANALYZER)) {
      new Settling(rig, crystals, band).measure(IntStream.range(0, STATES).toArray());
    }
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

  /** One of the 16, in the order of {@link Elements#INTENSITIES}. */
  public static void selectState(Rig rig, int state) {
    rig.select(Part.ANALYZER, state / STATES);
    rig.select(Part.GENERATOR, state % STATES);
  }

  /** The 16 frames of one band as a cube. */
  public static Cube intensities(Rig rig, int band, String name, List<short[]> frames) {
    Metadata one = rig.camera().withOnly(band).metadata(name);
    return Exposures.cube(
        rig, Wavelengths.derive(one, Elements.INTENSITIES).withEncoding(one.encoding()), frames);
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
        selectState(rig, state);
        states.add(Exposures.take(rig, bands, repeats, "Taking " + name));
      }
      for (int band : bands) {
        sets.add(
            intensities(
                rig,
                band,
                name,
                states.stream().map(frames -> frames.get(band - bands[0])).toList()));
      }
    }
    // The ceiling may have shown only in a later set.
    return Wavelengths.join(sets).withName(name).withSaturation(rig.camera().saturation());
  }
}
