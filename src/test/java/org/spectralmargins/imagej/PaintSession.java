package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.measure.ResultsTable;
import ij.plugin.frame.RoiManager;
import java.awt.EventQueue;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JFrame;
import org.spectralmargins.testing.Launcher;
import org.spectralmargins.testing.Painting;

/**
 * Paints two slides with the mouse and keys, and ends with no farewell. Runs in ImageJ's own JVM.
 */
final class PaintSession {
  static final int LENGTH = 60;

  /** A level line from a point. It has no class if it is to be undone or erased. */
  record Stroke(int slide, String className, int x, int y) {}

  static final List<Stroke> KEPT =
      List.of(
          new Stroke(0, "Tumour", 80, 130),
          new Stroke(0, "Normal", 220, 130),
          new Stroke(0, "", 240, 220),
          new Stroke(0, "Normal", 100, 210),
          new Stroke(1, "Tumour", 220, 110),
          new Stroke(1, "", 60, 60),
          new Stroke(1, "Normal", 80, 160));

  private final Robot robot = new Robot();
  private final Desktop desktop;
  private JFrame window;

  private PaintSession(Path screenshots) throws Exception {
    desktop = new Desktop(screenshots);
    robot.setAutoDelay(20);
  }

  /** With a square tumour of 100 pixels. */
  static Painting slide(int left) {
    return new Painting(360, 280)
        .fill(Painting.Paint.NORMAL, 24, 24, 312, 232)
        .fill(Painting.Paint.TUMOUR, left, 80, 100, 100);
  }

  public static void main(String[] arguments) throws Exception {
    Desktop.haltOnFailure();
    new PaintSession(Path.of(arguments[0])).paint(Path.of(arguments[1]));
    System.out.println("Killed with the window open.");
    Runtime.getRuntime().halt(0);
  }

  private void paint(Path slides) throws Exception {
    var a = open(slides.resolve("a.hdr"));
    desktop.fill("Train Interactively...");
    Launcher.waitUntil("the window opens", () -> a.getOverlay() != null);
    window = (JFrame) WindowManager.getWindow("Train Interactively");
    draw(a, KEPT.get(0));
    key(a, KeyEvent.VK_2);
    draw(a, KEPT.get(1));
    awaitTint(a, 110, 160, 290, 90);
    key(a, KeyEvent.VK_1);
    draw(a, KEPT.get(2));
    key(a, KeyEvent.VK_CONTROL, KeyEvent.VK_Z);
    press("2 Normal");
    press("Brush");
    draw(a, KEPT.get(3));
    desktop.screenshot("painting", null);

    var b = open(slides.resolve("b.hdr"));
    press("Add slide");
    Launcher.waitUntil("the second slide is taken", () -> b.getOverlay() != null);
    awaitTint(b, 250, 150, 100, 110);
    press("Line");
    press("1 Tumour");
    draw(b, KEPT.get(4));
    draw(b, KEPT.get(5));
    press("0 Eraser");
    press("Brush");
    draw(b, new Stroke(1, "", 60, 60));
    awaitTint(b, 250, 150, 90, 60);
    press("Show where it is least sure");
    desktop.screenshot("painting doubt", null);
    press("Show where it is least sure");

    press("Save model");
    press("Draw margin");
    Launcher.waitUntil(
        "the margin is drawn",
        () -> WindowManager.getImage("b RGB") != null && RoiManager.getInstance() != null);
    assertThat(ResultsTable.getResultsTable().getValue("area", 0))
        .isCloseTo(100 * 100 * 4e-6, withinPercentage(12));
    desktop.screenshot("painting margin", null);
    Stream.of(Window.getWindows())
        .filter(other -> other != window && other != b.getWindow())
        .forEach(other -> other.setVisible(false));

    press("2 Normal");
    press("Line");
    var labels = slides.resolve("painted/dataset_labels/b.geojson");
    long before = Files.size(labels);
    draw(b, KEPT.get(6));
    Launcher.waitUntil("the last stroke is saved", () -> Files.size(labels) > before);
  }

  private static ImagePlus open(Path file) {
    IJ.run("Open Cube...", "input=[" + file + "]");
    var image = IJ.getImage();
    image.getWindow().setLocation(0, 130 + 380 * (WindowManager.getImageCount() - 1));
    WindowManager.getWindow("Results").setLocation(700, 600);
    return image;
  }

  private void draw(ImagePlus image, Stroke stroke) {
    robot.waitForIdle();
    moveTo(image, stroke.x, stroke.y);
    robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
    for (int along = 5; along <= LENGTH; along += 5) {
      moveTo(image, stroke.x + along, stroke.y);
    }
    robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    robot.waitForIdle();
    robot.delay(200);
  }

  private void moveTo(ImagePlus image, int x, int y) {
    var corner = image.getCanvas().getLocationOnScreen();
    robot.mouseMove(
        corner.x + image.getCanvas().screenX(x), corner.y + image.getCanvas().screenY(y));
  }

  private void key(ImagePlus image, int... keys) throws Exception {
    image.getCanvas().requestFocus();
    Launcher.waitUntil("the slide has the focus", () -> image.getWindow().isFocused());
    IntStream.of(keys).forEach(robot::keyPress);
    IntStream.of(keys).forEach(robot::keyRelease);
    robot.waitForIdle();
  }

  private void press(String label) throws Exception {
    var button =
        Desktop.components(window)
            .filter(c -> c instanceof AbstractButton b && label.equals(b.getText()))
            .findFirst()
            .orElseThrow();
    EventQueue.invokeAndWait(((AbstractButton) button)::doClick);
  }

  /** On the screen itself. Without their tints, the two lie within 50 of grey. */
  private void awaitTint(ImagePlus image, int tumourX, int tumourY, int normalX, int normalY)
      throws Exception {
    Launcher.waitUntil(
        "the prediction shows",
        () -> blueness(image, tumourX, tumourY) > 60 && blueness(image, normalX, normalY) < -60);
  }

  private int blueness(ImagePlus image, int x, int y) {
    var corner = image.getCanvas().getLocationOnScreen();
    var color = robot.getPixelColor(corner.x + x, corner.y + y);
    return color.getBlue() - color.getRed();
  }
}
