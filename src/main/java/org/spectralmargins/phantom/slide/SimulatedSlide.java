package org.spectralmargins.phantom.slide;

import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;

/**
 * A section of thyroid with one tumour in it and blank glass all round, whose truth is known.
 *
 * <p>Every pixel is a function of the seed and its place, so a slide of any size takes no memory
 * and reads the same in any blocks. Immutable and thread safe.
 */
public final class SimulatedSlide {
  public static final String TUMOUR = "Tumour";
  public static final String NORMAL = "Normal";

  private final String name;
  private final double widthUm;
  private final double heightUm;
  private final Patient patient;

  public SimulatedSlide(long patientSeed, double widthUm, double heightUm) {
    this.name = "simulated patient " + patientSeed;
    this.widthUm = widthUm;
    this.heightUm = heightUm;
    this.patient = Patient.of(patientSeed, widthUm, heightUm);
  }

  /** The whole slide. */
  public Cube transmittance(double pixelSizeUm, double[] wavelengthsNm) {
    int width = Math.toIntExact(Math.max(1, Math.round(widthUm / pixelSizeUm)));
    int height = Math.toIntExact(Math.max(1, Math.round(heightUm / pixelSizeUm)));
    return transmittance(0, 0, width, height, pixelSizeUm, wavelengthsNm).withName(name);
  }

  /**
   * A field of {@code width} by {@code height} pixels, with its top left corner at the given place.
   * Beyond the slide's edge there is glass.
   */
  public Cube transmittance(
      double leftUm,
      double topUm,
      int width,
      int height,
      double pixelSizeUm,
      double[] wavelengthsNm) {
    String place = " at %s, %s um".formatted(Numbers.format(leftUm), Numbers.format(topUm));
    Metadata metadata =
        Metadata.of(name + place, Arrays.stream(wavelengthsNm).mapToObj(Channel::at).toList())
            .withPixelSizeUm(pixelSizeUm)
            .asSimulated();
    return new Cube(
        width,
        height,
        metadata,
        Cube.Access.BY_PIXEL,
        () -> new SlideReader(patient, leftUm, topUm, metadata));
  }

  /** The tumour and the normal tissue round it, in pixels: the very polygons that are painted. */
  public List<Outline> truth(double pixelSizeUm) {
    Path2D tumour = patient.tumour().polygon(0, 0, pixelSizeUm);
    Path2D normal = patient.tissue().polygon(0, 0, pixelSizeUm);
    normal.append(tumour, false);
    return List.of(
        new Outline(TUMOUR, tumour, Palette.VERMILION), new Outline(NORMAL, normal, Palette.GREEN));
  }
}
