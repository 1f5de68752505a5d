package org.spectralmargins.report.polarimetry;

import static org.spectralmargins.report.polarimetry.Sheet.BAR_WIDTH;
import static org.spectralmargins.report.polarimetry.Sheet.LINE;
import static org.spectralmargins.report.polarimetry.Sheet.MARGIN;

import java.util.List;
import java.util.StringJoiner;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Wavelengths;

/** The mosaic of a Mueller image and the sheet of its maps. Wavelengths stand one under another. */
public final class MuellerPictures {
  private static final int TILE_SIDE = 220;
  private static final int MAP_SIDE = 420;
  private static final int GAP = 6;
  private static final int MAX_PANELS = 256;
  private static final String DEGREE = "\u00b0";

  private MuellerPictures() {}

  /** The 4 x 4 mosaic: m00 in grey, the diagonal from 0 to 1, the rest within {@code range}. */
  public static Cube mosaic(List<Cube> sets, double range) {
    Cube first = fit(sets, TILE_SIDE);
    int stepX = Math.max(first.width(), 40) + GAP;
    int stepY = Math.max(first.height(), 40) + LINE;
    int setHeight = LINE + 4 * stepY + MARGIN;
    Sheet sheet =
        new Sheet(
            Math.max(640, 2 * MARGIN + 4 * stepX + BAR_WIDTH), MARGIN + sets.size() * setHeight);
    for (int set = 0; set < sets.size(); set++) {
      int top = MARGIN + set * setHeight;
      sheet.text(caption(sets.get(set)), MARGIN, top);
      float[][] planes = fit(sets.get(set), TILE_SIDE).load(Progress.Task.NONE);
      ColorScale grey = ColorScale.intensity(roundUp(quantile(planes[0], 0.99)));
      ColorScale diagonal = ColorScale.sequential(0, 1, "");
      ColorScale others = ColorScale.signed(range, "");
      for (int k = 0; k < 16; k++) {
        for (int i = 0; k > 0 && i < planes[k].length; i++) {
          planes[k][i] /= planes[0][i] > 0 ? planes[0][i] : Float.NaN;
        }
        int x = MARGIN + k % 4 * stepX;
        int y = top + LINE + k / 4 * stepY;
        sheet.text(Elements.MUELLER.get(k), x, y);
        Sheet.Plane plane = new Sheet.Plane(first.width(), first.height(), planes[k]);
        sheet.map(plane, k == 0 ? grey : k % 5 == 0 ? diagonal : others, x, y + LINE);
      }
      List<ColorScale> scales = List.of(grey, diagonal, others);
      for (int i = 0; i < scales.size(); i++) {
        int y = top + LINE + i * stepY;
        sheet.text(List.of("m00", "diagonal", "others").get(i), MARGIN + 4 * stepX + GAP, y);
        sheet.bar(scales.get(i), MARGIN + 4 * stepX, y + LINE, stepY - LINE);
      }
    }
    return sheet.toCube(sets.get(0).metadata(), " mosaic");
  }

  /** Every channel of the sets, each with a colour bar that suits its name. */
  public static Cube maps(List<Cube> sets, double retardanceMaxDeg, boolean clockwise) {
    Cube first = fit(sets, MAP_SIDE);
    int count = first.channelCount();
    int columns = count <= 3 ? count : count == 4 ? 2 : 4;
    int barHeight = Math.max(first.height(), 60);
    int stepX = Math.max(first.width(), 140) + BAR_WIDTH;
    int stepY = barHeight + LINE + GAP;
    int setHeight = LINE + (count + columns - 1) / columns * stepY + MARGIN;
    Sheet sheet =
        new Sheet(Math.max(640, 2 * MARGIN + columns * stepX), MARGIN + sets.size() * setHeight);
    for (int set = 0; set < sets.size(); set++) {
      int top = MARGIN + set * setHeight;
      sheet.text(caption(sets.get(set)), MARGIN, top);
      float[][] planes = fit(sets.get(set), MAP_SIDE).load(Progress.Task.NONE);
      for (int c = 0; c < count; c++) {
        String name = first.metadata().channels().get(c).name();
        ColorScale scale = scale(name, planes[c], retardanceMaxDeg);
        Sheet.Plane plane = new Sheet.Plane(first.width(), first.height(), planes[c]);
        int x = MARGIN + c % columns * stepX;
        int y = top + 2 * LINE + c / columns * stepY;
        sheet.text(name.replace("_deg", " (degrees)").replace('_', ' '), x, y - LINE);
        sheet.map(plane, scale, x, y);
        sheet.bar(scale, x + first.width(), y, barHeight);
        if (name.endsWith("azimuth_deg")) {
          sheet.ticks(plane, clockwise, x, y);
        }
      }
    }
    return sheet.toCube(sets.get(0).metadata(), " maps");
  }

  private static ColorScale scale(String name, float[] values, double retardanceMaxDeg) {
    String unit = name.endsWith("_deg") ? DEGREE : "";
    if (name.endsWith("azimuth_deg")) {
      return ColorScale.azimuth(unit);
    }
    if (name.endsWith("retardance_deg")) {
      return ColorScale.sequential(0, retardanceMaxDeg, unit);
    }
    if (name.endsWith("realizable")) {
      return ColorScale.sequential(0, 1, unit);
    }
    double low = quantile(values, 0.01);
    double high = quantile(values, 0.99);
    if (name.endsWith("optical_rotation_deg") || name.endsWith("circular_dichroism")) {
      return ColorScale.signed(roundUp(Math.max(-low, high)), unit);
    }
    // Ends that three digits state exactly, about a tenth of the range apart.
    double least = Math.max(1e-3, Math.max(Math.abs(low), Math.abs(high)) / 50);
    double step = 2 * Math.pow(10, Math.ceil(Math.log10(Math.max(least, (high - low) / 40))));
    double bottom = Math.floor(low / step) * step;
    return ColorScale.sequential(
        bottom, Math.max(bottom + step, Math.ceil(high / step) * step), unit);
  }

  /** The first set at the size of a panel, if there are not too many panels. */
  private static Cube fit(List<Cube> sets, int side) {
    Cube first = sets.get(0);
    if (sets.size() * first.channelCount() > MAX_PANELS) {
      throw new BadInputException(
          "%s would need more than the %s panels that a picture holds."
              .formatted(first.name(), MAX_PANELS));
    }
    return fit(first, side);
  }

  /** Picks pixels, because angles cannot be averaged. */
  private static Cube fit(Cube cube, int side) {
    double step = (double) side / Math.max(cube.width(), cube.height());
    if (Math.min(cube.width(), cube.height()) * step < 1) {
      throw new BadInputException(
          "%s is %s, too narrow to draw.".formatted(cube.name(), cube.shape()));
    }
    return Resize.nearest(cube, step, (int) (cube.width() * step), (int) (cube.height() * step));
  }

  private static String caption(Cube set) {
    Metadata metadata = set.metadata();
    StringJoiner caption = new StringJoiner(", ").add(metadata.stem());
    if (!Double.isNaN(Wavelengths.of(metadata))) {
      caption.add(Channel.at(Wavelengths.of(metadata)).name());
    }
    if (!Double.isNaN(metadata.pixelSizeUm())) {
      caption.add(Numbers.format(set.width() * metadata.pixelSizeUm() / 1000, 3) + " mm wide");
    }
    return caption
        + (metadata.isSimulated() ? " (simulated)" : "")
        + ". Undefined pixels are mid-grey.";
  }

  private static double quantile(float[] values, double share) {
    Cube row =
        Cube.of(values.length, 1, Metadata.of("values", List.of(Channel.numbered(0))), values);
    float quantile = new SparseSample(row, 256).quantile(0, share);
    return Float.isNaN(quantile) ? 0 : quantile;
  }

  /** The next number of two digits, the last of them even, so that its half is short too. */
  private static double roundUp(double value) {
    double step = 2 * Math.pow(10, Math.floor(Math.log10(value)) - 1);
    return value > 0 ? Math.ceil(value / step) * step : 1;
  }
}
