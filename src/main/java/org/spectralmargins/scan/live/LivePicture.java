package org.spectralmargins.scan.live;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Histogram;

/**
 * One frame, ready for the screen.
 *
 * @param image in grey, with saturated pixels in red
 * @param shown the part of the frame that the image shows
 * @param histogram the shares of the pixels, from 0 to the camera's ceiling
 * @param saturated the share of the pixels that are
 */
public record LivePicture(
    BufferedImage image,
    Region shown,
    List<Double> histogram,
    int ceiling,
    double saturated,
    double brenner) {
  public static final Color SATURATED = Color.RED;
  private static final int LONGEST_SIDE = 1024;
  private static final int BINS = 128;

  private static final double BRIGHTER_THAN_WHITE = 0.002;

  /** The histogram and the score are of the whole frame, even if only its middle is shown. */
  static LivePicture of(short[] frame, Camera camera, Region shown) {
    Region all = camera.bounds();
    Histogram counts = new Histogram(frame);
    int ceiling = camera.saturation();
    List<Double> bins =
        IntStream.range(0, BINS)
            .mapToObj(bin -> counts.share(bin * ceiling / BINS, (bin + 1) * ceiling / BINS))
            .toList();
    return new LivePicture(
        paint(frame, all, shown, counts.highestBut(BRIGHTER_THAN_WHITE), ceiling),
        shown,
        bins,
        ceiling,
        counts.share(ceiling, Integer.MAX_VALUE),
        Brenner.NORMALIZED.score(frame, all.width(), all));
  }

  /** The array behind an image that was made here. */
  static int[] pixels(BufferedImage image) {
    return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }

  /** Picks pixels rather than averaging them, which would hide how sharp they are. */
  private static BufferedImage paint(
      short[] frame, Region all, Region shown, int white, int ceiling) {
    int step = Resize.length(Math.max(shown.width(), shown.height()), LONGEST_SIDE);
    int width = Resize.length(shown.width(), step);
    BufferedImage image =
        new BufferedImage(width, Resize.length(shown.height(), step), BufferedImage.TYPE_INT_RGB);
    int[] colors = pixels(image);
    long gain = (255L << Short.SIZE) / Math.max(1, white);
    int red = SATURATED.getRGB();
    for (int y = 0; y < image.getHeight(); y++) {
      int from = all.index(shown.x(), shown.y() + y * step);
      for (int x = 0; x < width; x++) {
        int count = frame[from + x * step] & 0xffff;
        colors[y * width + x] =
            count >= ceiling ? red : (int) Math.min(255, (count * gain) >> Short.SIZE) * 0x010101;
      }
    }
    return image;
  }
}
