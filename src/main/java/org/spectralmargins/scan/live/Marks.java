package org.spectralmargins.scan.live;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Travel;

/** The places that the user has marked for a scan. */
public record Marks(Optional<Travel.Place> blank, List<Travel.Place> corners) {
  static final Marks NONE = new Marks(Optional.empty(), List.of());

  Marks withBlank(Position at) {
    return new Marks(Optional.of(at.place()), corners);
  }

  Marks withCorner(Position at) {
    return new Marks(
        blank, Stream.concat(corners.stream(), Stream.of(at.place())).distinct().toList());
  }

  Marks withoutCorners() {
    return new Marks(blank, List.of());
  }
}
