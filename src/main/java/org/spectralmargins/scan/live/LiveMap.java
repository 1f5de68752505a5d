package org.spectralmargins.scan.live;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;
import org.spectralmargins.report.polarimetry.ColorScale;

/**
 * A map of the part of a Mueller image that is in view, in the colours of Show Polarimetric Maps.
 *
 * @param exposedAtNs when the last of its 16 frames came in
 */
public record LiveMap(String title, ColorScale scale, BufferedImage image, long exposedAtNs) {
  private static final int SHADES = 512;
  private static final String DEGREE = "\u00b0";

  /** Retardance, azimuth and depolarization, computed in one pass. */
  static List<LiveMap> of(Cube mueller, double retardanceMaxDeg, long exposedAtNs) {
    Cube all = Decompositions.luChipman(mueller, NegativeDeterminant.FLIP_SMALLEST);
    int[] channels =
        Stream.of("linear_retardance_deg", "azimuth_deg", "depolarization")
            .mapToInt(name -> all.metadata().channels().indexOf(Channel.named(name)))
            .toArray();
    BiFunction<String, ColorScale, LiveMap> blank =
        (title, scale) ->
            new LiveMap(
                title,
                scale,
                new BufferedImage(all.width(), all.height(), BufferedImage.TYPE_INT_RGB),
                exposedAtNs);
    List<LiveMap> maps =
        List.of(
            blank.apply("Linear retardance", ColorScale.sequential(0, retardanceMaxDeg, DEGREE)),
            blank.apply("Azimuth", ColorScale.azimuth(DEGREE)),
            blank.apply("Depolarization", ColorScale.sequential(0, 1, "")));
    int[][] palettes = maps.stream().map(LiveMap::palette).toArray(int[][]::new);
    Blocks.forEach(
        all.select(channels),
        Progress.Task.NONE,
        () ->
            (strip, first, planes) -> {
              for (int i = 0; i < channels.length; i++) {
                maps.get(i).paint(strip, planes[i], palettes[i]);
              }
            });
    return maps;
  }

  private int[] palette() {
    return IntStream.range(0, SHADES).map(i -> scale.rgb(scale.at((i + 0.5) / SHADES))).toArray();
  }

  /** A strip is one run of the image's pixels. */
  private void paint(Region strip, float[] values, int[] palette) {
    int[] colors = LivePicture.pixels(image);
    int start = strip.y() * image.getWidth() + strip.x();

    float low = (float) scale.low();
    float gain = (float) (SHADES / (scale.high() - scale.low()));
    for (int i = 0, count = strip.area(); i < count; i++) {
      int shade = Math.max(0, Math.min(SHADES - 1, (int) ((values[i] - low) * gain)));
      colors[start + i] =
          Float.isNaN(values[i]) || scale.lacks(values[i]) ? scale.rgb(values[i]) : palette[shade];
    }
  }
}
