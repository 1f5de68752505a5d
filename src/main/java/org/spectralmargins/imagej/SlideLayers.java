package org.spectralmargins.imagej;

import ij.gui.ImageCanvas;
import ij.gui.ImageRoi;
import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Region;
import org.spectralmargins.live.LiveTraining;
import org.spectralmargins.live.Preview;
import org.spectralmargins.live.Strokes;
import org.spectralmargins.margin.Tracer;
import org.spectralmargins.windows.Viewport;

/** Draws a slide's colours, the prediction and the strokes over the visible part of its window. */
final class SlideLayers extends ImageRoi {
  private static final double STROKE_OPACITY = 0.75;

  private final transient LiveTraining training;
  private final int slide;
  private final transient Supplier<Style> styles;
  private final transient Colours colours;
  private final transient Map<Region, Drawn> drawn = new HashMap<>();

  /** How the user wants it shown. */
  record Style(float opacity, double threshold, boolean showsDoubt, boolean showsColours) {}

  private record Drawn(Preview.Piece piece, Style style, BufferedImage picture) {}

  SlideLayers(LiveTraining training, int slide, Supplier<Style> styles, Runnable repaint) {
    super(0, 0, new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB));
    this.training = training;
    this.slide = slide;
    this.styles = styles;
    this.colours = new Colours(training.state().slides().get(slide).image(), repaint);
    setName("painting");
  }

  @Override
  public void drawOverlay(Graphics graphics) {
    ImageCanvas canvas = imp == null ? null : imp.getCanvas();
    if (canvas == null) {
      return;
    }
    Viewport viewport = Viewport.of(imp);
    Region visible = viewport.toSlide(canvas.getSrcRect());
    double zoom = canvas.getMagnification() / viewport.step();
    Style style = styles.get();
    Graphics2D pen = (Graphics2D) graphics.create();
    pen.scale(zoom, zoom);
    pen.translate(-visible.x(), -visible.y());
    Cube image = training.state().slides().get(slide).image();
    pen.clipRect(0, 0, image.width(), image.height());
    if (style.showsColours() && (viewport.step() > 1 || imp.getBitDepth() != 24)) {
      colours.draw(pen, visible, zoom);
    }
    pen.setComposite(AlphaComposite.SrcOver.derive(style.opacity()));
    for (Preview.Piece piece : training.state().preview().lookAt(image, visible)) {
      Region cells = piece.probabilities().bounds();
      AffineTransform place = AffineTransform.getScaleInstance(piece.cellPx(), piece.cellPx());
      place.translate(cells.x(), cells.y());
      pen.drawImage(picture(piece, style), place, null);
    }
    training.strokes(slide).ifPresent(strokes -> draw(strokes, pen, zoom));
    pen.dispose();
  }

  private void draw(Strokes strokes, Graphics2D pen, double zoom) {
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setStroke(new BasicStroke((float) (1 / zoom)));
    pen.setComposite(AlphaComposite.SrcOver.derive((float) STROKE_OPACITY));
    strokes
        .byClass()
        .forEach(
            (name, pieces) -> {
              for (Shape shape : pieces.stream().map(Tracer::toShape).toList()) {
                pen.setColor(training.colorOf(name));
                pen.fill(shape);
                pen.setColor(Color.WHITE);
                pen.draw(shape);
              }
            });
  }

  private BufferedImage picture(Preview.Piece piece, Style style) {
    Region cells = piece.probabilities().bounds();
    Drawn last = drawn.get(cells);
    if (last != null && last.piece.equals(piece) && last.style.equals(style)) {
      return last.picture;
    }
    int[] argb = new int[cells.area()];
    Arrays.setAll(argb, cell -> colour(piece.probabilities().planes(), cell, style));
    BufferedImage picture =
        new BufferedImage(cells.width(), cells.height(), BufferedImage.TYPE_INT_ARGB);
    picture.getRaster().setDataElements(0, 0, cells.width(), cells.height(), argb);
    drawn.put(cells, new Drawn(piece, style, picture));
    return picture;
  }

  /** The positive class from its threshold on, and else the likeliest of the others. */
  private int colour(float[][] probabilities, int cell, Style style) {
    int positive = training.positive();
    int other = positive == 0 ? 1 : 0;
    for (int label = 0; label < probabilities.length; label++) {
      other =
          label != positive && probabilities[label][cell] > probabilities[other][cell]
              ? label
              : other;
    }
    float own = probabilities[positive][cell];
    if (Float.isNaN(own)) {
      return 0;
    }
    if (style.showsDoubt()) {
      double doubt = Math.min(1, 3 * (1 - Math.max(own, probabilities[other][cell])));
      return (int) (255 * doubt) << 24 | (Palette.YELLOW.getRGB() & 0xffffff);
    }
    return Palette.ofClass(own >= style.threshold() ? positive : other).getRGB();
  }
}
