package org.spectralmargins.report;

import ij.ImagePlus;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.margin.Comparison;
import org.spectralmargins.spectral.Colors;

/**
 * A colour picture with outlines over it, and perhaps a map of probabilities between the two.
 *
 * @param extent the pixel coordinates of the outlines. The picture and the map may be coarser.
 * @param slide the cube that the picture shows, if it is at hand
 */
public record Figure(
    Extent extent,
    Layer picture,
    @Nullable Layer probability,
    List<Outline> outlines,
    @Nullable Cube slide) {
  private static final int MOST_OPAQUE = 110;

  public Figure(Extent extent, Layer picture, @Nullable Layer probability, List<Outline> outlines) {
    this(extent, picture, probability, outlines, null);
  }

  /** An image whose pixels are {@code step} pixels of the figure wide. */
  public record Layer(Cube image, double step) {
    private static final int MOST_AVERAGED = 2;

    Layer shrunkTo(int side) {
      double factor = Math.ceil((double) Math.max(image.width(), image.height()) / side);
      // Averaging would read all of a slide, so most of the way is done by skipping pixels.
      int skip = (int) Math.max(1, factor / MOST_AVERAGED);
      return new Layer(Resize.of(Overview.of(image, skip), factor / skip), step * factor);
    }
  }

  /** Both sides of a comparison, over the slide or else over white. */
  public static Figure of(Comparison comparison, Optional<Cube> slide) {
    Extent extent = comparison.extent();
    Metadata plain =
        Metadata.of("Truth (blue) and prediction (orange)", List.of())
            .withPixelSizeUm(extent.pixelSizeUm());
    Cube white = Cube.constant(extent.width(), extent.height(), plain.deriveRgb(), 255);
    Cube picture = slide.map(Colors::picture).orElse(white).withName(plain.name());
    return new Figure(extent, new Layer(picture, 1), null, comparison.outlines());
  }

  /** The probability map as a translucent tint, clear where it is 0 or NaN. */
  public static BufferedImage tint(Cube probability) {
    float[] values = probability.load(Progress.Task.NONE)[0];
    int[] argb = new int[values.length];
    int rgb = Palette.YELLOW.getRGB() & 0xffffff;
    Arrays.setAll(argb, i -> Math.round(values[i] * MOST_OPAQUE) << 24 | rgb);
    BufferedImage tint =
        new BufferedImage(probability.width(), probability.height(), BufferedImage.TYPE_INT_ARGB);
    tint.setRGB(0, 0, tint.getWidth(), tint.getHeight(), argb, 0, tint.getWidth());
    return tint;
  }

  /** A part of the picture with its outlines, widened to whole pixels of the picture. */
  Figure crop(Region part) {
    double step = picture.step();
    int x = (int) (part.x() / step);
    int y = (int) (part.y() / step);
    Region kept =
        new Region(
                x,
                y,
                (int) Math.ceil(part.right() / step) - x,
                (int) Math.ceil(part.bottom() / step) - y)
            .intersect(picture.image().bounds());
    Rectangle2D seen =
        new Rectangle2D.Double(x * step, y * step, kept.width() * step, kept.height() * step);
    AffineTransform shift = AffineTransform.getTranslateInstance(-seen.getX(), -seen.getY());
    return new Figure(
        new Extent((int) seen.getWidth(), (int) seen.getHeight(), extent.pixelSizeUm()),
        new Layer(picture.image().crop(kept), step),
        null,
        outlines.stream()
            .filter(outline -> outline.isLine() || outline.shape().getBounds2D().intersects(seen))
            .map(outline -> outline.transformed(shift))
            .toList());
  }

  /** The picture with the outlines drawn into it. */
  public Cube flatten() {
    ImagePlus image = ImagePlusCubes.toImage(picture.image(), Progress.Task.NONE);
    BufferedImage canvas = image.getProcessor().getBufferedImage();
    Graphics2D pen = canvas.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.scale(1 / picture.step(), 1 / picture.step());
    pen.setStroke(
        new BasicStroke(
            (float)
                Math.max(2 * picture.step(), Math.max(extent.width(), extent.height()) / 400.0)));
    for (Outline outline : outlines) {
      pen.setColor(outline.color());
      pen.draw(outline.shape());
    }
    pen.dispose();
    return ImagePlusCubes.toCube(new ImagePlus(image.getTitle(), canvas))
        .withMetadata(picture.image().metadata());
  }
}
