package org.spectralmargins.margin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.Painting.Paint;

/** The same slides through a classifier of patches: the compact network of version 0.1.0. */
class PatchDetectionTest extends DetectionTest {
  @Override
  Path modelFile() {
    return Painting.PATCH_MODEL;
  }

  @Test
  void glassIsSkippedAndOnlyTheBoundaryIsRefined() {
    var slide =
        new Painting(400, 256)
            .fill(Paint.NORMAL, 0, 0, 320, 256)
            .fill(Paint.TUMOUR, 0, 0, 150, 256);

    var patches = detect(slide.cube(), true).map().prediction().patches().get().toList();

    assertThat(patches).allMatch(patch -> patch.x() < 320);
    assertThat(patches.stream().filter(patch -> patch.x() % 16 != 0).toList())
        .isNotEmpty()
        .allMatch(patch -> Math.abs(patch.x() + 8 - 150) <= 32 || 320 - (patch.x() + 8) <= 8);
  }
}
