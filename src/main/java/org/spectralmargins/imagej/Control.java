package org.spectralmargins.imagej;

import ij.gui.GenericDialog;
import ij.io.DirectoryChooser;
import ij.io.OpenDialog;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.FileDialog;
import java.awt.MenuItem;
import java.awt.PopupMenu;
import java.awt.TextField;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.image.BadInputException;

/**
 * The row of a dialog that edits one option, as text.
 *
 * @param input the component that takes the focus
 */
record Control(Component input, Supplier<String> getter, Consumer<String> setter) {
  private static final int PATH_COLUMNS = 24;
  private static final int NUMBER_COLUMNS = 10;

  /** {@code offers} gives what to list beside the field, if there is such a list. */
  static Control add(GenericDialog dialog, Option option, Supplier<List<String>> offers) {
    switch (option.kind()) {
      case BOOLEAN -> {
        return addCheckbox(dialog, option);
      }
      case CHOICE -> {
        return addChoice(dialog, option);
      }
      case FOLDER -> dialog.addDirectoryField(option.label(), "", PATH_COLUMNS);
      case FILE, NEW_FILE, TEXT -> dialog.addFileField(option.label(), "", PATH_COLUMNS);
      case INTEGER, NUMBER -> dialog.addStringField(option.label(), "", NUMBER_COLUMNS);
    }
    TextField field = (TextField) dialog.getStringFields().lastElement();
    if (option.kind() == Option.Kind.NEW_FILE || option.kind() == Option.Kind.TEXT) {
      // ImageJ's own button can browse only to a file that exists.
      field.getParent().remove(1);
    }
    if (option.kind() == Option.Kind.NEW_FILE) {
      addButton(field, "Browse", () -> chooseNewFile(dialog, option.label(), field));
    }
    if (option.mayBeFolder()) {
      addButton(field, "Folder", () -> chooseFolder(option.label(), field));
    }
    if (Offers.existFor(option)) {
      addButton(field, "List", () -> new Thread(() -> list(offers, field), "Listing").start());
    }
    return new Control(field, field::getText, field::setText);
  }

  private static void addButton(TextField field, String label, Runnable action) {
    Button button = new Button(label);
    button.addActionListener(event -> action.run());
    field.getParent().add(button);
  }

  private static void chooseNewFile(GenericDialog dialog, String label, TextField field) {
    FileDialog chooser = new FileDialog(dialog, label, FileDialog.SAVE);
    chooser.setDirectory(OpenDialog.getLastDirectory());
    chooser.setVisible(true);
    if (chooser.getFile() != null) {
      field.setText(chooser.getDirectory() + chooser.getFile());
    }
  }

  private static void chooseFolder(String label, TextField field) {
    Optional.ofNullable(new DirectoryChooser(label).getDirectory()).ifPresent(field::setText);
  }

  private static void list(Supplier<List<String>> offers, TextField field) {
    PopupMenu menu = new PopupMenu();
    String otherwise = "There is nothing to list yet.";
    try {
      for (String offer : offers.get()) {
        menu.add(new MenuItem(offer)).addActionListener(event -> field.setText(offer));
      }
    } catch (BadInputException e) {
      otherwise = String.valueOf(e.getMessage());
    }
    if (menu.getItemCount() == 0) {
      menu.add(new MenuItem(otherwise)).setEnabled(false);
    }
    EventQueue.invokeLater(
        () -> {
          if (field.isShowing()) {
            field.add(menu);
            menu.show(field, 0, field.getHeight());
          }
        });
  }

  private static Control addCheckbox(GenericDialog dialog, Option option) {
    dialog.setInsets(0, 20, 5);
    dialog.addCheckbox(option.label(), false);
    Checkbox box = (Checkbox) dialog.getCheckboxes().lastElement();
    return new Control(
        box,
        () -> String.valueOf(box.getState()),
        text -> box.setState(Boolean.parseBoolean(text)));
  }

  /** An empty first entry stands for a choice that has no default. */
  private static Control addChoice(GenericDialog dialog, Option option) {
    Stream<String> none = option.defaultText().isEmpty() ? Stream.of("") : Stream.empty();
    dialog.addChoice(
        option.label(), Stream.concat(none, option.choices().stream()).toArray(String[]::new), "");
    Choice choice = (Choice) dialog.getChoices().lastElement();
    return new Control(choice, choice::getSelectedItem, choice::select);
  }
}
