package org.spectralmargins.imagej;

import java.awt.BorderLayout;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.scan.live.LiveMicroscope;
import org.spectralmargins.scan.live.LivePicture;
import org.spectralmargins.scan.live.LiveScene;

/** The controls and the figures beside the live picture. */
final class LivePanel extends SidePanel {
  private static final int WIDTH_PX = 270;
  private static final double LONGEST_MS = 60_000;
  private static final String KEYS =
      """
      Click or arrows: move the stage
      Wheel or Page Up, Down: focus
      Shift: larger steps.  Esc: stop\
      """;

  private final JComboBox<String> band;
  private final JTextField exposure = new JTextField();
  private final LiveHistogram histogram = new LiveHistogram();
  private final JLabel saturation = new JLabel(" ");
  private final JLabel sharpness = new JLabel(" ");
  private final JLabel position = new JLabel(" ");
  private final JLabel marks = new JLabel(" ");
  private final JCheckBox pause = new JCheckBox("Pause");
  private final JCheckBox tint = new JCheckBox("Tint", true);
  private final JTextArea status = text("", 5);
  private transient @Nullable LiveScene shown;

  /** What opens the dialog of another command. */
  interface Actions {
    void measurePixels();

    void scan();

    void takeMuellerImage();

    /** Gives the keys back to the picture. */
    void edited();
  }

  LivePanel(LiveMicroscope live, Actions actions) {
    super(WIDTH_PX);
    add(text(KEYS, 3), BorderLayout.SOUTH);
    band =
        new JComboBox<>(
            live.scene().camera().metadata("").channels().stream()
                .map(Channel::name)
                .toArray(String[]::new));
    band.setFocusable(false);
    band.addActionListener(
        event -> {
          if (shown != null && band.getSelectedIndex() != shown.band()) {
            live.setBand(band.getSelectedIndex());
          }
        });
    exposure.addActionListener(
        event -> {
          typedExposure().ifPresent(live::setExposureMs);
          actions.edited();
        });
    exposure.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusLost(FocusEvent event) {
            if (shown != null && !exposure.getText().equals(exposureText(shown))) {
              typedExposure().ifPresent(live::setExposureMs);
            }
          }
        });
    JCheckBox zoom = new JCheckBox("Zoom");
    onTick(zoom, live::setZoomed);
    onTick(pause, live::setPaused);
    onTick(tint, live::setTinting);
    tint.setEnabled(live.settings().model().isPresent());
    tint.setSelected(tint.isEnabled());

    addRow(new JLabel("Band"), band);
    addRow(new JLabel("Exposure (ms)"), exposure);
    addRow(button("Auto exposure", live::autoExpose), button("Focus", live::autofocus));
    Stream.of(histogram, saturation, sharpness, position).forEach(this::addRow);
    addRow(zoom, tint, pause);
    JButton measure = button("Pixel size...", actions::measurePixels);
    if (live.settings().polarimeter().isPresent()) {
      addRow(measure, button("Take image...", actions::takeMuellerImage));
    } else {
      addRow(measure, button("Mark glass", live::markBlank));
      addRow(button("Mark corner", live::markCorner), button("Clear corners", live::clearCorners));
      addRow(marks);
      addRow(button("Scan...", actions::scan));
    }
    addRow(status);
  }

  void display(LiveScene scene) {
    LiveScene before = shown;
    shown = scene;
    // Only a change is copied into a control, so that what the user is choosing or typing stays.
    if (before == null || before.band() != scene.band() || before.isLent()) {
      band.setSelectedIndex(scene.band());
    }
    if (before == null || before.exposureMs() != scene.exposureMs() || before.isLent()) {
      exposure.setText(exposureText(scene));
    }
    pause.setSelected(scene.isPaused());
    tint.setSelected(tint.isEnabled() && scene.isTinting());
    scene.picture().ifPresent(this::display);
    Position at = scene.position();
    position.setText(
        String.format(Locale.ROOT, "X %.0f   Y %.0f   Z %.1f um", at.xUm(), at.yUm(), at.zUm()));
    marks.setText(
        "Corners: %s.  Glass: %s."
            .formatted(
                scene.marks().corners().size(),
                scene.marks().blank().isPresent() ? "marked" : "not marked"));
  }

  void say(String sentence) {
    status.setText(sentence);
  }

  private void display(LivePicture picture) {
    histogram.display(picture);
    saturation.setText(
        "Saturated: %s%% at %s"
            .formatted(Numbers.format(100 * picture.saturated(), 2), picture.ceiling()));
    saturation.setForeground(
        picture.saturated() > 0 ? LivePicture.SATURATED : sharpness.getForeground());
    sharpness.setText("Brenner score: " + Numbers.format(picture.brenner(), 3));
  }

  private OptionalDouble typedExposure() {
    String text = exposure.getText().strip();
    double milliseconds = text.matches("\\d{0,9}\\.?\\d{1,9}") ? Double.parseDouble(text) : 0;
    if (milliseconds > 0 && milliseconds <= LONGEST_MS) {
      return OptionalDouble.of(milliseconds);
    }
    say(
        "The exposure must be a number above 0 and up to %s ms."
            .formatted(Numbers.format(LONGEST_MS)));
    exposure.setText(shown == null ? "" : exposureText(shown));
    return OptionalDouble.empty();
  }

  private static String exposureText(LiveScene scene) {
    return Numbers.format(scene.exposureMs(), 4);
  }

  private static void onTick(JCheckBox box, Consumer<Boolean> action) {
    box.setFocusable(false);
    box.addActionListener(event -> action.accept(box.isSelected()));
  }
}
