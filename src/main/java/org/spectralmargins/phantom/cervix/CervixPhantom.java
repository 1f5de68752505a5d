package org.spectralmargins.phantom.cervix;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * A simulated cone of cervix on a dark holder, seen from the os. Healthy stroma is birefringent,
 * with its collagen running around the os; a CIN3 zone has lost most of that. All of it depolarizes
 * strongly, and each seed has levels of its own, as patients do.
 *
 * <p>The cubes are lazy, and the same specimen can be drawn at any size.
 */
public final class CervixPhantom {
  /** The values of {@link #labels()}, where 0 is the holder, the os or the edge of a lesion. */
  public static final int HEALTHY = 1;

  public static final int CIN3 = 2;

  private static final double FIELD_WIDTH_UM = 36_000;
  private static final List<String> TRUTH =
      List.of("diattenuation", "depolarization", "linear_retardance_deg", "azimuth_deg");

  private final long seed;
  private final int width;
  private final int height;
  private final double lesionShare;
  private final Noise traits;
  private final Noise[] fields = new Noise[8];

  /** A specimen of which a fifth to two fifths are CIN3. */
  public CervixPhantom(long seed, int width, int height) {
    this(seed, width, height, 0.3 + 0.1 * new Noise(seed).fork(-2).uniform(0, 0));
  }

  /**
   * A specimen with a lesion of a chosen extent.
   *
   * @param lesionShare about how much of the tissue is CIN3: 0 for none, 1 for all
   */
  public CervixPhantom(long seed, int width, int height, double lesionShare) {
    this.seed = seed;
    this.width = width;
    this.height = height;
    this.lesionShare = lesionShare;
    this.traits = new Noise(seed).fork(-1);
    Arrays.setAll(fields, new Noise(seed)::fork);
  }

  /** The true matrices in the mirror frame, 16 channels a wavelength. m00 is the reflectivity. */
  public Cube mueller(double... wavelengthsNm) {
    return Wavelengths.join(
        Arrays.stream(wavelengthsNm)
            .mapToObj(nm -> paint(Elements.MUELLER, nm, (x, y) -> tissue(x, y, nm).matrix()))
            .toList());
  }

  /** The factors that the matrices were built from, named as the Lu-Chipman maps are. */
  public Cube truth(double nm) {
    return paint(TRUTH, nm, (x, y) -> tissue(x, y, nm).factors());
  }

  /** An 8-bit label image of {@link #HEALTHY} and {@link #CIN3}. */
  public Cube labels() {
    Cube labels =
        paint(List.of("labels"), Double.NaN, (x, y) -> new double[] {place(x, y).label()});
    return labels.withMetadata(labels.metadata().withEncoding(Encoding.of(SampleType.UINT8)));
  }

  private Cube paint(List<String> channels, double nm, Painted.Formula formula) {
    Metadata metadata = Painted.metadata("simulated cervix " + seed, channels, nm);
    return Painted.cube(width, height, metadata.withPixelSizeUm(FIELD_WIDTH_UM / width), formula);
  }

  /**
   * A point in units of the specimen's radius, and how far it is tissue and lesion, from 0 to 1.
   */
  private record Place(double u, double v, double tissue, double lesion) {
    int label() {
      return tissue < 1 ? 0 : lesion > 0.8 ? CIN3 : lesion < 0.2 ? HEALTHY : 0;
    }
  }

  private Place place(int x, int y) {
    double u = ((x + 0.5) / width - 0.5) / 0.40;
    double v = ((y + 0.5) / height - 0.5) / 0.45;
    double rim = Math.hypot(u, v) * (1 + 0.09 * field(0, u, v, 2));
    double os = Math.hypot(u / 0.16, v / 0.07);
    double tissue = Noise.blend(1, 0, (rim - 0.96) / 0.04) * Noise.blend(0, 1, (os - 0.7) / 0.5);
    // Lesions spread from the os as sectors with ragged borders.
    double bearing = Math.atan2(v, u) / Math.PI - trait(0) + 0.2 * field(1, u, v, 2.5);
    double depth = lesionShare - Math.abs(Math.IEEEremainder(bearing, 2));
    boolean uniform = lesionShare <= 0 || lesionShare >= 1;
    return new Place(u, v, tissue, Noise.blend(0, 1, uniform ? lesionShare : 0.5 + depth / 0.08));
  }

  /** {@code linear} and {@code circular} are the shares of polarization that survive. */
  private record Tissue(
      double reflectivity,
      double linear,
      double circular,
      double retardanceDeg,
      double azimuthDeg,
      double diattenuation) {
    double[] matrix() {
      return Matrix4.scale(
          Matrix4.product(
              Matrix4.diagonal(1, linear, linear, circular),
              Optics.retarder(retardanceDeg, azimuthDeg),
              Optics.linearDiattenuator(diattenuation, azimuthDeg)),
          reflectivity);
    }

    double[] factors() {
      return new double[] {
        diattenuation,
        1 - (2 * linear + circular) / 3,
        retardanceDeg,
        retardanceDeg > 0 ? azimuthDeg : Double.NaN
      };
    }
  }

  private Tissue tissue(int x, int y, double nm) {
    Place at = place(x, y);
    double u = at.u();
    double v = at.v();
    double lesion = at.lesion();
    // Longer waves go deeper, so they are depolarized more. Haemoglobin absorbs around 550 nm.
    double depth = nm / 550;
    double blood =
        Math.exp(-Math.pow((nm - 555) / 35, 2)) + Math.exp(-Math.pow((nm - 420) / 35, 2));
    double reflectivity =
        (0.5 + 0.1 * trait(1))
            * (1 + 0.15 * field(2, u, v, 6))
            * Math.exp(-blood * (0.35 + 0.1 * lesion));
    double stroma =
        (24 + 9 * trait(2)) * (1 + 0.45 * field(3, u, v, 4) + 0.25 * field(4, u, v, 16));
    double remnant = (6 + 3 * trait(3)) * (1 + 0.7 * field(4, u, v, 16));
    double retardance = Noise.blend(stroma, remnant, lesion) * Math.sqrt(depth);
    double linear =
        (0.17 + 0.04 * trait(4))
            * (1 + 0.2 * field(5, u, v, 7) + lesion * (0.25 + 0.15 * trait(5)))
            / depth;
    double circular = linear * (0.55 + 0.1 * trait(6) + 0.08 * field(6, u, v, 9) - 0.08 * lesion);
    double around = Math.toDegrees(Math.atan2(-v, u)) + 90 + 25 * field(7, u, v, 3);
    double azimuth = around + 110 * lesion * field(7, u, v, 22);
    return new Tissue(
        Noise.blend(0.03, reflectivity, at.tissue()),
        Noise.blend(0.5, linear, at.tissue()),
        Noise.blend(0.35, circular, at.tissue()),
        Noise.blend(0, retardance, at.tissue()),
        (azimuth + 720) % 180,
        0.008 + 0.0006 * retardance * at.tissue());
  }

  /** One of the specimen's own numbers, from -1 to 1. */
  private double trait(int index) {
    return traits.uniform(index, 0);
  }

  private double field(int index, double u, double v, double featuresPerRadius) {
    return fields[index].smooth(u * featuresPerRadius + 0.37 * index, v * featuresPerRadius + 0.61);
  }
}
