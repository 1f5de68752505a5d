package org.spectralmargins.learn.model;

import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Tissue;

/** Tells what each place of a kind of image is, whatever a model makes of it. */
public interface Ground {
  /** Where the tissue is, from the {@link ModelImage#appearance()} or a part of it. */
  Tissue tissue(Cube appearance);

  /** An 8-bit colour picture of the same. */
  Cube picture(Cube appearance);

  /** A slide, whose appearance is its colour and whose tissue is whatever is not blank glass. */
  record Stained(Metadata bands) implements Ground {
    @Override
    public Tissue tissue(Cube appearance) {
      return Tissue.of(appearance);
    }

    @Override
    public Cube picture(Cube appearance) {
      return Colors.encode(appearance, bands);
    }
  }
}
