package org.spectralmargins.learn.pixels;

import java.util.List;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Projection;
import org.spectralmargins.spectral.Tissue;

/** A cube whose bands are the features. Its tissue is whatever is not blank glass. */
record BandImage(FittedImage image, List<String> names) implements PixelImage {

  /** A gap in a spectrum is filled from the bands beside it; other channels have no neighbours. */
  @Override
  public Cube features() {
    Cube values = image.values();
    return values.metadata().hasWavelengths()
        ? new Projection(names.stream().map(Channel::named).toList(), image.bands())
            .applyUnlimited(values)
        : values.select(values.metadata().usableChannels());
  }

  @Override
  public Cube appearance() {
    return Colors.projection(image.stored()).apply(image.values());
  }

  @Override
  public Tissue tissue(Cube cells, double dimmest) {
    return Tissue.of(cells);
  }

  @Override
  public Cube picture(Cube cells) {
    return Colors.encode(cells, image.stored());
  }
}
