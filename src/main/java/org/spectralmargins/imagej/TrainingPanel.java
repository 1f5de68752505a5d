package org.spectralmargins.imagej;

import ij.IJ;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.GridLayout;
import java.awt.Insets;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.ButtonGroup;
import javax.swing.DefaultListModel;
import javax.swing.ImageIcon;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSlider;
import javax.swing.JTextArea;
import javax.swing.JToggleButton;
import javax.swing.ListSelectionModel;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.live.LiveTraining;

/** The controls of the window in which a network is trained by painting. */
final class TrainingPanel extends SidePanel {
  private static final int WIDTH_PX = 250;
  private static final String ERASER = "Eraser";

  private final transient Actions actions;
  private final JPanel classes = new JPanel(new GridLayout(0, 2, 4, 4));
  private final transient List<JToggleButton> brushes = new ArrayList<>();
  private final JSlider opacity = new JSlider(0, 100, 35);
  private final JSlider threshold = new JSlider(1, 99, 50);
  private final JLabel thresholdLabel = plain(new JLabel());
  private final JCheckBox doubt = new JCheckBox("Show where it is least sure");
  private final JCheckBox colours = new JCheckBox("Show the slide in colour", true);
  private final DefaultListModel<String> names = new DefaultListModel<>();
  private final JList<String> slides = new JList<>(names);
  private final JTextArea status = text("", 4);
  private transient List<String> classNames = List.of();
  private String positive = "";

  /** What the controls ask for. All are called on the event thread. */
  interface Actions {
    void restyle();

    void undo();

    void addClass();

    void showSlide(int slide);

    void addSlide();

    void namePatient();

    void saveModel();

    void drawMargin();
  }

  TrainingPanel(Actions actions) {
    super(WIDTH_PX);
    this.actions = actions;
    addRow(classes);
    addRow(
        button("Brush", () -> IJ.setTool("brush")),
        button("Line", () -> IJ.setTool("freeline")),
        button("Area", () -> IJ.setTool("freehand")));
    addRow(button("Undo", actions::undo), button("Add class", actions::addClass));
    addRow(new JLabel("Opacity"), opacity);
    addRow(thresholdLabel, threshold);
    addRow(doubt);
    addRow(colours);
    slides.setVisibleRowCount(4);
    slides.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    plain((JComponent) slides.getCellRenderer());
    addRow(new JScrollPane(slides));
    addRow(button("Add slide", actions::addSlide), button("Patient", actions::namePatient));
    addRow(button("Save model", actions::saveModel), button("Draw margin", actions::drawMargin));

    addRow(status);
    Stream.of(opacity, threshold).forEach(slider -> slider.addChangeListener(event -> restyle()));
    Stream.of(doubt, colours).forEach(box -> box.addActionListener(event -> restyle()));
    slides.addListSelectionListener(
        event -> {
          if (!event.getValueIsAdjusting() && slides.getSelectedIndex() >= 0) {
            actions.showSlide(slides.getSelectedIndex());
          }
        });
  }

  SlideLayers.Style style() {
    return new SlideLayers.Style(
        opacity.getValue() / 100f,
        threshold.getValue() / 100.0,
        doubt.isSelected(),
        colours.isSelected());
  }

  /** Null for the eraser. */
  @Nullable String chosenClass() {
    return IntStream.range(0, classNames.size())
        .filter(i -> brushes.get(i).isSelected())
        .mapToObj(classNames::get)
        .findFirst()
        .orElse(null);
  }

  /**
   * By its key: from 1 for the classes, and 0 for the eraser. Returns whether there is such a one.
   */
  boolean choose(int key) {
    if (key <= classNames.size()) {
      brushes.get(key == 0 ? classNames.size() : key - 1).setSelected(true);
    }
    return key <= classNames.size();
  }

  void select(int slide) {
    if (slide < 0) {
      slides.clearSelection();
    }
    slides.setSelectedIndex(slide);
    slides.ensureIndexIsVisible(slide);
  }

  void say(String sentence) {
    if (!sentence.equals(status.getText())) {
      status.setText(sentence);
    }
  }

  /** Returns whether it has changed its size. */
  boolean follow(LiveTraining training) {
    LiveTraining.State state = training.state();
    for (int i = 0; i < state.slides().size(); i++) {
      Slide slide = state.slides().get(i);
      boolean isOwnPatient = slide.patient().equals(slide.image().metadata().stem());
      String name =
          slide.image().name()
              + (isOwnPatient ? "" : ", " + slide.patient())
              + (slide.role() == Slide.Role.TEST ? " (for testing)" : "");
      if (i == names.size()) {
        names.addElement(name);
      } else if (!names.get(i).equals(name)) {
        names.set(i, name);
      }
    }
    boolean isNew = !state.classes().equals(classNames);
    if (isNew) {
      int chosen = classNames.isEmpty() ? 1 : state.classes().size();
      classNames = state.classes();
      positive = classNames.get(training.positive());
      addBrushes(training);
      choose(chosen);
      restyle();
    }
    return isNew;
  }

  private void addBrushes(LiveTraining training) {
    classes.removeAll();
    brushes.clear();
    ButtonGroup group = new ButtonGroup();
    for (int i = 0; i <= classNames.size(); i++) {
      boolean isEraser = i == classNames.size();
      JToggleButton brush = plain(new JToggleButton());
      brush.setText(isEraser ? "0 " + ERASER : (i + 1) + " " + classNames.get(i));
      brush.setIcon(swatch(isEraser ? Color.WHITE : training.colorOf(classNames.get(i))));
      brush.setHorizontalAlignment(JToggleButton.LEFT);
      brush.setMargin(new Insets(2, 4, 2, 2));
      group.add(brush);
      classes.add(brush);
      brushes.add(brush);
    }
  }

  private void restyle() {
    thresholdLabel.setText("Threshold " + Numbers.format(style().threshold()));
    threshold.setToolTipText("The probability from which tissue counts as " + positive);
    actions.restyle();
  }

  /** Swing would take a name that starts with a tag for HTML. */
  private static <T extends JComponent> T plain(T component) {
    component.putClientProperty("html.disable", true);
    return component;
  }

  private static ImageIcon swatch(Color color) {
    BufferedImage square = new BufferedImage(12, 12, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = square.createGraphics();
    pen.setColor(color);
    pen.fillRect(1, 1, 10, 10);
    pen.dispose();
    return new ImageIcon(square);
  }
}
