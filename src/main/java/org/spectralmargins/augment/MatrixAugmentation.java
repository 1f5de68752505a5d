package org.spectralmargins.augment;

import java.awt.geom.AffineTransform;
import java.util.List;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Movement;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * Changes a Mueller image as moving its specimen or dimming its lamp would. Every new matrix is a
 * turned or mirrored mean of old ones, so a physical image stays physical.
 */
public final class MatrixAugmentation {
  private MatrixAugmentation() {}

  /**
   * The image after some of {@link Operation#MATRIX}.
   *
   * @param image with the channels of a {@link MatrixShape} for each wavelength
   * @param clockwise whether its azimuths grow clockwise on the screen
   */
  public static Cube of(Cube image, List<Change> changes, boolean clockwise) {
    AffineTransform back = new AffineTransform();
    double[] turn = Matrix4.diagonal(1, 1, 1, 1);
    double gain = 1;
    back.translate((image.width() - 1) / 2.0, (image.height() - 1) / 2.0);
    for (Change change : changes) {
      double amount = change.amount();
      switch (change.operation()) {
        case IDENTITY -> {}
        case ROTATE -> {
          back.rotate(Math.toRadians(-amount));
          turn = Matrix4.product(Optics.rotator(clockwise ? amount : -amount), turn);
        }
        case MIRROR -> {
          back.scale(-1, 1);
          turn = Matrix4.product(Optics.mirror(), turn);
        }
        case TRANSLATE -> {
          boolean across = change.random().nextBoolean();
          back.translate(
              across ? -Math.rint(amount * image.width()) : 0,
              across ? 0 : -Math.rint(amount * image.height()));
        }
        case LAMP -> gain *= Math.pow(2, amount);
        default -> throw new IllegalArgumentException(change.operation() + " spoils a matrix");
      }
    }
    back.translate((1 - image.width()) / 2.0, (1 - image.height()) / 2.0);
    double[] before = new double[16];
    Matrix4.transpose(turn, before);
    double[] after = Matrix4.scale(turn, gain);
    int size = MatrixShape.ofStack(image.metadata()).orElseThrow().size();
    return Wavelengths.join(
        Wavelengths.split(image.values(), size).stream()
            .map(set -> between(after, Movement.of(set, back), before))
            .toList());
  }

  /** Neither factor mixes V with the rest, so a partial matrix needs no more than it has. */
  private static Cube between(double[] after, Cube set, double[] before) {
    int[] places = MatrixShape.ofStack(set.metadata()).orElseThrow().places();
    double[][] weights = new double[places.length][places.length];
    for (int to = 0; to < places.length; to++) {
      for (int from = 0; from < places.length; from++) {
        weights[to][from] =
            after[places[to] / 4 * 4 + places[from] / 4]
                * before[places[from] % 4 * 4 + places[to] % 4];
      }
    }
    return Elements.weighted(set, weights, set.metadata().withEncoding(Encoding.FLOAT));
  }
}
