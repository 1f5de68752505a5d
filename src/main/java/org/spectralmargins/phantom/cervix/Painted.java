package org.spectralmargins.phantom.cervix;

import java.util.List;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.polarimetry.Wavelengths;

/** Lazy simulated cubes whose pixels come from a formula. */
final class Painted {
  private Painted() {}

  /** Gives every channel of a pixel. */
  @FunctionalInterface
  interface Formula {
    double[] at(int x, int y);
  }

  static Metadata metadata(String name, List<String> channels, double nm) {
    return Wavelengths.derive(Wavelengths.at(nm, Metadata.of(name, List.of())), channels)
        .asSimulated();
  }

  static Cube cube(int width, int height, Metadata metadata, Formula formula) {
    BlockReader reader =
        (region, first, planes) -> {
          for (int i = 0; i < region.area(); i++) {
            double[] values =
                formula.at(region.x() + i % region.width(), region.y() + i / region.width());
            for (int c = 0; c < planes.length; c++) {
              planes[c][i] = (float) values[first + c];
            }
          }
        };
    return new Cube(width, height, metadata, Cube.Access.BY_PIXEL, () -> reader);
  }
}
