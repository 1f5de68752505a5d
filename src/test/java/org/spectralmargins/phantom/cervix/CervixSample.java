package org.spectralmargins.phantom.cervix;

import java.nio.file.Path;
import java.util.Locale;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.testing.Cubes;

/** Writes {@code test-images/simulated-cervix}, into the folder that it is given. */
public final class CervixSample {
  private static final int WIDTH = 200;
  private static final int HEIGHT = 150;
  private static final double NM = 550;

  private CervixSample() {}

  public static void main(String[] arguments) {
    var folder = Path.of(arguments[0]);
    var specimen = new CervixPhantom(1, WIDTH, HEIGHT);
    var instrument = new SimulatedPolarimeter(1, LightPath.REFLECTION, 1, 0);
    Cubes.save(instrument.measure(specimen.mueller(NM), 0), folder.resolve("intensities.tif"));
    Cubes.save(instrument.dark(WIDTH, HEIGHT, NM).select(0), folder.resolve("dark.tif"));
    Cubes.save(specimen.labels(), folder.resolve("labels.png"));
    for (var standard : SimulatedPolarimeter.Standard.values()) {
      var name = standard.name().toLowerCase(Locale.ROOT).replace("_", "");
      Cubes.save(
          instrument.reference(standard, 16, 12, NM),
          folder.resolve("references/" + name + ".tif"));
    }
    Cubes.save(instrument.dark(16, 12, NM), folder.resolve("references/dark.tif"));
  }
}
