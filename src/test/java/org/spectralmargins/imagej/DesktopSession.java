package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import ij.IJ;
import ij.WindowManager;
import ij.gui.MessageDialog;
import ij.gui.Roi;
import ij.measure.ResultsTable;
import ij.plugin.frame.Recorder;
import ij.plugin.frame.RoiManager;
import java.awt.Scrollbar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.spectralmargins.testing.Launcher;

/** The main job by mouse, then again from the recorded macro. Runs in ImageJ's own JVM. */
final class DesktopSession {
  private final Desktop desktop;
  private final Path slides;
  private final Path model;

  private DesktopSession(Path screenshots, Path slides) throws IOException {
    this.desktop = new Desktop(screenshots);
    this.slides = slides;
    this.model = slides.resolve("mod\u00e8le [v1].zip");
  }

  public static void main(String[] arguments) throws Exception {
    Desktop.haltOnFailure();
    var session = new DesktopSession(Path.of(arguments[0]), Path.of(arguments[1]));
    session.openEveryDialog();
    session.train();
    session.replay(session.detect());
    session.keepSlidesApart();
    session.failAndStop();
    System.out.println("The session is complete.");
    System.exit(0);
  }

  private void openEveryDialog() throws Exception {
    for (var label : desktop.menu().keySet()) {
      if (label.endsWith("...")) {
        var dialog = desktop.choose(label);
        desktop.screenshot("dialog " + label.replace("...", ""), dialog);
        if (Desktop.has(dialog, "More settings")) {
          Desktop.press(dialog, "More settings");
          desktop.screenshot("dialog " + label.replace("...", " in full"), dialog);
        }
        assertThat(dialog.getHeight()).as(label + " fits a laptop's screen").isLessThan(728);
        assertThat(dialog.getWidth()).as(label + " fits a laptop's screen").isLessThan(1366);
        Desktop.press(dialog, "Cancel");
        Desktop.awaitEnd(label);
      }
    }
  }

  private void run(String label, Object... labelsAndValues) throws Exception {
    desktop.fill(label, labelsAndValues);
    Desktop.awaitEnd(label);
  }

  private void train() throws Exception {
    run("Open Cube...", "Cube", slides.resolve("simulated_slide_1.hdr"));
    var raw = WindowManager.getImage("simulated_slide_1.hdr");
    assertThat(raw.getStack().isVirtual()).isTrue();
    assertThat(raw.getStack().getSliceLabel(1)).isEqualTo("460 nm");
    assertThat(raw.getCalibration().pixelWidth).isEqualTo(2);
    assertThat(
            Desktop.components(raw.getWindow())
                .filter(Scrollbar.class::isInstance)
                .map(bar -> ((Scrollbar) bar).getValue()))
        .containsExactly(raw.getCurrentSlice());

    run(
        "Calibrate Cube...",
        "White reference",
        slides.resolve("simulated_white.hdr"),
        "Dark reference",
        slides.resolve("simulated_dark.hdr"));
    RoiManager.getRoiManager().open(slides.resolve("simulated_slide_1_truth.zip").toString());
    run("Plot Spectra...");
    var plot = WindowManager.getImage("Spectra of simulated_slide_1 transmittance");
    assertThat(ResultsTable.getResultsTable().getHeadings())
        .contains("wavelength_nm", "Tumour_mean");
    desktop.screenshot("spectra", plot.getWindow());

    IJ.selectWindow("simulated_slide_1 transmittance");
    run("Train Classifier...", "Positive class", "Tumour", "Epochs", 6, "Save model as", model);
    assertThat(model).exists();
    desktop.screenshot("loss", WindowManager.getImage("Training loss").getWindow());
    Stream.of("Results", "Plot Spectra")
        .forEach(title -> ((ij.text.TextWindow) WindowManager.getWindow(title)).close(false));
    closeImages();
    RoiManager.getRoiManager().reset();
  }

  /** Returns the recorded macro. */
  private String detect() throws Exception {
    var recorder = new Recorder();
    run("Open Cube...", "Cube", slides.resolve("simulated_slide_4.hdr"));
    var dialog = desktop.choose("Detect Margins...");
    assertThat(Desktop.field(dialog, "Model").getText())
        .as("the model just trained")
        .isEqualTo(model.toString());
    Desktop.field(dialog, "White reference")
        .setText(slides.resolve("simulated_white.hdr").toString());
    Desktop.field(dialog, "Dark reference")
        .setText(slides.resolve("simulated_dark.hdr").toString());
    Desktop.field(dialog, "Threshold").setText("0.55");
    Desktop.press(dialog, "OK");
    Desktop.awaitEnd("Detect Margins...");
    var macro = recorder.getText();
    recorder.close();

    var picture = WindowManager.getImage("simulated_slide_4 RGB");
    assertThat(picture.getOverlay().toArray())
        .extracting(Roi::getName)
        .contains("probability", "margin-1");
    var rois = RoiManager.getInstance().getRoisAsArray();
    assertThat(rois).extracting(Roi::getName).startsWith("margin-1").endsWith("clearance");
    picture.setRoi(rois[0]);
    double measuredByImageJ = picture.getStatistics(ij.measure.Measurements.AREA).area / 1e6;
    assertThat(ResultsTable.getResultsTable().getValue("area", 0))
        .isCloseTo(measuredByImageJ, withinPercentage(1));
    picture.deleteRoi();

    dialog = desktop.choose("Detect Margins...");
    assertThat(Desktop.field(dialog, "Threshold").getText()).as("remembered").isEqualTo("0.55");

    picture.getCanvas().zoomIn(0, 0);
    picture.getCanvas().zoomIn(0, 0);
    picture.getWindow().setLocation(0, 125);
    WindowManager.getImage("simulated_slide_4.hdr").getWindow().setLocation(770, 125);
    RoiManager.getInstance().setLocation(510, 125);
    dialog.setLocation(510, 450);
    WindowManager.getWindow("Results").setBounds(0, 880, 1100, 110);
    Stream.of("Log", "Outlines", "Edges")
        .map(WindowManager::getWindow)
        .forEach(window -> window.setVisible(false));
    desktop.screenshot("desktop", null);
    Desktop.press(dialog, "Restore defaults");
    assertThat(Desktop.field(dialog, "Threshold").getText()).isEqualTo("0.5");
    Desktop.press(dialog, "Cancel");
    Desktop.awaitEnd("Detect Margins...");
    return macro;
  }

  private void replay(String macro) {

    assertThat(macro)
        .contains("run(\"Open Cube...\"", "run(\"Detect Margins...\"", "threshold=0.55")
        .doesNotContain("warning", "refine");
    double area = ResultsTable.getResultsTable().getValue("area", 0);
    int rois = RoiManager.getInstance().getCount();
    closeImages();
    RoiManager.getInstance().reset();

    var replayed = IJ.runMacro(macro + "\nreturn d2s(getResult('area', nResults - 1), 9);");

    assertThat(Double.parseDouble(replayed)).isCloseTo(area, within(1e-8));
    assertThat(RoiManager.getInstance().getCount()).isEqualTo(rois);
  }

  private void keepSlidesApart() throws Exception {
    closeImages();
    var manager = RoiManager.getInstance();
    manager.reset();
    var detect =
        "model=[%s] white=[%s] dark=[%s]"
            .formatted(
                model, slides.resolve("simulated_white.hdr"), slides.resolve("simulated_dark.hdr"));
    for (int slide = 1; slide <= 3; slide++) {
      IJ.run(
          "Open Cube...",
          "input=[%s]".formatted(slides.resolve("simulated_slide_" + slide + ".hdr")));
      if (slide < 3) {
        IJ.run("Detect Margins...", detect);
      }
    }
    assertThat(ResultsTable.getResultsTable("Detect Margins").getColumnAsStrings("image"))
        .endsWith("simulated_slide_1.hdr", "simulated_slide_2.hdr");
    assertThat(manager.getRoisAsArray())
        .extracting(Roi::getName)
        .doesNotHaveDuplicates()
        .contains("simulated_slide_1 RGB: margin-1", "margin-1");
    double first =
        ResultsTable.getResultsTable("Detect Margins")
            .getColumn("area")[ResultsTable.getResultsTable("Detect Margins").size() - 2];

    IJ.run("Measure");
    IJ.selectWindow("simulated_slide_1 RGB");
    IJ.run("Measure Margin...", " ");
    assertThat(ResultsTable.getResultsTable().getValue("area", 0))
        .isCloseTo(first, withinPercentage(0.1));
    assertThat(WindowManager.getNonImageTitles()).contains("Earlier Results");
    assertThat(ResultsTable.getResultsTable("Earlier Results").getHeadings()).contains("Mean");

    manager.reset();
    manager.addRoi(new Roi(10, 10, 20, 20));
    IJ.selectWindow("simulated_slide_2 RGB");
    IJ.run("Detect Margins...", detect);
    assertThat(manager.getCount()).as("results keep out of the labels").isOne();
    assertThat(IJ.getImage().getOverlay().toArray()).extracting(Roi::getName).contains("margin-1");

    var dialog = desktop.choose("Detect Margins...");
    assertThat(
            Desktop.components(dialog)
                .filter(java.awt.Label.class::isInstance)
                .map(label -> ((java.awt.Label) label).getText()))
        .anyMatch(text -> text.contains("uses simulated_slide_2.hdr"));
    Desktop.press(dialog, "Cancel");
    Desktop.awaitEnd("Detect Margins...");
    manager.reset();
  }

  private void failAndStop() throws Exception {
    assertThat(IJ.runMacro("run('Detect Margins...', 'modle=a.zip'); return 'went on';"))
        .isNotEqualTo("went on");
    assertThat(IJ.getLog()).contains("did you mean \"model\"?");

    var never = slides.resolve("never.zip");
    Object[] longRun = {
      "Dataset", slides.resolve("dataset.csv"), "Epochs", 5000, "Save model as", never
    };
    desktop.fill("Train Classifier...", longRun);
    Launcher.waitUntil("training runs", () -> WindowManager.getImage("Training loss") != null);
    Desktop.pressEscape();
    Desktop.awaitEnd("Train Classifier...");
    assertThat(ProcessHandle.current().children()).isEmpty();

    desktop.fill("Train Classifier...", longRun);
    Launcher.waitUntil(
        "the engine starts", () -> ProcessHandle.current().children().findAny().isPresent());
    ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
    var message = desktop.awaitDialog(MessageDialog.class);
    desktop.screenshot("engine killed", message);
    Desktop.press(message, "OK");
    Desktop.awaitEnd("Train Classifier...");
    assertThat(never).doesNotExist();
  }

  private static void closeImages() {
    IJ.run("Close All");
  }
}
