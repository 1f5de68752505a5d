package org.spectralmargins.report.polarimetry;

import static org.spectralmargins.report.polarimetry.Sheet.BAR_WIDTH;
import static org.spectralmargins.report.polarimetry.Sheet.LINE;
import static org.spectralmargins.report.polarimetry.Sheet.MARGIN;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Wavelengths;

/** The mosaic of a Mueller image and the sheet of its maps. Wavelengths stand one under another. */
public final class MuellerPictures {
  private static final int TILE_SIDE = 220;
  private static final int MAP_SIDE = 420;
  private static final int GAP = 6;
  private static final int MAX_PANELS = 256;
  private static final int LEAST_WIDTH = 640;
  private static final String KEY =
      "Grey is undefined, magenta over the colour bar, and cyan under it.";

  private MuellerPictures() {}

  /**
   * The mosaic: m00 in grey, the diagonal from 0 or -1 to 1, and the rest within {@code range}.
   *
   * @param range null to follow the data
   */
  public static Cube mosaic(List<Cube> sets, @Nullable Double range) {
    Cube first = fit(sets, TILE_SIDE);
    MatrixShape shape = MatrixShape.of(first);
    int columns = shape.columns();
    int stepX = Math.max(first.width(), 40) + GAP;
    int stepY = Math.max(first.height(), 40) + LINE;
    int setHeight = LINE + shape.rows() * stepY + MARGIN;
    Sheet sheet =
        new Sheet(
            Math.max(LEAST_WIDTH, 2 * MARGIN + columns * stepX + BAR_WIDTH),
            MARGIN + sets.size() * setHeight + LINE);
    List<float[][]> all = sets.stream().map(set -> normalized(fit(set, TILE_SIDE))).toList();
    IntPredicate isDiagonal = k -> k / columns == k % columns;
    ColorScale diagonal = Ranges.diagonal(elements(all, isDiagonal));
    ColorScale others = Ranges.offDiagonal(elements(all, isDiagonal.negate()), range);
    for (int set = 0; set < sets.size(); set++) {
      int top = MARGIN + set * setHeight;
      sheet.text(caption(sets.get(set)), MARGIN, top);
      float[][] planes = all.get(set);
      ColorScale grey = Ranges.intensity(planes[0]);
      for (int k = 0; k < planes.length; k++) {
        int x = MARGIN + k % columns * stepX;
        int y = top + LINE + k / columns * stepY;
        ColorScale scale = k == 0 ? grey : isDiagonal.test(k) ? diagonal : others;
        sheet.text(shape.names().get(k) + (stepX > 160 ? beyond(planes[k], scale) : ""), x, y);
        sheet.map(new Sheet.Plane(first.width(), first.height(), planes[k]), scale, x, y + LINE);
      }
      List<ColorScale> scales = List.of(grey, diagonal, others);
      for (int i = 0; i < scales.size(); i++) {
        int y = top + LINE + i * stepY;
        sheet.text(List.of("m00", "diagonal", "others").get(i), MARGIN + columns * stepX + GAP, y);
        sheet.bar(scales.get(i), MARGIN + columns * stepX, y + LINE, stepY - LINE);
      }
    }
    sheet.text(KEY, MARGIN, sets.size() * setHeight + GAP);
    return sheet.toCube(sets.get(0).metadata(), " mosaic");
  }

  /**
   * Every channel of the sets, each with a colour bar that suits its name.
   *
   * @param retardanceMaxDeg null to follow the data
   * @param outlines drawn over every map, with a colour for each name
   */
  public static Cube maps(
      List<Cube> sets,
      @Nullable Double retardanceMaxDeg,
      boolean clockwise,
      List<Outline> outlines) {
    Cube first = fit(sets, MAP_SIDE);
    int count = first.channelCount();
    int columns = count <= 3 ? count : count == 4 ? 2 : 4;
    int barHeight = Math.max(first.height(), 60);
    int stepX = Math.max(first.width(), 140) + BAR_WIDTH;
    int stepY = barHeight + LINE + GAP;
    int setHeight = LINE + (count + columns - 1) / columns * stepY + MARGIN;
    Sheet sheet =
        new Sheet(
            Math.max(LEAST_WIDTH, 2 * MARGIN + columns * stepX),
            MARGIN + sets.size() * setHeight + (outlines.isEmpty() ? 1 : 2) * LINE);
    List<float[][]> all =
        sets.stream().map(set -> fit(set, MAP_SIDE).load(Progress.Task.NONE)).toList();
    for (int c = 0; c < count; c++) {
      int map = c;
      String name = first.metadata().channels().get(c).name();
      ColorScale scale =
          Ranges.ofMap(name, all.stream().map(planes -> planes[map]).toList(), retardanceMaxDeg);
      for (int set = 0; set < sets.size(); set++) {
        Sheet.Plane plane = new Sheet.Plane(first.width(), first.height(), all.get(set)[c]);
        int x = MARGIN + c % columns * stepX;
        int y = MARGIN + set * setHeight + 2 * LINE + c / columns * stepY;
        if (c == 0) {
          sheet.text(caption(sets.get(set)), x, y - 2 * LINE);
        }
        String title = name.replace("_deg", " (degrees)").replace('_', ' ');
        sheet.text(title + beyond(plane.values(), scale), x, y - LINE);
        sheet.map(plane, scale, x, y);
        sheet.bar(scale, x + first.width(), y, barHeight);
        if (name.endsWith("azimuth_deg")) {
          sheet.ticks(plane, clockwise, x, y);
        }
        sheet.outlines(outlines, step(sets.get(0), MAP_SIDE), plane, x, y);
      }
    }
    sheet.text(KEY, MARGIN, sets.size() * setHeight + GAP);
    sheet.legend(outlines, MARGIN, sets.size() * setHeight + GAP + LINE);
    return sheet.toCube(sets.get(0).metadata(), " maps");
  }

  private static float[][] normalized(Cube set) {
    float[][] planes = set.load(Progress.Task.NONE);
    for (int k = 1; k < planes.length; k++) {
      for (int i = 0; i < planes[k].length; i++) {
        planes[k][i] /= planes[0][i] > 0 ? planes[0][i] : Float.NaN;
      }
    }
    return planes;
  }

  /** Some elements besides m00, at every wavelength. */
  private static List<float[]> elements(List<float[][]> sets, IntPredicate which) {
    return sets.stream()
        .flatMap(set -> IntStream.range(1, set.length).filter(which).mapToObj(k -> set[k]))
        .toList();
  }

  /** Ends a title with the share of the drawn pixels that the scale does not hold, if any. */
  private static String beyond(float[] values, ColorScale scale) {
    long count = IntStream.range(0, values.length).filter(i -> scale.lacks(values[i])).count();
    return count == 0
        ? ""
        : ", " + Numbers.format(100.0 * count / values.length, 2) + "% off the bar";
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
    double step = step(cube, side);
    if (Math.min(cube.width(), cube.height()) * step < 1) {
      throw new BadInputException(
          "%s is %s, too narrow to draw.".formatted(cube.name(), cube.shape()));
    }
    return Resize.nearest(cube, step, (int) (cube.width() * step), (int) (cube.height() * step));
  }

  private static double step(Cube cube, int side) {
    return (double) side / Math.max(cube.width(), cube.height());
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
    return caption + (metadata.isSimulated() ? " (simulated)" : "");
  }
}
