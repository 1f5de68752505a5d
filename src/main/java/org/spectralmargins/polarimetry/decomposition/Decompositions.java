package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Wavelengths;

/** Lazy maps of a Mueller image of one wavelength. Channels are named for what they hold. */
public final class Decompositions {
  private Decompositions() {}

  /** Lu and Chipman's maps: depolarizer x retarder x diattenuator. */
  public static Cube luChipman(Cube mueller, NegativeDeterminant rule) {
    return maps(mueller, LuChipman.MAPS, () -> new LuChipman(rule, false));
  }

  /** The coherency eigenvalues, the indices of purity, and whether the matrix is realizable. */
  public static Cube eigenvalues(Cube mueller) {
    return maps(mueller, Eigenvalues.MAPS, Eigenvalues::new);
  }

  /**
   * {@link #luChipman}, then {@link #eigenvalues}, from one reading.
   *
   * @param reverse whether the factors are diattenuator x retarder x depolarizer instead
   */
  public static Cube polarAndEigenvalues(Cube mueller, NegativeDeterminant rule, boolean reverse) {
    List<String> names = Stream.concat(LuChipman.MAPS.stream(), Eigenvalues.MAPS.stream()).toList();
    return maps(
        mueller,
        names,
        () -> {
          LuChipman polar = new LuChipman(rule, reverse);
          Eigenvalues eigenvalues = new Eigenvalues();
          return (in, out, count) -> {
            polar.apply(in, out, count);
            eigenvalues.apply(
                in, Arrays.copyOfRange(out, LuChipman.MAPS.size(), out.length), count);
          };
        });
  }

  public static Cube symmetric(Cube mueller) {
    return maps(mueller, Symmetric.MAPS, Symmetric::new);
  }

  public static Cube differential(Cube mueller) {
    return maps(mueller, Differential.MAPS, Differential::new);
  }

  /** A Mueller image again, in which only the unphysical pixels have changed. */
  public static Cube nearestPhysical(Cube mueller) {
    return maps(mueller, Elements.MUELLER, NearestPhysical::new);
  }

  /** The maps that a matrix without its last row or column defines. */
  public static Cube partial(Cube mueller) {
    MatrixShape shape = MatrixShape.of(mueller);
    return maps(shape.padded(mueller.values(), 0), Partial.maps(shape), () -> new Partial(shape));
  }

  /** The azimuth of the linear light that is passed best, for a matrix of any shape. */
  public static Cube diattenuationAzimuth(Cube mueller) {
    return PixelOperator.apply(
        mueller.values().select(0, 1, 2),
        Wavelengths.derive(mueller.metadata(), DiattenuationAzimuth.MAPS),
        DiattenuationAzimuth::new);
  }

  /** The spread of the maps' azimuth within {@code radius} pixels. */
  public static Cube azimuthSpread(Cube maps, int radius) {
    int azimuth = maps.metadata().channels().indexOf(Channel.named("azimuth_deg"));
    return AzimuthSpread.of(maps.select(azimuth), radius);
  }

  private static Cube maps(
      Cube mueller, List<String> names, Supplier<PixelOperator.Kernel> kernels) {
    if (mueller.channelCount() != 16) {
      throw new IllegalArgumentException(mueller.name() + " does not have 16 channels");
    }
    return PixelOperator.apply(
        mueller.values(), Wavelengths.derive(mueller.metadata(), names), kernels);
  }
}
