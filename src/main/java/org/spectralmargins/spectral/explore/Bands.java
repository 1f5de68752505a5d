package org.spectralmargins.spectral.explore;

import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.Projection;

/** What the operators share: they read a cube's usable bands, and give a quantity. */
final class Bands {
  private Bands() {}

  /** The values, from the shortest wavelength up. */
  static Cube usable(Cube cube) {
    int[] bands = cube.metadata().usableChannels();
    if (bands.length == 0) {
      throw new BadInputException(cube.name() + " flags every band as bad.");
    }
    return cube.values().select(bands);
  }

  /** Refuses a cube that does not have the bands of the one that something was fitted to. */
  static Cube usableLike(Cube cube, Metadata fitted) {
    Cube usable = usable(cube);
    double[] own = usable.metadata().wavelengthsNm();
    double[] wanted = fitted.wavelengthsNm();
    if (own.length != wanted.length
        || IntStream.range(0, own.length).anyMatch(b -> Math.abs(own[b] - wanted[b]) > 1)) {
      throw new BadInputException(
          "%s and %s do not have the same bands.".formatted(cube.name(), fitted.name()));
    }
    return usable;
  }

  static Cube sums(Cube usable, double[][] weights) {
    return new Projection(Channel.allNumbered(weights.length), weights).applyToAll(usable);
  }

  static Metadata result(Cube source, String quantity, List<Channel> channels) {
    String whole = quantity + source.metadata().quantity().map(inner -> " of " + inner).orElse("");
    return source
        .metadata()
        .derive(channels)
        .withQuantity(whole)
        .withName(source.metadata().stem() + " " + quantity.replaceFirst(" (of|to|by) .*", ""));
  }
}
