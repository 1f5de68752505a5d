package org.spectralmargins.imagej;

import ij.IJ;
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
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Panel;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.report.Html;
import org.spectralmargins.windows.Drawings;
import org.spectralmargins.windows.OpenImages;
import org.spectralmargins.windows.Source;

/** A command's dialog, built from its options. It explains the field that the cursor is in. */
final class CommandDialog {

  /** What was typed for a run that failed, so that the user need only mend it. */
  private static final Map<String, Map<String, String>> ATTEMPTS = new ConcurrentHashMap<>();

  private final CommandSpec command;
  private final GenericDialog dialog;
  private final Map<Option, Control> controls = new LinkedHashMap<>();
  private final DialogRows rows;

  CommandDialog(CommandSpec command) {
    this.command = command;
    dialog = new GenericDialog(command.title());
    rows = new DialogRows(dialog);
    addWide(
        () -> dialog.addMessage(Wording.wrap(Wording.inDialog(command.description(), command))));
    subject()
        .ifPresent(line -> addWide(() -> dialog.addMessage(line, IJ.font12.deriveFont(Font.BOLD))));
    command.options().forEach(this::addOption);
    rows.arrange();
    addWide(this::addExplanation);
    addWide(this::addButtons);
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
    Map<String, String> values = values();
    controls.keySet().stream()
        .filter(Option::isRemembered)
        .forEach(option -> remember(command, option.key(), values.getOrDefault(option.key(), "")));
    ATTEMPTS.put(command.name(), values);
    return values;
  }

  private Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    controls.forEach((option, control) -> values.put(option.key(), control.getter().get().strip()));
    return values;
  }

  /** Names the images that the command takes if it is given none. */
  private Optional<String> subject() {
    ImagePlus active = WindowManager.getCurrentImage();
    Optional<Option> main =
        command.options().stream()
            .filter(
                option -> option.help().matches(".*(the active image|ROIs in the ROI Manager).*"))
            .findFirst();
    if (active == null || main.isEmpty()) {
      return Optional.empty();
    }
    try {
      List<ImagePlus> windows =
          main.get().takesImage()
              ? List.of(active)
              : new Drawings(active, OpenImages.collectedRois())
                  .forTraining().stream().map(Drawings.Labelled::window).toList();
      String names =
          windows.stream()
              .map(window -> Source.of(window).cube().name())
              .collect(Collectors.joining(", "));
      return Optional.of(
              Wording.wrap("With \"%s\" empty, this uses %s.".formatted(main.get().label(), names)))
          .filter(line -> !names.isEmpty());
    } catch (BadInputException e) {
      return Optional.of(Wording.wrap(String.valueOf(e.getMessage())));
    }
  }

  /** Adds what spans both columns of options. */
  private void addWide(Runnable adding) {
    adding.run();
    GridBagLayout layout = (GridBagLayout) dialog.getLayout();
    Component added = dialog.getComponent(dialog.getComponentCount() - 1);
    GridBagConstraints place = layout.getConstraints(added);
    place.gridwidth = GridBagConstraints.REMAINDER;
    layout.setConstraints(added, place);
  }

  static void forgetAttempt(CommandSpec command) {
    ATTEMPTS.remove(command.name());
  }

  static void remember(CommandSpec command, String key, String value) {
    Prefs.set(preference(command, key), value);
    if (ATTEMPTS.containsKey(command.name())) {
      prefill(command, Map.of(key, value));
    }
  }

  /** Has the next dialog of a command start with some values. */
  static void prefill(CommandSpec command, Map<String, String> values) {
    Map<String, String> all = new HashMap<>(ATTEMPTS.getOrDefault(command.name(), Map.of()));
    all.putAll(values);
    ATTEMPTS.put(command.name(), all);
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
    Control control = Control.add(dialog, option, () -> Offers.of(option, values()));
    control.setter().accept(value);
    controls.put(option, control);
    rows.add(first, !option.isRare() || !value.equals(option.defaultText()));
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

  private String explain(Option option) {
    return Wording.wrap(option.label() + ": " + Wording.inDialog(option.help(), command));
  }

  private void addButtons() {
    Panel buttons = new Panel(new FlowLayout(FlowLayout.LEFT, 5, 0));
    Button defaults = new Button("Restore defaults");
    defaults.addActionListener(
        event ->
            controls.forEach((option, control) -> control.setter().accept(option.defaultText())));
    buttons.add(defaults);
    if (rows.hasHidden()) {
      Button more = new Button("More settings");
      more.addActionListener(
          event -> {
            more.setEnabled(false);
            rows.showAll();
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
