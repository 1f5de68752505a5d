package org.spectralmargins.imagej;

import java.awt.Color;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Region;
import org.spectralmargins.report.polarimetry.ColorScale;
import org.spectralmargins.scan.live.LiveMap;
import org.spectralmargins.scan.live.LivePicture;
import org.spectralmargins.scan.live.LiveScene;

/** Draws a live scene: the picture with its tint, and beside it any maps. */
public final class LiveCanvas extends JComponent {
  private static final int SIDE_PX = 640;
  private static final int CAPTION_PX = 22;
  private static final int CROSS_PX = 8;
  private static final int GAP_PX = 4;
  private static final int BAR_PX = 90;

  /** Two for a polarimeter, whose picture and three maps make a square. */
  private final int panes;

  private transient LiveScene scene;

  public LiveCanvas(LiveScene first, boolean hasMaps) {
    this.scene = first;
    this.panes = hasMaps ? 2 : 1;
    setPreferredSize(new Dimension(hasMaps ? 800 : SIDE_PX, SIDE_PX + CAPTION_PX));
    setOpaque(true);
    setFocusable(true);
    setCursor(Cursor.getPredefinedCursor(Cursor.CROSSHAIR_CURSOR));
  }

  public void display(LiveScene next) {
    scene = next;
    repaint();
  }

  /** Of each picture on the screen. */
  public int pictureWidth() {
    return place(0).width;
  }

  /** The part of the frame that is in view. */
  Region shown() {
    return scene.picture().map(LivePicture::shown).orElse(scene.camera().bounds());
  }

  /** The camera's pixels from the middle of the frame to a point; none beside the pictures. */
  Optional<Point2D> offsetAt(Point point) {
    return IntStream.range(0, panes * panes)
        .mapToObj(this::place)
        .filter(place -> place.contains(point))
        .findFirst()
        .map(
            place ->
                new Point2D.Double(
                    (point.x - place.getCenterX()) * shown().width() / place.width,
                    (point.y - place.getCenterY()) * shown().height() / place.height));
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    Graphics2D pen = (Graphics2D) graphics;
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setColor(Color.DARK_GRAY);
    pen.fillRect(0, 0, getWidth(), getHeight());
    Rectangle first = place(0);
    scene
        .picture()
        .ifPresent(
            picture ->
                pen.drawImage(picture.image(), first.x, first.y, first.width, first.height, null));
    scene.tint().ifPresent(tint -> drawOverFrame(pen, tint, first));
    caption(pen, first, describe());
    pen.setColor(Palette.YELLOW);
    int x = (int) first.getCenterX();
    int y = (int) first.getCenterY();
    pen.drawLine(x - CROSS_PX, y, x + CROSS_PX, y);
    pen.drawLine(x, y - CROSS_PX, x, y + CROSS_PX);
    for (int i = 0; i < scene.maps().size(); i++) {
      drawMap(pen, scene.maps().get(i), place(i + 1));
    }
    if (panes > 1 && scene.maps().isEmpty()) {
      caption(pen, place(1), "The maps follow after 16 frames at rest.");
    }
  }

  private String describe() {
    double widthUm = shown().width() * scene.camera().pixelSizeUm();
    return (Double.isNaN(widthUm)
            ? "Pixel size not measured"
            : Numbers.format(widthUm, 3) + " um wide")
        + (scene.camera().simulated() ? ", simulated" : "")
        + (scene.isLent()
            ? ". Another command has the microscope."
            : scene.isPaused() ? ". Paused." : "");
  }

  private void drawMap(Graphics2D pen, LiveMap map, Rectangle place) {
    pen.drawImage(map.image(), place.x, place.y, place.width, place.height, null);
    caption(pen, place, map.title());
    ColorScale scale = map.scale();
    String high = " " + Numbers.format(scale.high()) + scale.unit();
    String low = Numbers.format(scale.low()) + " ";
    FontMetrics font = pen.getFontMetrics();
    int left = place.x + place.width - font.stringWidth(high) - BAR_PX;
    pen.drawString(low, left - font.stringWidth(low), place.y - 6);
    pen.drawString(high, left + BAR_PX, place.y - 6);
    for (int i = 0; i < BAR_PX; i++) {
      pen.setColor(new Color(scale.rgb(scale.at(i / (BAR_PX - 1.0)))));
      pen.drawLine(left + i, place.y - 16, left + i, place.y - 6);
    }
  }

  /** Draws the part that is in view of an image that covers the whole frame. */
  private void drawOverFrame(Graphics2D pen, BufferedImage image, Rectangle place) {
    double across = (double) place.width / shown().width();
    double down = (double) place.height / shown().height();
    Graphics clipped = pen.create(place.x, place.y, place.width, place.height);
    clipped.drawImage(
        image,
        (int) (-shown().x() * across),
        (int) (-shown().y() * down),
        (int) Math.round(scene.camera().width() * across),
        (int) Math.round(scene.camera().height() * down),
        null);
    clipped.dispose();
  }

  private static void caption(Graphics2D pen, Rectangle place, String text) {
    pen.setColor(Color.WHITE);
    pen.drawString(text, place.x + 2, place.y - 6);
  }

  /** Where a picture goes, as large as its pane allows. */
  private Rectangle place(int pane) {
    int paneWidth = getWidth() / panes;
    int paneHeight = getHeight() / panes;
    double zoom =
        Math.min(
            (paneWidth - 2.0 * GAP_PX) / shown().width(),
            (double) (paneHeight - CAPTION_PX - GAP_PX) / shown().height());
    int width = (int) (zoom * shown().width());
    int height = (int) (zoom * shown().height());
    return new Rectangle(
        pane % panes * paneWidth + (paneWidth - width) / 2,
        pane / panes * paneHeight + (paneHeight + CAPTION_PX - GAP_PX - height) / 2,
        width,
        height);
  }
}
