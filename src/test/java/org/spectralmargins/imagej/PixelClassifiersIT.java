package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** Classifiers of pixels in the built jar, inside real ImageJ. */
class PixelClassifiersIT {
  @TempDir Path folder;

  @Test
  void theGridMacroGivesTwelveRows() throws Exception {
    var dataset = Specimens.study(Files.createDirectory(folder.resolve("my study")), 4, 32, 550);
    var results = folder.resolve("my results");
    ImageJInstall.in(folder)
        .runHeadless(
            Path.of("macros/Compare_Pixel_Classifiers.ijm"),
            dataset + "|2|" + results + "|epochs=3 folds=4");

    assertThat(Cli.rowsOf(Files.readString(results.resolve("grid.csv"))))
        .extracting(row -> row.get("features") + " " + row.get("model") + " " + row.get("split"))
        .hasSize(12)
        .doesNotHaveDuplicates()
        .contains("diagonal tree pixel", "all cnn1d patient");
  }

  @Test
  void linesDrawnOnAnOpenImageLeadToAMargin() throws Exception {
    Cubes.save(
        Specimens.mueller(100, 60, (x, y, k) -> k == 0 ? 1 : k == 11 && x >= 40 ? 0.1 : 0),
        folder.resolve("specimen.tif"));
    var macro =
        Files.writeString(
            folder.resolve("cuts.ijm"),
            """
            open(getArgument() + "/specimen.tif");
            for (y = 10; y <= 50; y += 20) {
                makeLine(2, y, 35, y); Roi.setName("CIN3"); Overlay.addSelection;
                makeLine(45, y, 95, y); Roi.setName("Healthy"); Overlay.addSelection;
            }
            run("Select None");
            run("Labels from Cut Lines...", " ");
            run("Train Classifier...", "model=tree positive=CIN3 output=[" + getArgument() + "/m.zip]");
            run("Detect Margins...", "model=[" + getArgument() + "/m.zip] refine=false");
            print("Area " + getResult("area", nResults - 1) + " on " + getTitle());
            """);

    assertThat(ImageJInstall.in(folder).runHeadless(macro, folder.toString()))
        .contains("Area 2400 on specimen intensity");
  }
}
