package org.spectralmargins.imagej;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.awt.Insets;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextArea;

/** Rows of controls beside a picture. */
abstract class SidePanel extends JPanel {
  private final int widthPx;
  private final Box rows = Box.createVerticalBox();

  SidePanel(int widthPx) {
    super(new BorderLayout());
    this.widthPx = widthPx;
    setBorder(BorderFactory.createEmptyBorder(4, 8, 8, 8));
    add(rows, BorderLayout.NORTH);
  }

  @Override
  public final Dimension getPreferredSize() {
    return new Dimension(widthPx, super.getPreferredSize().height);
  }

  final void addRow(JComponent... parts) {
    JPanel row = new JPanel(new GridLayout(1, 0, 4, 0));
    row.setBorder(BorderFactory.createEmptyBorder(4, 0, 0, 0));
    Stream.of(parts).forEach(row::add);
    rows.add(row);
  }

  /** It takes no focus, so that the keys stay with the picture. */
  static JButton button(String label, Runnable action) {
    JButton button = new JButton(label);
    button.setMargin(new Insets(2, 0, 2, 0));
    button.setFocusable(false);
    button.addActionListener(event -> action.run());
    return button;
  }

  static JTextArea text(String words, int lines) {
    JTextArea area = new JTextArea(words, lines, 0);
    area.setEditable(false);
    area.setFocusable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setOpaque(false);
    return area;
  }
}
