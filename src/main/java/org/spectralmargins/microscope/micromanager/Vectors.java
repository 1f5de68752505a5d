package org.spectralmargins.microscope.micromanager;

import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.image.BadInputException;

/** The vectors that the core returns, which can only be iterated. */
final class Vectors {
  private Vectors() {}

  static <T> List<T> list(Iterable<T> vector) {
    List<T> items = new ArrayList<>();
    vector.forEach(items::add);
    return items;
  }

  static void requireAmong(String name, Iterable<String> known, String kind) {
    if (!list(known).contains(name)) {
      throw new BadInputException(
          "The configuration has no %s called \"%s\"; it has %s."
              .formatted(kind, name, list(known)));
    }
  }
}
