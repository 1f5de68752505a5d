package org.spectralmargins.imagej;

import ij.gui.GenericDialog;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.TextField;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.spectralmargins.commands.api.Option;

/**
 * The row of a dialog that edits one option, as text.
 *
 * @param input the component that takes the focus
 */
record Control(Component input, Supplier<String> getter, Consumer<String> setter) {
  private static final int PATH_COLUMNS = 36;
  private static final int TEXT_COLUMNS = 20;
  private static final int NUMBER_COLUMNS = 10;

  static Control add(GenericDialog dialog, Option option) {
    switch (option.kind()) {
      case BOOLEAN -> {
        return addCheckbox(dialog, option);
      }
      case CHOICE -> {
        return addChoice(dialog, option);
      }
      case FILE -> dialog.addFileField(option.label(), "", PATH_COLUMNS);
      case FOLDER -> dialog.addDirectoryField(option.label(), "", PATH_COLUMNS);
      case NEW_FILE -> SaveField.add(dialog, option.label(), PATH_COLUMNS);
      case TEXT -> dialog.addStringField(option.label(), "", TEXT_COLUMNS);
      case INTEGER, NUMBER -> dialog.addStringField(option.label(), "", NUMBER_COLUMNS);
    }
    TextField field = (TextField) dialog.getStringFields().lastElement();
    return new Control(field, field::getText, field::setText);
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
