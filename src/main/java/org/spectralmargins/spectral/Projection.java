package org.spectralmargins.spectral;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;

/**
 * Weighted sums of a cube's bands, each band normally first limited to between 0 and 1.
 *
 * <p>A missing sample is filled from the pixel's neighbouring bands, so that a dead band poisons
 * nothing. A pixel that lacks more than a quarter of its bands is NaN.
 *
 * @param weights for each output, one weight for each channel of the cube
 */
public record Projection(List<Channel> outputs, double[][] weights) {
  /** Both projections at once, for the price of reading the cube once. */
  public Projection and(Projection other) {
    return new Projection(
        Stream.concat(outputs.stream(), other.outputs.stream()).toList(),
        Stream.concat(Arrays.stream(weights), Arrays.stream(other.weights))
            .toArray(double[][]::new));
  }

  /** Projects transmittance. Bands that are flagged as bad or have no weight are not read. */
  public Cube apply(Cube cube) {
    return applyUnlimited(Levels.clipped(cube));
  }

  /** The same, with the bands as they are, even beyond 0 and 1. */
  public Cube applyUnlimited(Cube cube) {
    return applyUnlimited(cube, Integer.MAX_VALUE);
  }

  /** The same, but a pixel that lacks more than {@code mostGap} bands in a row is NaN. */
  public Cube applyUnlimited(Cube cube, int mostGap) {
    int[] bands =
        Arrays.stream(cube.metadata().usableChannels())
            .filter(band -> Arrays.stream(weights).anyMatch(row -> row[band] != 0))
            .toArray();
    return project(cube, bands, mostGap, false);
  }

  /** The same of every channel, with NaN in a pixel that lacks any. */
  public Cube applyToAll(Cube cube) {
    return project(cube, IntStream.range(0, cube.channelCount()).toArray(), 0, false);
  }

  /** As {@link #applyToAll}, with the sum of the squared bands as one more channel. */
  public Cube withSquares(Cube cube) {
    return project(cube, IntStream.range(0, cube.channelCount()).toArray(), 0, true);
  }

  private Cube project(Cube cube, int[] bands, int mostGap, boolean addsSquares) {
    Cube needed = cube.select(bands);
    double[][] neededWeights = new double[weights.length][];
    Arrays.setAll(
        neededWeights, k -> Arrays.stream(bands).mapToDouble(b -> weights[k][b]).toArray());
    return new Cube(
        cube.width(),
        cube.height(),
        cube.metadata()
            .derive(
                addsSquares
                    ? Stream.concat(outputs.stream(), Stream.of(Channel.named("squares"))).toList()
                    : outputs),
        Cube.Access.BY_PIXEL,
        () -> new ProjectionReader(needed, neededWeights, mostGap));
  }
}
