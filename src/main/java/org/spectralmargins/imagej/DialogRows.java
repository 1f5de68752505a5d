package org.spectralmargins.imagej;

import ij.gui.GUI;
import ij.gui.GenericDialog;
import java.awt.Component;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a dialog's options. They take a second column where one would outgrow a laptop. */
final class DialogRows {
  private static final int MOST_IN_ONE_COLUMN = 13;

  private final GenericDialog dialog;
  private final List<List<Component>> rows = new ArrayList<>();

  DialogRows(GenericDialog dialog) {
    this.dialog = dialog;
  }

  /** Takes the dialog's components from one on as a row. */
  void add(int first, boolean isVisible) {
    List<Component> row =
        IntStream.range(first, dialog.getComponentCount()).mapToObj(dialog::getComponent).toList();
    row.forEach(component -> component.setVisible(isVisible));
    rows.add(row);
  }

  boolean hasHidden() {
    return rows.stream().anyMatch(row -> !row.get(0).isVisible());
  }

  void showAll() {
    rows.forEach(row -> row.forEach(component -> component.setVisible(true)));
    arrange();
    dialog.pack();
    GUI.centerOnImageJScreen(dialog);
  }

  void arrange() {
    GridBagLayout layout = (GridBagLayout) dialog.getLayout();
    List<List<Component>> visible = rows.stream().filter(row -> row.get(0).isVisible()).toList();
    int perColumn = visible.size() > MOST_IN_ONE_COLUMN ? (visible.size() + 1) / 2 : visible.size();
    int top =
        rows.stream().mapToInt(row -> layout.getConstraints(row.get(0)).gridy).min().orElse(0);
    for (int i = 0; i < visible.size(); i++) {
      List<Component> row = visible.get(i);
      for (int part = 0; part < row.size(); part++) {
        GridBagConstraints place = layout.getConstraints(row.get(part));
        // A box has no label of its own, and stands under the fields.
        place.gridx = 2 * (i / perColumn) + part + 2 - row.size();
        place.gridy = top + i % perColumn;
        place.gridwidth = 1;
        place.insets = new Insets(2, part == 0 && row.size() > 1 ? 12 : 0, 2, 0);
        layout.setConstraints(row.get(part), place);
      }
    }
  }
}
