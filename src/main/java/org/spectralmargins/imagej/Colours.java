package org.spectralmargins.imagej;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.pixels.PixelInput;

/**
 * The colour picture of a slide's visible part, as fine as the screen. It is made in the
 * background.
 */
final class Colours {
  private final Cube slide;
  private final Runnable repaint;
  private final AtomicBoolean isBusy = new AtomicBoolean();
  private volatile @Nullable Part last;

  /** A region of the slide's overview with this step. Its picture is null if it cannot be read. */
  private record Part(Region region, int step, @Nullable BufferedImage picture) {}

  Colours(Cube slide, Runnable repaint) {
    this.slide = slide;
    this.repaint = repaint;
  }

  /** Draws what there is in the slide's pixels, and asks for what is missing. */
  void draw(Graphics2D pen, Region visible, double zoom) {
    int step = (int) Math.max(1, 1 / zoom);
    Region region = visible.inSquaresOf(step);
    Part ready = last;
    if (ready != null && ready.picture != null) {
      Region place = ready.region.scaled(ready.step);
      pen.drawImage(ready.picture, place.x(), place.y(), place.width(), place.height(), null);
    }
    if ((ready == null || ready.step != step || !ready.region.equals(region))
        && isBusy.compareAndSet(false, true)) {
      Thread thread = new Thread(() -> render(region, step), "Spectral Margins colours");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void render(Region region, int step) {
    BufferedImage picture = null;
    try {
      ModelImage ground = PixelInput.groundOf(Overview.of(slide, step));
      Cube colours = ground.ground().picture(ground.looks());
      picture =
          ImagePlusCubes.toImage(
                  colours.crop(region.intersect(colours.bounds())), Progress.Task.NONE)
              .getBufferedImage();
    } finally {
      last = new Part(region, step, picture);
      isBusy.set(false);
      repaint.run();
    }
  }
}
