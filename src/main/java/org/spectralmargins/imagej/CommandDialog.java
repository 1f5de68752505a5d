package org.spectralmargins.imagej;

import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.GenericDialog;
import ij.gui.MultiLineLabel;
import java.awt.Button;
import java.awt.CardLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.FlowLayout;
import java.awt.GridBagConstraints;
import java.awt.Insets;
import java.awt.Panel;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.report.Html;

/** A command's dialog, built from its options. It explains the field that the cursor is in. */
final class CommandDialog {
  private static final int LINE = 80;

  /** What was typed for a run that failed, so that the user need only mend it. */
  private static final Map<String, Map<String, String>> ATTEMPTS = new ConcurrentHashMap<>();

  private final CommandSpec command;
  private final GenericDialog dialog;
  private final Map<Option, Control> controls = new LinkedHashMap<>();
  private final List<Component> hidden = new ArrayList<>();

  CommandDialog(CommandSpec command) {
    this.command = command;
    dialog = new GenericDialog(command.title());
    dialog.addMessage(wrap(command.description()));
    command.options().forEach(this::addOption);
    addExplanation();
    addButtons();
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
    return Help.wrap(text, LINE);
  }

  private static String preference(CommandSpec command, String key) {
    return "spectralmargins." + command.name() + "." + key;
  }

  /** A rare option is hidden only while it has its default, so that nothing acts unseen. */
  private void addOption(Option option) {
    String remembered =
        option.isRemembered()
            ? Prefs.get(preference(command, option.key()), option.defaultText())
            : option.defaultText();
    String value =
        ATTEMPTS.getOrDefault(command.name(), Map.of()).getOrDefault(option.key(), remembered);
    int first = dialog.getComponentCount();
    Control control = Control.add(dialog, option);
    control.setter().accept(value);
    controls.put(option, control);
    if (option.isRare() && value.equals(option.defaultText())) {
      IntStream.range(first, dialog.getComponentCount())
          .mapToObj(dialog::getComponent)
          .forEach(hidden::add);
      hidden.forEach(component -> component.setVisible(false));
    }
  }

  /** A stack of cards is as large as its largest, so the dialog keeps its size. */
  private void addExplanation() {
    CardLayout cards = new CardLayout();
    Panel panel = new Panel(cards);
    panel.setForeground(Color.DARK_GRAY);
    controls.forEach(
        (option, control) -> {
          panel.add(new MultiLineLabel(explain(option)), option.key());
          control
              .input()
              .addFocusListener(
                  new FocusAdapter() {
                    @Override
                    public void focusGained(FocusEvent event) {
                      cards.show(panel, option.key());
                    }
                  });
        });
    dialog.addPanel(panel, GridBagConstraints.WEST, new Insets(8, 20, 0, 0));
  }

  private static String explain(Option option) {
    ImagePlus active = WindowManager.getCurrentImage();
    String help =
        active == null
            ? option.help()
            : option
                .help()
                .replace("the active image", "the active image (" + active.getTitle() + ")");
    return wrap(option.label() + ": " + help);
  }

  private void addButtons() {
    Panel buttons = new Panel(new FlowLayout(FlowLayout.LEFT, 5, 0));
    Button defaults = new Button("Restore defaults");
    defaults.addActionListener(
        event ->
            controls.forEach((option, control) -> control.setter().accept(option.defaultText())));
    buttons.add(defaults);
    if (!hidden.isEmpty()) {
      Button more = new Button("More settings");
      more.addActionListener(
          event -> {
            hidden.forEach(component -> component.setVisible(true));
            more.setEnabled(false);
            dialog.pack();
          });
      buttons.add(more);
    }
    dialog.addPanel(buttons);
  }

  private String helpPage() {
    StringBuilder page =
        new StringBuilder("<html><body style='width: 460px; font-family: sans-serif'>");
    page.append(
        "<h2>%s</h2><p>%s</p>"
            .formatted(Html.escape(command.title()), Html.escape(command.description())));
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
