package org.spectralmargins.commands.polarimetry;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.polarimetry.Elements;

/** A command whose input is a Mueller image. */
public abstract class MuellerCommand extends MatrixCommand {
  static final String INPUT = "16 elements for each wavelength." + FORMATS + ACTIVE;

  /** Elements that stay under this have perhaps been divided by m00. */
  private static final double LARGEST_RATIO = 1.5;

  /** With m00 over this, such elements would leave under 3% of the light polarized. */
  private static final double CLEARLY_COUNTS = 50;

  @Parameter(
      label = "Already divided by m00",
      description =
          "Whether the other 15 elements are divided by m00 while m00 holds the intensity. With"
              + " auto, a file that looks so is refused.",
      choices = {"auto", "true", "false"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String normalized = "auto";

  /** The image's wavelengths, each as 16 elements in the units of m00. */
  List<Cube> matrices(@Nullable ImageSource input, MatrixInputs inputs) {
    List<Cube> sets = inputs.matrices(input, 4, 4).stream().map(Cube::values).toList();
    if (normalized.equals("auto")) {
      sets.forEach(set -> requireOneScale(set, inputs));
    }
    return normalized.equals("true") ? sets.stream().map(Elements::timesM00).toList() : sets;
  }

  private static void requireOneScale(Cube set, MatrixInputs inputs) {
    SparseSample sample = new SparseSample(set, 32);
    double m00 = sample.quantile(0, 0.5);
    double largest =
        IntStream.range(1, 16)
            .mapToDouble(k -> Math.max(sample.quantile(k, 0.9), -sample.quantile(k, 0.1)))
            .max()
            .orElseThrow();
    if (m00 > CLEARLY_COUNTS && largest > 0.01 && largest < LARGEST_RATIO) {
      throw new BadInputException(
          "In %s m00 is about %s, but the other elements look divided by it; set \"normalized\" to true or false."
              .formatted(set.name(), Numbers.format(m00, 3)));
    }
    if (inputs.hasReadSeries() && Math.abs(m00 - 1) > 0.01 && largest < LARGEST_RATIO) {
      inputs.note(
          "All 16 files are taken to be in the same units. If 15 are divided by m00, set"
              + " \"normalized\" to true.");
    }
  }
}
