package org.spectralmargins.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

class AugmentCubeTest {
  @TempDir Path folder;

  private float[][] augment(Cube cube, Object... keys) {
    var input = Cubes.save(cube, folder.resolve("in.hdr"));
    var start = Stream.of("augment", "--input", input, "--output", folder.resolve("out.hdr"));
    Cli.ok(Stream.concat(start, Stream.of(keys)).toArray());
    return Cubes.samples(folder.resolve("out.hdr"));
  }

  @Test
  void theSeedDecidesTheCube() {
    var cube = Cubes.of(20, 17, 6, (x, y, band) -> (x + y + band) / 50.0);
    var first = augment(cube, "--seed", 3, "--preset", "published");
    assertThat(augment(cube, "--seed", 3, "--preset", "published")).isDeepEqualTo(first);
    assertThat(Arrays.deepEquals(augment(cube, "--seed", 4), first)).isFalse();
    assertThat(augment(cube, "--preset", "none")).isDeepEqualTo(cube.read(cube.bounds()));
  }

  @ParameterizedTest
  @CsvSource({
    "identity, 1, 0.4, 0.4",
    "brightness, 0.5, 0.6, 0.6",
    "contrast, 0, 0.5, 0.5",
    "contrast, 0.5, 0.4, 0.4",
    "contrast, 0.75, 0.204567, 0.204567",
    "spectral-shift, 1, 0.28, 0.48",
    "sharpen, 1, 0.4, 0.4"
  })
  void followsThePublishedFormula(String operation, double strength, float at450, float at700) {
    var result =
        augment(
            Cubes.of(5, 5, 2, (x, y, band) -> 0.4),
            "--preset",
            "published",
            "--operation",
            operation,
            "--strength",
            strength);
    assertThat(result[0][12]).isCloseTo(at450, within(1e-5f));
    assertThat(result[1][12]).isCloseTo(at700, within(1e-5f));
  }

  @Test
  void aPictureStaysAPictureAndGetsAPreview() throws IOException {
    var grey = Cubes.of(30, 20, 3, (x, y, band) -> 8 * x + band);
    var input =
        Cubes.save(grey.withMetadata(grey.metadata().deriveRgb()), folder.resolve("in.png"));
    var output = folder.resolve("out.png");
    var preview = folder.resolve("preview.png");
    Cli.ok(
        "augment",
        "--input",
        input,
        "--operation",
        "solarize",
        "--preset",
        "published",
        "--strength",
        0.5,
        "--output",
        output,
        "--preview",
        preview);
    assertThat(Cubes.samples(output)[0][15]).isEqualTo(120);
    assertThat(Cubes.samples(output)[0][16]).isEqualTo(255 - 128);
    assertThat(ImageIO.read(preview.toFile()).getWidth()).isGreaterThan(600);
    assertThat(Cli.refused("augment", "--input", input, "--operation", "stain", "--output", output))
        .contains("in.png has no operation stain");
  }
}
