package org.spectralmargins.report;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.Table;
import org.spectralmargins.network.AttentionMap;

/** An attention map as a table, a curve and the two layers of a picture. */
public record AttentionReport(AttentionMap attention) {
  /** An overlay is held in memory for every frame, so it is drawn no larger than a screen. */
  private static final double LARGEST_SIDE = 1024;

  /** The multiple of the mean attention at which the tint is full. */
  private static final float FULL_TINT = 2;

  /** One row a frame. */
  public Table table() {
    List<Channel> frames = metadata().channels();
    return new Table(
        List.of("frame", "wavelength_nm", "attention"),
        IntStream.range(0, frames.size())
            .mapToObj(
                i -> List.<Object>of(i + 1, frames.get(i).wavelengthNm(), attention.shares()[i]))
            .toList());
  }

  /** None for a single frame. */
  public Optional<Chart> curve() {
    double[] shares = attention.shares();
    boolean spectral = metadata().hasWavelengths();
    double[] x =
        spectral
            ? metadata().wavelengthsNm()
            : IntStream.rangeClosed(1, shares.length).asDoubleStream().toArray();
    Chart chart =
        new Chart(
            metadata().name() + " curve",
            spectral ? "Wavelength (nm)" : "Frame",
            "Share of attention",
            List.of(new Chart.Series("rollout", x, shares)));
    return shares.length > 1 ? Optional.of(chart) : Optional.empty();
  }

  public Cube background() {
    return reduced(attention.frames()).withName(metadata().name());
  }

  /** From 0 to 1, on one scale for all frames. It is squared, so that the peaks stand out. */
  public Cube tint() {
    Cube rollout = reduced(attention.rollout());
    return rollout.map(
        rollout.metadata(),
        (frame, samples, count) -> {
          for (int i = 0; i < count; i++) {
            samples[i] = Math.min(1, samples[i] * samples[i] / (FULL_TINT * FULL_TINT));
          }
        });
  }

  private static Cube reduced(Cube cube) {
    return Resize.of(cube, Math.ceil(Math.max(cube.width(), cube.height()) / LARGEST_SIDE));
  }

  private Metadata metadata() {
    return attention.rollout().metadata();
  }
}
