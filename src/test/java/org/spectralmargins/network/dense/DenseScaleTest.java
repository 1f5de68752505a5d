package org.spectralmargins.network.dense;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Rectangle;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.testing.Painting;

class DenseScaleTest {
  /** Squares of random grey, so wide, with a disc of the positive class in the middle. */
  private static Dataset dataset(int side, double pixelSizeUm, int grain, int lesion) {
    BlockReader squares =
        (region, first, planes) -> {
          for (var plane : planes) {
            for (int i = 0; i < region.area(); i++) {
              long square = (long) (region.row(i) / grain) * side + region.column(i) / grain;
              plane[i] = (float) new SplittableRandom(square).nextDouble(0.2, 0.9);
            }
          }
        };
    var metadata = Metadata.of("slide", Channel.allNumbered(3)).withPixelSizeUm(pixelSizeUm);
    var image = new Cube(side, side, metadata, Cube.Access.BY_PIXEL, () -> squares);
    var outlines =
        List.of(
            new Outline("Normal", new Rectangle(side, side), Color.RED),
            new Outline("Tumour", Painting.disc(side / 2.0, side / 2.0, lesion / 2.0), Color.RED));
    return new Dataset(
        "slides",
        List.of(Slide.of(image, new OutlineLabels("labels", outlines, Optional.empty()))));
  }

  @ParameterizedTest
  @CsvSource({
    "the published field, 2000, 0.556, 1, 900, 256",
    "a coarse scan, 2000, 2, 1, 900, 64",
    "a macroscopic image, 800, 50, 1, 300, 32",
    "a small field, 224, 0.5, 1, 180, 96",
    "small lesions, 1000, 0.5, 1, 56, 128",
    "no pixel size and a fine grain, 2000, NaN, 1, 900, 64",
    "no pixel size and a coarse grain, 2000, NaN, 7, 900, 256"
  })
  void thePatchFollowsTheData(
      String name, int side, double pixelSizeUm, int grain, int lesion, int patch) {
    assertThat(DenseScale.patchPx(dataset(side, pixelSizeUm, grain, lesion), "Tumour"))
        .as(name)
        .isEqualTo(patch);
  }
}
