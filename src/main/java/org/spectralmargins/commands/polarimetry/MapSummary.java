package org.spectralmargins.commands.polarimetry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.spectral.MeanSpectra;

/** How many pixels of each map are defined, and their mean. */
record MapSummary(Cube maps, MeanSpectra sums) {
  static MapSummary of(Cube maps, Progress progress) {
    return new MapSummary(maps, MeanSpectra.ofAll(maps, progress.task("Measuring")));
  }

  long defined(int map) {
    return sums.count(0, map);
  }

  /**
   * {@code undefined} is that of the map that lacks the most. Axes stay out of it, since an
   * isotropic specimen has none, and they have no ordinary mean either.
   */
  Table.Row row() {
    long pixels = maps.pixelCount();
    List<String> names = maps.metadata().channelNames();
    int[] scalars =
        IntStream.range(0, names.size())
            .filter(map -> !names.get(map).matches(".*azimuth_deg|axis_deg"))
            .toArray();
    long fewest = Arrays.stream(scalars).mapToLong(this::defined).min().orElseThrow();
    Table.Row row =
        Table.row()
            .with("image", maps.name())
            .with("wavelength_nm", Wavelengths.of(maps.metadata()))
            .with("pixels", pixels)
            .with("undefined", pixels - fewest);
    for (int map : scalars) {
      row.with("mean_" + names.get(map), sums.mean(0, map));
    }
    for (int map = 0; map < names.size(); map++) {
      row.with("undefined_" + names.get(map), pixels - defined(map));
    }
    return row;
  }
}
