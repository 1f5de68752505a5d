package org.spectralmargins.augment;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One kind of change, with the range of its amount in each preset. */
public enum Operation {
  IDENTITY(0, 0, 0, 0),
  /** Degrees clockwise about the centre. */
  ROTATE(0, 90, -90, 90),
  /** A share of the side, in x or y. */
  SHEAR(0, 0.5, -0.15, 0.15),
  /** A share of the side, in x or y, rounded to whole pixels. */
  TRANSLATE(0, 0.5, -0.1, 0.1),
  /** The share of the image's maximum that is added. */
  BRIGHTNESS(0, 1, -0.08, 0.08),
  /** A score: 0 is flat grey, 1 unchanged, 2 nearly black and white. */
  CONTRAST(0, 2, 0.9, 1.1),
  /** A factor: under 1 blurs, over 1 sharpens. */
  SHARPEN(0.1, 1.9, 0.1, 1.9),
  /** The largest offset of a band, as a share of the image's maximum. */
  SPECTRAL_NOISE(0, 0.5, 0, 0.03),
  /** The change of gain over 1000 nm, about 600 nm. */
  SPECTRAL_SHIFT(0, 2, -0.5, 0.5),
  /** The number of bands that become 0, rounded up. */
  ZEROING(0, 3, 0, 1),
  /** How far each stain's gamma may lie from 1. */
  STAIN(0.5, 0.5, 0.5, 0.5),

  /** For pictures, a factor on the values. */
  RGB_BRIGHTNESS(0.1, 1.9, 0.85, 1.15),
  /** For pictures, a factor on the distance from the mean grey. */
  RGB_CONTRAST(0.1, 1.9, 0.7, 1.3),
  /** For pictures, a factor on each pixel's distance from its own grey. */
  RGB_COLOR(0.1, 1.9, 0.7, 1.3),
  /** For pictures, the number of low bits that are dropped, rounded. */
  RGB_POSTERIZE(0, 4, 0, 3),
  /** For pictures, the top share of the range that is inverted. */
  RGB_SOLARIZE(0, 1, 0, 0),
  /** For pictures, how far each colour is stretched towards the full range. */
  RGB_AUTOCONTRAST(1, 1, 0, 0.3),
  /** For pictures, how far each colour's histogram is flattened. */
  RGB_EQUALIZE(1, 1, 0, 0.15),
  /** The nanometres by which the filter has drifted. */
  DRIFT(-6, 6),
  /** Doublings of the lamp's brightness. */
  LAMP(-0.65, 0.65),
  /** Halvings of the light at the blue end, against that at the red end. */
  LAMP_COLOR(-0.6, 0.6),
  /** Halvings of the light on one side of a sharp or soft edge. */
  SHADING(-0.4, 1.2),
  /** Doublings of the absorbance. */
  STAIN_STRENGTH(-1, 1.1),
  /** How much the colours, or the components of a spectrum, are mixed. */
  STAIN_HUE(0, 0.2),
  /** The share of a pixel that gives way to the mean of itself and its four neighbours. */
  DEFOCUS(-0.7, 1),
  /** Doublings of the size. */
  ZOOM(-0.4, 0.4),
  /** Pastes in a piece from elsewhere, whose width is so many doublings of the tile's side. */
  PASTE(-3.5, -0.3),
  /** Swaps left and right. */
  MIRROR(1, 1);

  /** The eleven operations for cubes. */
  public static final List<Operation> SPECTRAL = List.copyOf(EnumSet.range(IDENTITY, STAIN));

  /** The usual set for colour pictures. */
  public static final List<Operation> RGB =
      Stream.concat(
              Stream.of(IDENTITY, ROTATE, SHEAR, TRANSLATE, SHARPEN),
              EnumSet.range(RGB_BRIGHTNESS, RGB_EQUALIZE).stream())
          .toList();

  /** What real instruments and stains do. They act on absorbance, of cubes and pictures alike. */
  public static final List<Operation> OPTICAL = List.copyOf(EnumSet.range(DRIFT, STAIN_HUE));

  /** What can happen to a specimen under a polarimeter. */
  public static final List<Operation> MATRIX = List.of(IDENTITY, ROTATE, MIRROR, TRANSLATE, LAMP);

  private final double least;
  private final double most;
  private final double mildLeast;
  private final double mildMost;

  /** One that the published study did not have. */
  Operation(double least, double most) {
    this(least, most, least, most);
  }

  Operation(double least, double most, double mildLeast, double mildMost) {
    this.least = least;
    this.most = most;
    this.mildLeast = mildLeast;
    this.mildMost = mildMost;
  }

  /** The amount at {@code strength} (0 to 1) of the preset's range. */
  public double amount(Preset preset, double strength) {
    return preset == Preset.PUBLISHED
        ? least + strength * (most - least)
        : mildLeast + strength * (mildMost - mildLeast);
  }

  /** The word that users give, such as "spectral-noise". */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace("rgb_", "").replace('_', '-');
  }
}
