package org.spectralmargins.report;

import ij.ImagePlus;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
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
  public record Layer(Cube image, double step) {}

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

  /** The picture with the outlines drawn into it. */
  public Cube flatten() {
    ImagePlus image = ImagePlusCubes.toImage(picture.image(), Progress.Task.NONE);
    BufferedImage canvas = image.getProcessor().getBufferedImage();
    Graphics2D pen = canvas.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.scale(1 / picture.step(), 1 / picture.step());
    pen.setStroke(new BasicStroke(Math.max(2, Math.max(extent.width(), extent.height()) / 400f)));
    for (Outline outline : outlines) {
      pen.setColor(outline.color());
      pen.draw(outline.shape());
    }
    pen.dispose();
    return ImagePlusCubes.toCube(new ImagePlus(image.getTitle(), canvas))
        .withMetadata(picture.image().metadata());
  }
}
