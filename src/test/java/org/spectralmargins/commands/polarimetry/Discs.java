package org.spectralmargins.commands.polarimetry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.spectralmargins.image.Cube;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.testing.Cubes;

/** Discs of aligned fibres on a dark holder. Label 1 retards 25 degrees, and the lesion, 2, 6. */
final class Discs {
  static final int SIDE = 96;
  static final double[] DEPOLARIZER = Matrix4.diagonal(1, 0.2, 0.2, 0.11);

  private final int seed;
  private final double[] centre;

  Discs(int seed) {
    this.seed = seed;
    this.centre = new SplittableRandom(seed).doubles(2, -0.12, 0.12).toArray();
  }

  int label(int x, int y) {
    double u = (double) x / SIDE - 0.5, v = (double) y / SIDE - 0.5;
    return Math.hypot(u, v) >= 0.45 ? 0 : Math.hypot(u - centre[0], v - centre[1]) < 0.2 ? 2 : 1;
  }

  Cube labels() {
    return Cubes.counts(SIDE, SIDE, 1, (x, y, k) -> label(x, y));
  }

  /** With each matrix changed, at so many wavelengths. It states neither frame nor scale. */
  Cube image(int wavelengths, UnaryOperator<double[]> change) {
    var random = new SplittableRandom(seed);
    var sets = new ArrayList<Cube>();
    for (int set = 0; set < wavelengths; set++) {
      var matrices = new double[SIDE * SIDE][];
      Arrays.setAll(matrices, i -> change.apply(matrix(label(i % SIDE, i / SIDE), random)));
      var one = Specimens.mueller(SIDE, SIDE, (x, y, k) -> matrices[y * SIDE + x][k]);
      sets.add(one.withMetadata(Wavelengths.at(500 + 50 * set, one.metadata())));
    }
    return Wavelengths.join(sets);
  }

  /** Four of them, all put down at the same angle. */
  static Path dataset(Path folder, int wavelengths) throws IOException {
    var table = new StringBuilder("image,labels,patient\n");
    for (int seed = 0; seed < 4; seed++) {
      var disc = new Discs(seed);
      table.append(
          Specimens.row(
              folder, wavelengths + "_" + seed, disc.image(wavelengths, m -> m), disc.labels()));
    }
    return Files.writeString(folder.resolve(wavelengths + ".csv"), table);
  }

  static double[] divided(double[] m, double brightness) {
    var result = Matrix4.scale(m.clone(), 1 / m[0]);
    result[0] = brightness * m[0];
    return result;
  }

  private static double[] matrix(int label, SplittableRandom random) {
    double retardance = (label == 2 ? 6 : 25) * (1 + 0.15 * random.nextGaussian());
    var m =
        Matrix4.product(DEPOLARIZER, Optics.retarder(retardance, 20 + 8 * random.nextGaussian()));
    Arrays.setAll(m, k -> k == 0 ? 1 : m[k] + 0.004 * random.nextGaussian());
    return Matrix4.scale(m, (label > 0 ? 0.4 : 0.02) * (1 + 0.03 * random.nextGaussian()));
  }
}
