package org.spectralmargins.imagej;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.util.Collections;
import java.util.List;
import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.scan.live.LivePicture;

/** A frame's histogram on a square-root scale, with a red bar at its end for what is saturated. */
final class LiveHistogram extends JComponent {
  private static final int SATURATED_PX = 8;
  private static final int LEAST_SATURATED_PX = 8;

  private transient @Nullable LivePicture picture;

  LiveHistogram() {
    setPreferredSize(new Dimension(0, 70));
  }

  void display(LivePicture next) {
    picture = next;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics pen) {
    pen.setColor(Color.WHITE);
    pen.fillRect(0, 0, getWidth(), getHeight());
    if (picture == null) {
      return;
    }
    List<Double> shares = picture.histogram();
    double highest = Math.max(Collections.max(shares), picture.saturated());
    int width = getWidth() - SATURATED_PX;
    pen.setColor(Color.GRAY);
    pen.drawLine(width - 1, 0, width - 1, getHeight());
    for (int x = 0; x < width; x++) {
      int height = height(shares.get(x * shares.size() / width) / highest);
      pen.fillRect(x, getHeight() - height, 1, height);
    }
    if (picture.saturated() > 0) {
      int height = Math.max(LEAST_SATURATED_PX, height(picture.saturated() / highest));
      pen.setColor(LivePicture.SATURATED);
      pen.fillRect(width, getHeight() - height, SATURATED_PX, height);
    }
  }

  private int height(double share) {
    return (int) Math.ceil(getHeight() * Math.sqrt(share));
  }
}
