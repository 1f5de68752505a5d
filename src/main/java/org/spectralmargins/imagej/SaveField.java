package org.spectralmargins.imagej;

import ij.gui.GenericDialog;
import ij.io.OpenDialog;
import java.awt.Button;
import java.awt.Component;
import java.awt.FileDialog;
import java.awt.TextField;
import java.util.Arrays;

/**
 * A file field for a file that does not exist yet. ImageJ's own can browse only to one that does.
 */
final class SaveField {
  private SaveField() {}

  static void add(GenericDialog dialog, String label, int columns) {
    dialog.addFileField(label, "", columns);
    TextField field = (TextField) dialog.getStringFields().lastElement();
    for (Component sibling : field.getParent().getComponents()) {
      if (sibling instanceof Button browse) {
        Arrays.stream(browse.getActionListeners()).forEach(browse::removeActionListener);
        browse.addActionListener(event -> choose(dialog, label, field));
      }
    }
  }

  private static void choose(GenericDialog dialog, String label, TextField field) {
    FileDialog chooser = new FileDialog(dialog, label, FileDialog.SAVE);
    chooser.setDirectory(OpenDialog.getLastDirectory());
    chooser.setVisible(true);
    if (chooser.getFile() != null) {
      field.setText(chooser.getDirectory() + chooser.getFile());
    }
  }
}
