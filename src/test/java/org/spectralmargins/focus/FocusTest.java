package org.spectralmargins.focus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.SharedData;

class FocusTest {
  @Test
  void brennerIsItsDefinitionAtAnyDepthAndInAnyWindow() {
    var random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      int width = 8 + random.nextInt(trial % 10 == 0 ? 3000 : 90);
      int height = 8 + random.nextInt(200);
      var frame = new short[width * height];
      for (int i = 0; i < frame.length; i++) {
        frame[i] = (short) (trial == 0 ? -(i / 2 % 2) : random.nextInt(1 << (8 + trial % 9)));
      }
      var window = new Region(0, 0, width, height).grow(-(trial % 3));
      double across = 0;
      double down = 0;
      double mean = 0;
      for (var p : window.tiles(1, 1)) {
        int i = p.y() * width + p.x();
        int here = frame[i] & 0xffff;
        across += p.x() + 2 < window.right() ? Math.pow((frame[i + 2] & 0xffff) - here, 2) : 0;
        down +=
            p.y() + 2 < window.bottom() ? Math.pow((frame[i + 2 * width] & 0xffff) - here, 2) : 0;
        mean += (double) here / window.area();
      }
      double w = window.width();
      double h = window.height();
      assertThat(Brenner.PLAIN.score(frame, width, window)).isEqualTo(across);
      assertThat(Brenner.NORMALIZED.score(frame, width, window))
          .isCloseTo(
              (across / (w - 2) / h + down / w / (h - 2)) / mean / mean, withinPercentage(1e-6));
    }
  }

  @Test
  void aSweepFindsFocusOrSaysThatItFailed() {
    var tally = FocusTrials.alone(FocusTrials::sweep);
    assertThat(tally.found()).isGreaterThanOrEqualTo(0.98);
    assertThat(tally.silentMisses()).isLessThan(0.005);
  }

  @Test
  void aScanNeedsFewExposures() {
    var tally = FocusTrials.inScans(FocusTrials::follow);
    assertThat(tally.found()).isGreaterThanOrEqualTo(0.98);
    assertThat(tally.silentMisses()).isLessThan(0.005);
    assertThat(tally.exposures()).isLessThanOrEqualTo(4);
  }

  @Test
  void neitherNoiseNorAPeakOutOfRangePassesForFocus() {
    for (int seed = 0; seed < FocusTrials.TRIALS; seed++) {
      var random = new SplittableRandom(seed);
      double truth = (seed % 2 == 0 ? 1 : -1) * random.nextDouble(53, 150);
      var probe =
          FocusTrials.probe(truth, FocusTrials.halfWidth(random), random, new AtomicInteger());
      assertThat(FocusTrials.sweep(probe, 0)).as("seed %s", seed).isNaN();
      if (seed < 200) {
        assertThat(FocusTrials.follow(z -> 1 + 0.01 * random.nextGaussian(), 0)).isNaN();
      }
    }
  }

  @Test
  void theSurfaceExtendsATilt() {
    var surface = new FocusSurface();
    for (int i = 0; i < 5; i++) {
      surface.add(500 * (i % 3), i < 3 ? 0 : 500, 7 + 2 * (i % 3) - (i < 3 ? 0 : 3));
    }
    assertThat(surface.at(1500, 1000).orElseThrow()).isCloseTo(7, within(0.3));
  }

  @Test
  void realSeriesGiveTheirKnownAnswers() {
    var patterned = SharedData.path("focus/patterned");
    var found = Cli.ok("focus", "--input", patterned);
    assertThat(found.number("z_um")).isCloseTo(0, within(1.0));
    assertThat(found.number("best_slice")).isIn(5.0, 6.0);
    // The data's own notes give the mean for the sixth slice.
    assertThat(
            Cli.ok("focus", "--input", patterned, "--measure=plain").number("brenner")
                / (510 * 512))
        .isCloseTo(93.628, within(0.001));
    var blank = Cli.run("focus", "--input", SharedData.path("focus/near_blank"));
    assertThat(blank.status()).isEqualTo(1);
    assertThat(blank.err()).contains("No focus found");
  }

  @Test
  void aStackOfFractionsCountsItsSlicesFromOne(@TempDir Path dir) throws IOException {
    float[] contrasts = {0.01f, 0.05f, 0.3f, 0.08f};
    var slices = new float[contrasts.length][64 * 64];
    for (int i = 0; i < slices.length * 64 * 64; i++) {
      slices[i >> 12][i & 4095] =
          i % 999 == 0 ? Float.NaN : 0.5f + contrasts[i >> 12] * (i / 2 % 2);
    }
    var channels = IntStream.range(0, slices.length).mapToObj(Channel::numbered).toList();
    var file = dir.resolve("stack.tif");
    CubeFiles.write(Cube.of(64, 64, Metadata.of("stack", channels), slices), file, Progress.NONE);
    assertThat(Cli.ok("focus", "--input", file).number("best_slice")).isEqualTo(3);
  }
}
