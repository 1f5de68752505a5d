package org.spectralmargins.learn.model;

import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.ground.Hues;
import org.spectralmargins.spectral.ground.SlideSurvey;
import org.spectralmargins.spectral.ground.Tissue;

/** Tells what each place of a kind of image is, whatever a model makes of it. */
public interface Ground {
  /** Where the tissue is, from the {@link ModelImage#appearance()} or a part of it. */
  Tissue tissue(Cube appearance);

  /** Just the cells of it that cannot be judged, from any part however small. */
  default Mask invalid(Cube appearance) {
    return tissue(appearance).unknown();
  }

  /** An 8-bit colour picture of the same. */
  Cube picture(Cube appearance);

  /** That of an image of bands, whose appearance is their {@link Colors#projection}. */
  static Ground of(Metadata bands) {
    return bands.quantity().isPresent() ? new Derived(bands) : new Stained(bands, null);
  }

  /** An image of something else than light, in which glass cannot be told. All of it is tissue. */
  record Derived(Metadata bands) implements Ground {
    @Override
    public Tissue tissue(Cube appearance) {
      return Tissue.plain(
          Mask.empty(appearance.width(), appearance.height()).inverse(),
          Mask.where(appearance, (value, cell) -> Float.isNaN(value[0][cell])));
    }

    @Override
    public Cube picture(Cube appearance) {
      return Colors.encode(Levels.stretched(appearance), bands);
    }
  }

  /**
   * A slide, whose appearance is its colour and whose tissue is whatever is neither blank glass nor
   * a mark.
   *
   * @param hues those that the tissue is known to have; null if there is no telling
   */
  record Stained(Metadata bands, @Nullable Hues hues) implements Ground {
    @Override
    public Tissue tissue(Cube appearance) {
      return SlideSurvey.of(appearance, hues);
    }

    @Override
    public Mask invalid(Cube appearance) {
      return SlideSurvey.invalidIn(appearance);
    }

    @Override
    public Cube picture(Cube appearance) {
      return Colors.encode(appearance, bands);
    }
  }
}
