package org.spectralmargins.microscope;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

/** By how much Measure Pixel Size errs on an oblong, turned camera that the seed picks. */
public record OpticsTrial(double sizePercent, double rotationDeg, boolean isWronglyMirrored) {
  /** The stage has more backlash than its profile says, and the section is not quite in focus. */
  public static OpticsTrial run(Path folder, int seed) throws IOException {
    var random = new SplittableRandom(seed);
    double sizeUm = random.nextDouble(0.4, 1.8);
    double degrees = random.nextDouble(-180, 180);
    boolean mirrored = random.nextBoolean();
    var profile =
        Simulations.profile(
            folder.resolve("profile.json"),
            random.nextInt(200, 300),
            "simulator.field_height_px=" + random.nextInt(110, 170),
            "simulator.pixel_size_um=" + sizeUm,
            "simulator.rotation_deg=" + degrees,
            "simulator.mirrored=" + mirrored,
            "simulator.focus_um=" + random.nextInt(-3, 4),
            "simulator.backlash_um=" + random.nextInt(2, 9));
    var found = Cli.ok("pixel-size", "--microscope", profile, "--seed", seed);
    return new OpticsTrial(
        100 * Math.abs(found.number("pixel_size_um") / sizeUm - 1),
        Math.abs(Math.IEEEremainder(found.number("rotation_deg") - degrees, 360)),
        !found.text("mirrored").equals(String.valueOf(mirrored)));
  }
}
