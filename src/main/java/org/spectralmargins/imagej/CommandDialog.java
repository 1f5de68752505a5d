package org.spectralmargins.imagej;

import static java.util.Objects.requireNonNull;

import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.GenericDialog;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Color;
import java.awt.TextField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.report.Html;

/** A command's dialog, built from its options. */
final class CommandDialog {
  private static final int LINE = 80;
  private static final int PATH_COLUMNS = 36;
  private static final int NUMBER_COLUMNS = 10;

  /** What was typed for a run that failed, so that the user need only mend it. */
  private static final Map<String, Map<String, String>> ATTEMPTS = new ConcurrentHashMap<>();

  private final CommandSpec command;
  private final GenericDialog dialog;
  private final Map<Option, Control> controls = new LinkedHashMap<>();

  private record Control(Supplier<String> getter, Consumer<String> setter) {}

  CommandDialog(CommandSpec command) {
    this.command = command;
    dialog = new GenericDialog(command.title());
    dialog.addMessage(wrap(command.description()));
    Map<String, String> attempt = ATTEMPTS.getOrDefault(command.name(), Map.of());
    for (Option option : command.options()) {
      Control control = add(option);
      control.setter().accept(attempt.getOrDefault(option.key(), remembered(option)));
      controls.put(option, control);
    }
    dialog.addMessage(wrap(hint()), null, Color.DARK_GRAY);
    dialog.addButton(
        "Restore defaults",
        event ->
            controls.forEach((option, control) -> control.setter().accept(option.defaultText())));
    dialog.addHelp(helpPage());
  }

  /**
   * Shows the dialog and returns its values.
   *
   * @throws CancellationException if the user cancels it
   */
  Map<String, String> ask() {
    dialog.showDialog();
    if (dialog.wasCanceled()) {
      forgetAttempt(command);
      throw new CancellationException();
    }
    Map<String, String> values = new LinkedHashMap<>();
    controls.forEach(
        (option, control) -> {
          String value = control.getter().get().strip();
          values.put(option.key(), value);
          if (option.isRemembered()) {
            remember(command, option.key(), value);
          }
        });
    ATTEMPTS.put(command.name(), values);
    return values;
  }

  static void forgetAttempt(CommandSpec command) {
    ATTEMPTS.remove(command.name());
  }

  static void remember(CommandSpec command, String key, String value) {
    Prefs.set(preference(command, key), value);
  }

  static String wrap(String text) {
    return text.replaceAll("(.{1," + LINE + "})(?: |$)", "$1\n").strip();
  }

  private static String preference(CommandSpec command, String key) {
    return "spectralmargins." + command.name() + "." + key;
  }

  private String remembered(Option option) {
    return option.isRemembered()
        ? Prefs.get(preference(command, option.key()), option.defaultText())
        : option.defaultText();
  }

  private Control add(Option option) {
    switch (option.kind()) {
      case BOOLEAN -> {
        dialog.addCheckbox(option.label(), false);
        Checkbox box = (Checkbox) dialog.getCheckboxes().lastElement();
        return new Control(
            () -> String.valueOf(box.getState()), text -> box.setState(Boolean.parseBoolean(text)));
      }
      case CHOICE -> {
        // An empty first entry stands for a choice that has no default.
        Stream<String> none = option.defaultText().isEmpty() ? Stream.of("") : Stream.empty();
        dialog.addChoice(
            option.label(),
            Stream.concat(none, option.choices().stream()).toArray(String[]::new),
            "");
        Choice choice = (Choice) dialog.getChoices().lastElement();
        return new Control(choice::getSelectedItem, choice::select);
      }
      case FILE -> dialog.addFileField(option.label(), "", PATH_COLUMNS);
      case FOLDER -> dialog.addDirectoryField(option.label(), "", PATH_COLUMNS);
      case NEW_FILE -> SaveField.add(dialog, option.label(), PATH_COLUMNS);
      case TEXT -> dialog.addStringField(option.label(), "", 2 * NUMBER_COLUMNS);
      case INTEGER, NUMBER -> dialog.addStringField(option.label(), "", NUMBER_COLUMNS);
    }
    TextField field = (TextField) dialog.getStringFields().lastElement();
    return new Control(field::getText, field::setText);
  }

  private String hint() {
    ImagePlus active = WindowManager.getCurrentImage();
    boolean takesActive =
        active != null
            && controls.keySet().stream().anyMatch(o -> o.help().contains("active image"));
    String image =
        takesActive
            ? "With no file given, the active image is used: "
                + requireNonNull(active).getTitle()
                + ". "
            : "";
    return image + "Help explains each field.";
  }

  private String helpPage() {
    StringBuilder page =
        new StringBuilder("<html><body style='width: 460px; font-family: sans-serif'>");
    page.append(
        "<h2>"
            + Html.escape(command.title())
            + "</h2><p>"
            + Html.escape(command.description())
            + "</p>");
    for (Option option : controls.keySet()) {
      page.append(
          "<p><b>%s</b> (macro key <tt>%s</tt>%s)<br>%s</p>"
              .formatted(
                  Html.escape(option.label()),
                  option.key(),
                  option.isRequired() ? ", required" : "",
                  Html.escape(option.help())));
    }
    return page.append("</body></html>").toString();
  }
}
