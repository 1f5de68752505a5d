package org.spectralmargins.io;

import java.util.Arrays;
import java.util.Locale;
import org.spectralmargins.image.BadInputException;

/**
 * What settles how a file is read, where it could be read in several ways.
 *
 * @param bands how many there are; 0 if that is not known
 */
public record Hints(Purpose purpose, Layout layout, int bands) {
  public static final Hints NONE = of(Purpose.IMAGE);

  /** What the file is wanted as. */
  public enum Purpose {
    IMAGE,
    LABELS,
    /** A table is then a matrix a line, and not a spectrum. */
    MATRICES,
    /** A polarimeter's A or W, of which a table is one matrix for each wavelength. */
    STATES
  }

  /** Where the bands stand among an array's three axes. */
  public enum Layout {
    AUTO,
    BANDS_FIRST,
    BANDS_LAST;

    public static Layout named(String key) {
      return Arrays.stream(values())
          .filter(layout -> layout.key().equalsIgnoreCase(key))
          .findFirst()
          .orElseThrow(
              () ->
                  new BadInputException(
                      "the layout \"" + key + "\" is not auto, bands-first or bands-last."));
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public static Hints of(Purpose purpose) {
    return new Hints(purpose, Layout.AUTO, 0);
  }

  /** So many bands of so many pixels are far likelier than the reverse. */
  private static final int CLEARLY_FEWER = 4;

  /** By the key, the number of wavelengths, or else the shape; AUTO if none of them tells. */
  public Layout layoutOf(int first, int middle, int last, int statedBands) {
    int count = bands > 0 ? bands : statedBands;
    if (layout != Layout.AUTO) {
      return layout;
    }
    if ((first == count) != (last == count)) {
      return first == count ? Layout.BANDS_FIRST : Layout.BANDS_LAST;
    }
    if ((middle == last) != (middle == first)) {
      return middle == last ? Layout.BANDS_FIRST : Layout.BANDS_LAST;
    }
    if (last == 16 || first == 16) {
      return last == 16 ? Layout.BANDS_LAST : Layout.BANDS_FIRST;
    }
    if (CLEARLY_FEWER * last <= first && last < middle) {
      return Layout.BANDS_LAST;
    }
    return CLEARLY_FEWER * first <= last && first < middle ? Layout.BANDS_FIRST : Layout.AUTO;
  }
}
