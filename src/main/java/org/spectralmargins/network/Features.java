package org.spectralmargins.network;

import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Projection;

/**
 * What a published or imported network is shown of an image.
 *
 * @param projection for each feature, a weight for each of the model's bands
 * @param linearRgb whether the features are linear colours, still to be encoded as sRGB
 */
public record Features(Metadata metadata, double[][] projection, boolean linearRgb) {
  /** Every usable band, from the shortest wavelength up. */
  public static Features bandsOf(Cube image) {
    Metadata bands = ModelInput.bandsOf(image);
    double[][] identity = new double[bands.channels().size()][bands.channels().size()];
    for (int band = 0; band < identity.length; band++) {
      identity[band][band] = 1;
    }
    return new Features(bands.derive(bands.channels()), identity, false);
  }

  /** The picture that Cube to RGB makes. */
  public static Features colorsOf(Cube image) {
    Metadata bands = ModelInput.bandsOf(image);
    Projection colors = Colors.projection(bands);
    return new Features(bands.derive(colors.outputs()), colors.weights(), !Colors.isPicture(bands));
  }

  /** From linear colours to sRGB levels. */
  public static Patches encoded(Patches linear) {
    float[] levels = new float[linear.values().length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (float) Colors.srgb(Math.max(0, Math.min(1, linear.values()[i])));
    }
    return new Patches(linear.count(), linear.width(), linear.height(), linear.channels(), levels);
  }

  public int count() {
    return projection.length;
  }
}
