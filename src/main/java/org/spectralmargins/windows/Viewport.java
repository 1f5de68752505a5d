package org.spectralmargins.windows;

import static java.util.Objects.requireNonNull;

import ij.ImagePlus;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.OutlineLabels;

/**
 * How a window shows a cube: as it is, as a colour picture or, where a plane is too large for
 * ImageJ or for the memory, as an overview. Commands on such a window get the cube itself, and its
 * ROIs in the cube's pixels.
 *
 * @param source null for a window that holds the cube's own pixels
 * @param step the cube's pixels in the side of one of the window's
 * @param isPicture whether it shows the colours of a cube that has other channels
 */
public record Viewport(@Nullable Source source, int step, boolean isPicture) {
  private static final String PROPERTY = "spectral-margins-viewport";
  private static final Viewport PLAIN = new Viewport(null, 1, false);
  private static final int OVERVIEW_SIDE = 4096;

  /** A picture, its tint, and ImageJ's copies of both for the screen. */
  private static final int BYTES_A_PIXEL = 32;

  static Viewport fitting(Source source, boolean isPicture) {
    Cube cube = source.cube();
    long most = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / BYTES_A_PIXEL);
    double side = Math.min(OVERVIEW_SIDE, Math.sqrt((double) most));
    int step =
        cube.pixelCount() <= most ? 1 : Resize.length(Math.max(cube.width(), cube.height()), side);
    return step == 1 && !isPicture ? PLAIN : new Viewport(source, step, isPicture);
  }

  /** An overview that the user has cropped or resized no longer stands for its slide. */
  public static Viewport of(ImagePlus image) {
    return image.getProperty(PROPERTY) instanceof Viewport viewport
            && (viewport.isPicture || viewport.fits(image))
        ? viewport
        : PLAIN;
  }

  /** A picture that was cropped or turned would otherwise pass for a colour slide. */
  Viewport requireTrueTo(ImagePlus image) {
    if (isPicture && (!fits(image) || image.changes)) {
      throw new BadInputException(
          "%s was changed, so it no longer stands for %s; use that cube, or a duplicate of the picture for its colours alone."
              .formatted(image.getTitle(), requireNonNull(source).cube().name()));
    }
    return this;
  }

  private boolean fits(ImagePlus image) {
    return source != null
        && image.getWidth() == Math.max(1, source.cube().width() / step)
        && image.getHeight() == Math.max(1, source.cube().height() / step);
  }

  /** What the window holds of a cube that has the slide's size. */
  Cube shown(Cube cube) {
    return step == 1
        ? cube
        : Overview.of(cube, step).withName(cube.name() + " (overview 1:" + step + ")");
  }

  void attachTo(ImagePlus image) {
    image.setProperty(PROPERTY, this);
  }

  Outline toWindow(Outline outline) {
    return step == 1
        ? outline
        : outline.transformed(AffineTransform.getScaleInstance(1.0 / step, 1.0 / step));
  }

  public Outline toSlide(Outline outline) {
    return step == 1 ? outline : outline.transformed(AffineTransform.getScaleInstance(step, step));
  }

  public Region toSlide(Rectangle box) {
    return new Region(box.x * step, box.y * step, box.width * step, box.height * step);
  }

  public OutlineLabels toSlide(OutlineLabels labels) {
    return step == 1
        ? labels
        : new OutlineLabels(
            labels.source(),
            labels.outlines().stream().map(this::toSlide).toList(),
            Optional.empty());
  }
}
