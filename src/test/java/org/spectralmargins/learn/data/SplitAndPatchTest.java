package org.spectralmargins.learn.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.labels.OutlineLabels;

class SplitAndPatchTest {
  private static Slide slide(String patient, int side, double pixelSizeUm, String... classes) {
    var metadata = Metadata.of(patient, List.of(Channel.at(500))).withPixelSizeUm(pixelSizeUm);
    var outlines =
        IntStream.range(0, classes.length)
            .mapToObj(
                i ->
                    new Outline(
                        classes[i], new Rectangle(i * side / 2, 0, side / 2, side), Color.RED))
            .toList();
    return Slide.of(
        Cube.constant(side, side, metadata, 0.5f),
        new OutlineLabels("labels", outlines, Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource({
    "2000, 0.556, 250",
    "2048, NaN, 250",
    "2000, 1.112, 125",
    "240, NaN, 32",
    "169, NaN, 16",
    "800, NaN, 96",
    "60, NaN, 8"
  })
  void thePatchFollowsTheImage(int side, double pixelSizeUm, int patch) {
    assertThat(
            PatchSize.of(new Dataset("d", List.of(slide("a", side, pixelSizeUm, "T", "N"))), "T"))
        .isEqualTo(patch);
  }

  @Test
  void aDrawnSplitKeepsEveryClassOnBothSides() {
    for (int seed = 0; seed < 50; seed++) {
      var random = new Random(seed);
      var slides = new ArrayList<Slide>();
      for (int patient = 0; patient < 4 + seed % 9; patient++) {
        var classes = List.of(new String[] {"T"}, new String[] {"N"}, new String[] {"T", "N"});
        slides.add(
            slide(
                "p" + patient, 64, 1, classes.get(patient < 4 ? patient % 2 : random.nextInt(3))));
      }

      var split = PatientSplit.of(new Dataset("d", slides), seed);

      for (var side : List.of(split.heldOut(), split.trainingPatients())) {
        assertThat(split.dataset().only(slide -> side.contains(slide.patient())).classes())
            .containsOnly("T", "N");
      }
      assertThat(split.trainingPatients()).doesNotContainAnyElementsOf(split.heldOut());
    }
  }

  @Test
  void twoPatientsAreTooFewToHoldOneOut() {
    var dataset =
        new Dataset("d", List.of(slide("a", 64, 1, "T", "N"), slide("b", 64, 1, "T", "N")));

    assertThat(PatientSplit.of(dataset, 1).heldOut()).isEmpty();
  }
}
