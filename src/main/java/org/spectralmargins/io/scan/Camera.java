package org.spectralmargins.io.scan;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.JsonFormat;

/**
 * What one field is: its size, its bands, and how it lies on the stage.
 *
 * @param wavelengthsNm one for each band, or none if they are unknown
 * @param pixelSizeUm NaN where unknown
 * @param rotationDeg the angle from the stage's X axis towards its Y axis of the image's rows
 * @param mirrored whether the image is upside down once that turn is undone
 * @param ceiling the count at which it tops out; null for that of its full depth
 */
public record Camera(
    int width,
    int height,
    int bitDepth,
    int bands,
    List<Double> wavelengthsNm,
    double pixelSizeUm,
    double rotationDeg,
    boolean mirrored,
    boolean simulated,
    @Nullable Integer ceiling) {
  /** Hematoxylin, eosin and blood all absorb here. */
  private static final double BEST_CONTRAST_NM = 540;

  public Camera {
    wavelengthsNm = List.copyOf(wavelengthsNm);
    JsonFormat.require(
        width > 0 && height > 0 && bands > 0 && bitDepth > 0 && bitDepth <= 16,
        "A camera needs a size, bands and at most 16 bits.");
    JsonFormat.require(
        wavelengthsNm.isEmpty() || wavelengthsNm.size() == bands,
        "The camera gives %s bands, but %s wavelengths are listed."
            .formatted(bands, wavelengthsNm.size()));
    JsonFormat.require(
        ceiling == null || (ceiling > 0 && ceiling < 1 << bitDepth),
        "A camera of %s bits cannot saturate at %s.".formatted(bitDepth, ceiling));
  }

  /** One that is taken to use its full depth. */
  public Camera(
      int width,
      int height,
      int bitDepth,
      int bands,
      List<Double> wavelengthsNm,
      double pixelSizeUm,
      double rotationDeg,
      boolean mirrored,
      boolean simulated) {
    this(
        width,
        height,
        bitDepth,
        bands,
        wavelengthsNm,
        pixelSizeUm,
        rotationDeg,
        mirrored,
        simulated,
        null);
  }

  public Region bounds() {
    return new Region(0, 0, width, height);
  }

  /** The highest count that its bits can hold. */
  public int fullDepth() {
    return (1 << bitDepth) - 1;
  }

  public int saturation() {
    return Objects.requireNonNullElse(ceiling, fullDepth());
  }

  public Camera withCeiling(@Nullable Integer count) {
    return new Camera(
        width,
        height,
        bitDepth,
        bands,
        wavelengthsNm,
        pixelSizeUm,
        rotationDeg,
        mirrored,
        simulated,
        count);
  }

  /** With a lower ceiling, unless its own is as low. */
  public Camera toppingOutAt(int count) {
    return count < saturation() ? withCeiling(count) : this;
  }

  /** The same camera, lying otherwise on the stage. */
  public Camera lying(double sizeUm, double degrees, boolean isMirrored) {
    return new Camera(
        width,
        height,
        bitDepth,
        bands,
        wavelengthsNm,
        sizeUm,
        degrees,
        isMirrored,
        simulated,
        ceiling);
  }

  /** The band in which to focus and to look for tissue. */
  public int focusBand() {
    return IntStream.range(0, wavelengthsNm.size())
        .boxed()
        .min(Comparator.comparingDouble(b -> Math.abs(wavelengthsNm.get(b) - BEST_CONTRAST_NM)))
        .orElse(bands / 2);
  }

  public Camera withOnly(int band) {
    List<Double> kept = wavelengthsNm.isEmpty() ? List.of() : List.of(wavelengthsNm.get(band));
    return new Camera(
        width, height, bitDepth, 1, kept, pixelSizeUm, rotationDeg, mirrored, simulated, ceiling);
  }

  /** For the counts of one field. */
  public Metadata metadata(String name) {
    List<Channel> channels =
        IntStream.range(0, bands)
            .mapToObj(
                b ->
                    wavelengthsNm.isEmpty()
                        ? Channel.numbered(b)
                        : Channel.at(wavelengthsNm.get(b)))
            .toList();
    Metadata metadata =
        Metadata.of(name, channels)
            .withPixelSizeUm(pixelSizeUm)
            .withEncoding(Encoding.of(SampleType.UINT16).withSaturation(saturation()));
    return simulated ? metadata.asSimulated() : metadata;
  }

  /** From pixels right and down to the micrometres that the stage must move to get there. */
  public AffineTransform toStage() {
    return toStage(pixelSizeUm, rotationDeg, mirrored);
  }

  /** The same for any camera. */
  public static AffineTransform toStage(double pixelSizeUm, double rotationDeg, boolean mirrored) {
    AffineTransform transform = AffineTransform.getRotateInstance(Math.toRadians(rotationDeg));
    transform.scale(pixelSizeUm, mirrored ? -pixelSizeUm : pixelSizeUm);
    return transform;
  }

  public Point2D toStage(double rightPx, double downPx) {
    return toStage().transform(new Point2D.Double(rightPx, downPx), null);
  }

  /** The inverse of {@link #toStage()}. */
  public AffineTransform toPixels() {
    AffineTransform transform =
        AffineTransform.getScaleInstance(1 / pixelSizeUm, (mirrored ? -1 : 1) / pixelSizeUm);
    transform.rotate(-Math.toRadians(rotationDeg));
    return transform;
  }

  public Point2D toPixels(double xUm, double yUm) {
    return toPixels().transform(new Point2D.Double(xUm, yUm), null);
  }
}
