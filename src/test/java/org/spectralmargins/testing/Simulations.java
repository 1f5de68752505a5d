package org.spectralmargins.testing;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.simulator.Simulation;

/** Simulators that take no time, and their profiles. */
public final class Simulations {
  private Simulations() {}

  public static Simulation instant(int fieldPx) {
    return new Simulation(
        fieldPx, 0, false, 2, 5, 4, 1.5, 0, 0, false, 0, 1, null, null, null, null, null, null);
  }

  /** Writes a profile, edited as a user would: each change is a key and its new JSON value. */
  public static Path profile(Path file, int fieldPx, String... changes) throws IOException {
    var profile =
        JsonParser.parseString(Profile.FORMAT.write(Profile.simulated(instant(fieldPx))))
            .getAsJsonObject();
    for (var change : changes) {
      var pair = change.split("[.=]", 3);
      profile.getAsJsonObject(pair[0]).add(pair[1], JsonParser.parseString(pair[2]));
    }
    return Files.writeString(file, profile.toString());
  }
}
