package org.spectralmargins.windows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import ij.macro.Interpreter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.ImageJFrontend;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

/** Which image a user's ROIs and pictures stand for, through the commands that take them. */
class DrawingsTest {
  @TempDir Path folder;
  private final List<Roi> collected = new ArrayList<>();

  @BeforeEach
  void hideWindows() {
    Interpreter.batchMode = true;
  }

  @AfterEach
  void closeWindows() {
    OpenImages.all().forEach(Interpreter::removeBatchModeImage);
    Interpreter.batchMode = false;
    WindowManager.setTempCurrentImage(null);
  }

  private Results run(String command, Map<String, String> keys) {
    var frontend =
        new ImageJFrontend() {
          @Override
          public List<Roi> collectedRois() {
            return collected;
          }
        };
    var results = Catalog.named(command).run(keys, frontend);
    results
        .views()
        .forEach(
            view ->
                view.toImage(new Pictures(results.input(), Progress.NONE))
                    .ifPresent(ImagePlus::show));
    return results;
  }

  private ImagePlus open(String name, int tumourLeft) {
    var painting =
        new Painting(96, 64)
            .fill(Painting.Paint.NORMAL, 0, 0, 96, 64)
            .fill(Painting.Paint.TUMOUR, tumourLeft, 0, 48, 64);
    run("info", Map.of("input", Cubes.save(painting.cube(), folder.resolve(name)).toString()));
    return WindowManager.getCurrentImage();
  }

  /** As the ROI Manager adds a selection. */
  private void label(ImagePlus image, String name, int left) {
    image.setRoi(left, 10, 20, 40);
    image.getRoi().setName(name);
    collected.add((Roi) image.getRoi().clone());
    image.deleteRoi();
  }

  private ModelCard train() {
    var model = folder.resolve("model.zip");
    run("train", Map.of("model", "tree", "positive", "Tumour", "output", model.toString()));
    return ModelFile.readCard(model);
  }

  @Test
  void labelsStayWithTheSlideThatTheyWereDrawnOn() {
    var a = open("a.hdr", 0);
    label(a, "Tumour", 10);
    label(a, "Normal", 60);
    var b = open("b.hdr", 48);
    assertThat(train().patients()).containsExactly("a");

    label(b, "Tumour", 60);
    assertThat(train().patients()).containsExactly("a", "b");
    assertThat(run("spectra", Map.of()).summary().columns())
        .contains("Tumour_mean")
        .doesNotContain("Normal_mean");

    Interpreter.removeBatchModeImage(a);
    assertThatThrownBy(this::train).hasMessageContaining("now closed");
  }

  @Test
  void roisFromAFileAreNotTakenForAnImageThatWasOpenedAfterThem() {
    var a = open("a.hdr", 0);
    for (var name : List.of("Tumour", "Normal")) {
      collected.add(new Roi(10 + 50 * collected.size(), 10, 20, 40));
      collected.get(collected.size() - 1).setName(name);
    }
    RoiOwners.notice(collected, a);
    open("b.hdr", 48);

    assertThatThrownBy(this::train).hasMessageContaining("a.hdr in front");
  }

  @Test
  void aPictureStandsForItsCubeUntilItIsChanged() {
    open("a.hdr", 0);
    run("rgb", Map.of());
    var picture = WindowManager.getCurrentImage();
    assertThat(picture.getBitDepth()).isEqualTo(24);
    label(picture, "Tumour", 10);
    label(picture, "Normal", 60);
    assertThat(train().input().wavelengthsNm()).hasSize(Painting.BANDS);

    var png = folder.resolve("a.png");
    run("convert", Map.of("output", png.toString()));
    assertThat(IJ.openImage(png.toString()).getPixel(5, 5)).isEqualTo(picture.getPixel(5, 5));

    picture.setProcessor(picture.getProcessor().resize(48));
    assertThatThrownBy(this::train).hasMessageContaining("no longer stands for a.hdr");
  }
}
