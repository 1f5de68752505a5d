package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.WindowManager;
import ij.gui.GenericDialog;
import ij.measure.ResultsTable;
import java.awt.Checkbox;
import java.awt.Color;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.spectralmargins.testing.Launcher;

/** A morning at Live View, by mouse and keys: focus, marks, a tint, and a scan with its margin. */
final class LiveSession {
  private static final String LIVE = "Live View...";
  private static final String SCAN = "Scan Slide...";

  private final Frame window = WindowManager.getFrame("Live View");
  private final Component canvas =
      find(Component.class, c -> c.getClass().getSimpleName().equals("LiveCanvas"));
  private final Robot robot = new Robot();

  private LiveSession() throws Exception {}

  public static void main(String[] arguments) throws Exception {
    Desktop.haltOnFailure();
    var desktop = new Desktop(Path.of(arguments[0]));
    var model = Path.of(arguments[1]);
    desktop.fill(LIVE, "Microscope", "simulator", "Model", model);
    Desktop.awaitEnd(LIVE);
    var session = new LiveSession();
    session.findTheSpecimen(desktop);
    session.scan(desktop, model.resolveSibling("from live view"));
    polarimeter(desktop, model.getParent());
    System.out.println("The session is complete.");
    System.exit(0);
  }

  private void findTheSpecimen(Desktop desktop) throws Exception {
    assertThat(window.getWidth()).isLessThanOrEqualTo(1366);
    assertThat(window.getHeight()).isLessThan(740);
    awaitText("Brenner score");
    var corner = canvas.getLocationOnScreen();
    // The picture is 632 pixels wide for 410 um, so a quarter of it is 102 um.
    robot.mouseMove(corner.x + canvas.getWidth() / 2 + 158, corner.y + 340);
    robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
    robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    awaitText("X 102   Y 0 ");
    robot.mouseWheel(20);
    awaitText("Z -20.0");
    var exposure = find(JTextField.class, field -> true);
    EventQueue.invokeAndWait(
        () -> {
          exposure.setText("90");
          exposure.postActionEvent();
        });
    Launcher.waitUntil("it saturates", () -> !shows("Saturated: 0%"));
    desktop.screenshot("live view blurred and saturated", window);
    press("Auto exposure");
    awaitText("Saturated: 0%");
    press("Focus");
    awaitText("In focus");
    assertThat(shows("Z 5.") || shows("Z 6.")).isTrue();

    press("Scan...");
    awaitText("two opposite corners");
    key(KeyEvent.VK_RIGHT, 3);
    key(KeyEvent.VK_DOWN, 2);
    awaitText("X 1206   Y 736");
    press("Mark glass");
    awaitText("Glass: marked");
    press("Mark corner");
    key(KeyEvent.VK_LEFT, 5);
    key(KeyEvent.VK_UP, 3);
    press("Mark corner");
    awaitText("Corners: 2");

    IJ.run("Move Stage...", "x=-150 y=-100");
    awaitText("X -150   Y -100");
    window.toFront();
    Launcher.waitUntil(
        "the tumour is tinted", () -> tintedShare(corner.x + 300, corner.y + 250) > 0.7);
    assertThat(tintedShare(corner.x + 10, corner.y + 250))
        .as("the follicles beside it")
        .isLessThan(0.3);
    desktop.screenshot("live view tinted", window);
  }

  /** Of a square on the screen. */
  private double tintedShare(int left, int top) {
    int side = 100;
    var square = robot.createScreenCapture(new Rectangle(left, top, side, side));
    return IntStream.of(square.getRGB(0, 0, side, side, null, 0, side))
        .mapToObj(Color::new)
        .mapToInt(color -> color.getRed() > color.getBlue() + 60 ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private void scan(Desktop desktop, Path folder) throws Exception {
    press("Scan...");
    var dialog = desktop.awaitDialog(GenericDialog.class);
    Desktop.field(dialog, "Scan folder").setText(folder.toString());
    Desktop.components(dialog)
        .filter(c -> c instanceof Checkbox box && box.getLabel().contains("Find the tissue"))
        .forEach(box -> ((Checkbox) box).setState(true));
    desktop.screenshot("live view scan dialog", dialog);
    assertThat(dialog.getHeight()).isLessThan(740);
    Desktop.press(dialog, "OK");
    Desktop.awaitEnd(SCAN);
    var results = ResultsTable.getResultsTable();
    assertThat(results.getValue("fields", results.size() - 1)).isEqualTo(24);
    assertThat(results.getValue("new_fields", results.size() - 1)).isLessThanOrEqualTo(20);
    desktop.screenshot("live view margin", null);
    IJ.run(
        "Compare Margins...",
        "predicted=[%s] truth=[%s] positive=Tumour"
            .formatted(folder.resolve("margin.zip"), folder.resolve("simulated_truth.zip")));
    results = ResultsTable.getResultsTable();
    assertThat(results.getValue("jaccard", results.size() - 1)).isGreaterThan(0.8);

    var next = desktop.choose(SCAN);
    assertThat(Desktop.field(next, "Scan folder").getText()).isEqualTo(folder + "-2");
    Desktop.press(next, "Cancel");
    Desktop.awaitEnd(SCAN);
    IJ.run("Close All");
  }

  /** A second live view takes the place of the first. */
  private static void polarimeter(Desktop desktop, Path folder) throws Exception {
    var first = WindowManager.getFrame("Live View");

    IJ.run(
        "Acquire Mueller Image...", "microscope=simulator take=references output=[" + folder + "]");
    Launcher.waitUntil("the first window closes", () -> !first.isShowing());
    var keys =
        Stream.of("air", "polarizer0", "polarizer90", "plate", "dark")
            .map(key -> "%s=[%s.hdr]".formatted(key, folder.resolve(key)))
            .collect(Collectors.joining(" "));
    IJ.run("Calibrate Polarimeter...", keys + " geometry=reflection output=[" + folder + "]");
    IJ.run("Close All");
    IJ.run(
        LIVE,
        "analyzer=[%s] generator=[%s]".formatted(folder.resolve("A.csv"), folder.resolve("W.csv")));
    var session = new LiveSession();
    var corner = session.canvas.getLocationOnScreen();
    Launcher.waitUntil(
        "the maps come",
        () -> {
          var pixel = session.robot.getPixelColor(corner.x + 650, corner.y + 170);
          return pixel.getRed() != pixel.getBlue();
        });
    desktop.screenshot("live view of a polarimeter", session.window);
    IJ.runMacro("selectWindow('Live View'); run('Close');");
    Launcher.waitUntil(
        "the microscope is let go",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(t -> t.getName().equals("Live microscope")));
  }

  /** With Shift. Without a window manager nothing has the focus, so the event is handed over. */
  private void key(int code, int times) throws Exception {
    for (int i = 0; i < times; i++) {
      var event =
          new KeyEvent(
              canvas,
              KeyEvent.KEY_PRESSED,
              0,
              InputEvent.SHIFT_DOWN_MASK,
              code,
              KeyEvent.CHAR_UNDEFINED);
      EventQueue.invokeAndWait(
          () ->
              KeyboardFocusManager.getCurrentKeyboardFocusManager().redispatchEvent(canvas, event));
    }
  }

  private void press(String label) throws Exception {
    var button = find(AbstractButton.class, b -> b.getText().equals(label));
    EventQueue.invokeAndWait(() -> button.doClick(0));
  }

  private void awaitText(String part) throws Exception {
    Launcher.waitUntil("the window says " + part, () -> shows(part));
  }

  private boolean shows(String part) {
    return Desktop.components(window)
        .map(
            c ->
                c instanceof JLabel label
                    ? label.getText()
                    : c instanceof JTextArea area ? area.getText() : "")
        .anyMatch(text -> text != null && text.contains(part));
  }

  private <T> T find(Class<T> type, Predicate<T> wanted) {
    return Desktop.components(window)
        .filter(type::isInstance)
        .map(type::cast)
        .filter(wanted)
        .findFirst()
        .orElseThrow();
  }
}
