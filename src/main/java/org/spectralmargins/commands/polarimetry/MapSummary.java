package org.spectralmargins.commands.polarimetry;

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

  /** The azimuth is left out, since axes have no ordinary mean. */
  Table.Row row() {
    long pixels = maps.pixelCount();
    Table.Row row =
        Table.row()
            .with("image", maps.name())
            .with("wavelength_nm", Wavelengths.of(maps.metadata()))
            .with("pixels", pixels)
            .with("undefined", pixels - defined(0));
    for (int map = 0; map < maps.channelCount(); map++) {
      String name = maps.metadata().channels().get(map).name();
      if (!name.equals("azimuth_deg")) {
        row.with("mean_" + name, sums.mean(0, map));
      }
    }
    return row;
  }
}
