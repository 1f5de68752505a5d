package org.spectralmargins.imagej;

import ij.IJ;
import ij.ImagePlus;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.stack.ImagePlusCubes;

/**
 * How a window shows a cube: as it is or, where a plane is too large for ImageJ or for the memory,
 * as an overview. Commands on an overview get the whole slide, and its ROIs in the slide's pixels.
 *
 * @param slide null for a window that is no overview
 * @param step the slide's pixels in the side of one of the window's
 */
record Viewport(@Nullable Cube slide, int step) {
  private static final String PROPERTY = "spectral-margins-viewport";
  private static final Viewport PLAIN = new Viewport(null, 1);
  private static final int OVERVIEW_SIDE = 4096;

  /** A picture, its tint, and ImageJ's copies of both for the screen. */
  private static final int BYTES_A_PIXEL = 32;

  static Viewport fitting(Cube cube) {
    long most = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / BYTES_A_PIXEL);
    if (cube.pixelCount() <= most) {
      return PLAIN;
    }
    double side = Math.min(OVERVIEW_SIDE, Math.sqrt((double) most));
    return new Viewport(cube, Resize.length(Math.max(cube.width(), cube.height()), side));
  }

  /** An overview that the user has cropped or resized no longer stands for its slide. */
  static Viewport of(ImagePlus image) {
    return image.getProperty(PROPERTY) instanceof Viewport viewport && viewport.fits(image)
        ? viewport
        : PLAIN;
  }

  static Cube cubeOf(ImagePlus image) {
    Cube slide = of(image).slide;
    return slide == null ? ImagePlusCubes.toCube(image) : slide;
  }

  private boolean fits(ImagePlus image) {
    return slide != null
        && image.getWidth() == Math.max(1, slide.width() / step)
        && image.getHeight() == Math.max(1, slide.height() / step);
  }

  /** What the window holds of a cube that has the slide's size. */
  Cube shown(Cube cube) {
    return step == 1
        ? cube
        : Overview.of(cube, step).withName(cube.name() + " (overview 1:" + step + ")");
  }

  void attachTo(ImagePlus image) {
    if (slide != null) {
      image.setProperty(PROPERTY, this);
    }
    if (slide != null && image.getWindow() == null) {
      IJ.log(
          "%s is too large for one window, so this is an overview. Select an area and use Open Region to see every pixel."
              .formatted(slide.name()));
    }
  }

  Outline toWindow(Outline outline) {
    return step == 1
        ? outline
        : outline.transformed(AffineTransform.getScaleInstance(1.0 / step, 1.0 / step));
  }

  Outline toSlide(Outline outline) {
    return outline.transformed(AffineTransform.getScaleInstance(step, step));
  }

  Region toSlide(Rectangle box) {
    return new Region(box.x * step, box.y * step, box.width * step, box.height * step);
  }

  Labels toSlide(OutlineLabels labels) {
    return step == 1
        ? labels
        : new OutlineLabels(
            labels.source(),
            labels.outlines().stream().map(this::toSlide).toList(),
            Optional.empty());
  }
}
