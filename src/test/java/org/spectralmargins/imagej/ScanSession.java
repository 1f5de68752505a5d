package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.WindowManager;
import ij.gui.Roi;
import ij.measure.ResultsTable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.testing.Launcher;

/** A scan by mouse: an overview, an ROI, a margin that grows, Esc, and the rest. */
final class ScanSession {
  private static final String SCAN = "Scan Slide...";

  private ScanSession() {}

  public static void main(String[] arguments) throws Exception {
    Desktop.haltOnFailure();
    var desktop = new Desktop(Path.of(arguments[0]));
    var model = Path.of(arguments[1]);
    var overview = model.resolveSibling("overview");
    var scan = model.resolveSibling("by mouse");

    for (var label : List.of("Connect Microscope...", SCAN)) {
      var dialog = desktop.choose(label);
      Desktop.press(dialog, "More settings");
      desktop.screenshot("all of " + label.replace("...", ""), dialog);
      Desktop.press(dialog, "Cancel");
      Desktop.awaitEnd(label);
    }
    IJ.run("Connect Microscope...", "microscope=simulator");
    IJ.run("Brenner Autofocus...", "range=60");
    desktop.screenshot("focus curve", WindowManager.getImage("Focus curve").getWindow());
    IJ.run(SCAN, "quick=true columns=4 rows=4 output=[" + overview + "]");
    var map = WindowManager.getImage("overview");
    IJ.selectWindow(map.getID());
    map.setRoi(130, 130, 690, 690);

    desktop.fill(SCAN, "Overview", overview, "Model", model, "Scan folder", scan);
    Launcher.waitUntil("a margin grows", () -> outlineNames().contains("margin-1"));
    Desktop.pressEscape();
    Desktop.awaitEnd(SCAN);
    desktop.screenshot("scan stopped", WindowManager.getImage("by mouse RGB").getWindow());
    assertThat(scan.resolve("margin.zip")).doesNotExist();
    WindowManager.getImage("by mouse RGB").close();

    IJ.selectWindow(map.getID());
    desktop.fill(SCAN);
    Desktop.awaitEnd(SCAN);
    assertThat(WindowManager.getImageTitles())
        .filteredOn(title -> title.startsWith("by mouse"))
        .hasSize(1);
    assertThat(outlineNames()).contains("probability", "margin-1", "clearance");
    assertThat(ResultsTable.getResultsTable().getValue("taken", 0)).isEqualTo(9);
    desktop.screenshot("scan finished", WindowManager.getImage("by mouse RGB").getWindow());
    System.out.println("The session is complete.");
    System.exit(0);
  }

  private static List<String> outlineNames() {
    var picture = WindowManager.getImage("by mouse RGB");
    return picture == null
        ? List.of()
        : Stream.of(picture.getOverlay().toArray()).map(Roi::getName).toList();
  }
}
