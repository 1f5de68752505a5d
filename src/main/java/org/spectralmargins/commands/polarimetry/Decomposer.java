package org.spectralmargins.commands.polarimetry;

import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;

/**
 * A method of decomposition, with the user's choices for it.
 *
 * @param spread the radius within which the azimuth's spread is mapped; 0 for none
 */
record Decomposer(String method, NegativeDeterminant rule, int spread) {
  static final String LU_CHIPMAN = "lu-chipman";
  static final String PHYSICAL = "nearest-physical";
  static final Decomposer DEFAULT =
      new Decomposer(LU_CHIPMAN, NegativeDeterminant.FLIP_SMALLEST, 0);

  /** The lazy maps of one wavelength. */
  Cube maps(Cube mueller, Progress.Task progress) {
    boolean isPolar = method.equals(LU_CHIPMAN) || method.equals("reverse");
    Cube first = decompose(mueller);
    List<Cube> parts = new ArrayList<>(List.of(first));
    if (spread > 0) {
      if (!first.metadata().channelNames().contains("azimuth_deg")) {
        throw new BadInputException(
            "%s gives no azimuth for %s, so \"spread\" must be 0."
                .formatted(method, mueller.name()));
      }
      parts.set(0, MatrixCommand.hold(first, progress));
      parts.add(Decompositions.azimuthSpread(parts.get(0), spread));
    }
    if (isPolar) {
      parts.add(Decompositions.diattenuationAzimuth(mueller));
    }
    return Concatenation.of(parts);
  }

  /** The maps of all wavelengths as one image. */
  Cube joined(List<Cube> sets) {
    Cube joined = Wavelengths.join(sets).withName(sets.get(0).metadata().stem() + " " + method);
    return method.equals(PHYSICAL)
        ? joined
        : joined.withMetadata(joined.metadata().withQuantity("polarimetric maps"));
  }

  private Cube decompose(Cube mueller) {
    MatrixShape shape = MatrixShape.of(mueller);
    if (!shape.isFull()) {
      if (!method.equals(LU_CHIPMAN)) {
        throw new BadInputException(
            "%s holds %s matrices, and the method %s needs all 16 elements."
                .formatted(mueller.name(), shape, method));
      }
      return Decompositions.partial(mueller);
    }
    return switch (method) {
      case "symmetric" -> Decompositions.symmetric(mueller);
      case "differential" -> Decompositions.differential(mueller);
      case PHYSICAL ->
          Decompositions.nearestPhysical(mueller)
              .withMetadata(mueller.metadata().withEncoding(Encoding.FLOAT));
      default -> Decompositions.polarAndEigenvalues(mueller, rule, method.equals("reverse"));
    };
  }
}
