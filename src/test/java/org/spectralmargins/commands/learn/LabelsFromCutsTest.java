package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Folders;

class LabelsFromCutsTest {
  @TempDir Path folder;

  /** A RoiSet from lines such as "CIN3 0 10 50 10", moved by a transform. */
  private Path cuts(AffineTransform place, String... lines) throws IOException {
    var outlines = new ArrayList<Outline>();
    for (var line : lines) {
      var words = line.split(" ", -1);
      var ends = Arrays.stream(words).skip(1).mapToDouble(Double::parseDouble).toArray();
      place.transform(ends, 0, ends, 0, 2);
      outlines.add(
          new Outline(words[0], new Line2D.Double(ends[0], ends[1], ends[2], ends[3]), Color.RED));
    }
    RoiSetFile.write(outlines, Optional.empty(), folder.resolve("cuts.zip"));
    return folder.resolve("cuts.zip");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30, 90, 135, 180})
  void aZoneReachesAsFarAsTwoNeighbouringCutsAgree(int degrees) throws IOException {
    var place = AffineTransform.getTranslateInstance(300, 300);
    place.rotate(Math.toRadians(degrees));
    var cuts =
        cuts(
            place,
            "Healthy 0 0 100 0",
            "healthy-1 40 21 0 19",
            "CIN3 40 20 100 21",
            "CIN3-1 60 40 120 40",
            "Healthy-2 0 41 60 40",
            "Healthy-3 0 80 60 80");
    var run = Cli.ok("zones", "--cuts", cuts, "--output", folder.resolve("zones.zip"));

    assertThat(run.number("cuts")).isEqualTo(4);
    assertThat(run.number("zones")).isEqualTo(3);
    assertThat(run.err()).contains("seems to be missing");
    var zones = Labels.open(folder.resolve("zones.zip"));
    BiFunction<Integer, Integer, String> classAt =
        (x, y) -> {
          var point = place.transform(new Point2D.Double(x, y), null);
          int label =
              zones.rasterize(new Region((int) point.getX(), (int) point.getY(), 1, 1), 1)[0];
          return label == 0 ? "none" : zones.classes().get(label - 1);
        };
    assertThat(Stream.of(-3, 3, 37, 43, 80).map(x -> classAt.apply(x, 10)))
        .containsExactly("none", "Healthy", "Healthy", "none", "none");
    assertThat(Stream.of(20, 50, 63, 97, 103).map(x -> classAt.apply(x, 30)))
        .containsExactly("Healthy", "none", "CIN3", "CIN3", "none");
    assertThat(classAt.apply(20, 60)).isEqualTo("none");
  }

  @ParameterizedTest
  @CsvSource({
    "A 0 0 90 0; A-1 0 20 90 20; A-2 5 0 5 30, not parallel",
    "A 0 0 90 0; 0012-0345 0 20 90 20, no diagnosis",
    "A 0 0 90 0; B 0 20 90 20, the same diagnosis",
    "A 0 0 40 0; A-1 50 0 90 0, no two cuts",
    "A 0 0 40 0, no two cuts"
  })
  void linesThatMakeNoZonesAreRefused(String lines, String cause) throws IOException {
    var cuts = cuts(new AffineTransform(), lines.split("; ", -1));

    assertThat(
            Folders.refusedWithoutTrace(
                folder, "zones", "--cuts", cuts, "--output", folder.resolve("zones.zip")))
        .contains("cuts.zip", cause);
  }
}
