package org.spectralmargins.imagej;

import ij.IJ;
import ij.ImageJ;
import ij.Menus;
import ij.gui.GenericDialog;
import java.awt.Button;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Label;
import java.awt.Menu;
import java.awt.MenuItem;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.TextField;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.ActionEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.spectralmargins.testing.Launcher;

/** A user's hands on a running ImageJ: its menus, dialogs and screen. */
final class Desktop {
  private final ImageJ imageJ =
      Objects.requireNonNullElseGet(IJ.getInstance(), () -> new ImageJ(ImageJ.EMBEDDED));
  private final Path screenshots;

  Desktop(Path screenshots) throws IOException {
    this.screenshots = Files.createDirectories(screenshots);
    imageJ.setLocation(0, 0);
  }

  /** Every entry under Plugins > Spectral Margins, by label. */
  Map<String, MenuItem> menu() {
    var plugins = Menus.getImageJMenu("Plugins>Spectral Margins");
    var entries = new LinkedHashMap<String, MenuItem>();
    for (int i = 0; i < plugins.getItemCount(); i++) {
      var item = plugins.getItem(i);
      if (item instanceof Menu submenu) {
        IntStream.range(0, submenu.getItemCount())
            .mapToObj(submenu::getItem)
            .forEach(entry -> entries.put(entry.getLabel(), entry));
      } else {
        entries.put(item.getLabel(), item);
      }
    }
    return entries;
  }

  /** Picks a menu entry and returns its dialog. */
  GenericDialog choose(String label) throws Exception {
    var item = menu().get(label);
    EventQueue.invokeLater(
        () -> imageJ.actionPerformed(new ActionEvent(item, ActionEvent.ACTION_PERFORMED, label)));
    return (GenericDialog) awaitDialog(GenericDialog.class);
  }

  void fill(String label, Object... labelsAndValues) throws Exception {
    var dialog = choose(label);
    for (int i = 0; i < labelsAndValues.length; i += 2) {
      field(dialog, (String) labelsAndValues[i]).setText(labelsAndValues[i + 1].toString());
    }
    press(dialog, "OK");
  }

  static void haltOnFailure() {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace(System.out);
              System.out.println("ImageJ's log: " + IJ.getLog());
              Runtime.getRuntime().halt(1);
            });
  }

  static void pressEscape() {
    IJ.getInstance()
        .keyPressed(
            new java.awt.event.KeyEvent(
                IJ.getInstance(),
                java.awt.event.KeyEvent.KEY_PRESSED,
                0,
                0,
                java.awt.event.KeyEvent.VK_ESCAPE,
                (char) 27));
  }

  Dialog awaitDialog(Class<? extends Dialog> type) throws Exception {
    Supplier<Optional<Window>> showing =
        () ->
            Stream.of(Window.getWindows())
                .filter(w -> type.isInstance(w) && w.isShowing())
                .findFirst();
    Launcher.waitUntil("a dialog opens", () -> showing.get().isPresent());
    return (Dialog) showing.get().orElseThrow();
  }

  /** The text field that follows a label. */
  static TextField field(Dialog dialog, String label) {
    return (TextField)
        components(dialog)
            .dropWhile(c -> !(c instanceof Label text && text.getText().strip().equals(label)))
            .filter(TextField.class::isInstance)
            .findFirst()
            .orElseThrow();
  }

  static void press(Dialog dialog, String label) throws Exception {
    var button =
        components(dialog)
            .filter(c -> c instanceof Button b && b.getLabel().strip().equals(label))
            .findFirst()
            .orElseThrow();
    EventQueue.invokeAndWait(
        () -> button.dispatchEvent(new ActionEvent(button, ActionEvent.ACTION_PERFORMED, label)));
  }

  static boolean has(Dialog dialog, String button) {
    return components(dialog).anyMatch(c -> c instanceof Button b && b.getLabel().equals(button));
  }

  /** ImageJ names a command's thread after its menu entry. */
  static void awaitEnd(String label) throws Exception {
    Launcher.waitUntil(
        label + " ends",
        () ->
            Thread.getAllStackTraces().keySet().stream().noneMatch(t -> t.getName().equals(label)));
  }

  void screenshot(String name, Window window) throws Exception {
    var robot = new Robot();
    robot.delay(500);
    var area =
        window == null
            ? new Rectangle(Toolkit.getDefaultToolkit().getScreenSize())
            : window.getBounds();
    ImageIO.write(
        robot.createScreenCapture(area), "png", screenshots.resolve(name + ".png").toFile());
  }

  static Stream<Component> components(Container container) {
    return Stream.of(container.getComponents())
        .flatMap(
            child ->
                Stream.concat(
                    Stream.of(child),
                    child instanceof Container inner ? components(inner) : Stream.of()));
  }
}
