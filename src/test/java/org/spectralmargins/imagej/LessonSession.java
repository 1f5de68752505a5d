package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.WindowManager;
import ij.gui.WaitForUserDialog;
import java.awt.EventQueue;
import java.awt.Window;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.swing.JFrame;

/** Opens every sample and sits through every lesson, from the menu. Runs in ImageJ's own JVM. */
final class LessonSession {
  private LessonSession() {}

  public static void main(String[] arguments) throws Exception {
    Desktop.haltOnFailure();
    var desktop = new Desktop(Path.of(arguments[0]));
    for (var label : desktop.menu().keySet()) {
      if (label.startsWith("Simulated")) {
        IJ.run(label);
        assertThat(WindowManager.getCurrentImage().getStackSize()).as(label).isGreaterThan(1);
      } else if (label.startsWith("Lesson")) {
        long start = System.nanoTime();
        int steps = attend(desktop, label);
        System.out.println(
            label
                + " showed "
                + steps
                + " steps in "
                + (System.nanoTime() - start) / 1_000_000_000
                + " s");
      }
      Stream.of(Window.getWindows())
          .filter(window -> window instanceof JFrame)
          .forEach(Window::dispose);
      IJ.run("Close All");
    }
    System.out.println(IJ.getLog());
    System.exit(0);
  }

  /** Presses OK at each step, and returns their number. */
  private static int attend(Desktop desktop, String label) throws Exception {
    var lesson = new Thread(() -> IJ.run(label));
    lesson.start();
    int steps = 0;
    while (lesson.isAlive()) {
      lesson.join(100);
      for (var window : Window.getWindows()) {
        if (window instanceof WaitForUserDialog step && step.isShowing()) {
          steps++;
          desktop.screenshot(label.replaceFirst(":.*", " step " + steps), null);
          EventQueue.invokeAndWait(step::close);
        }
      }
    }
    return steps;
  }
}
