package org.spectralmargins.microscope.micromanager;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.microscope.Microscope.Part;

/**
 * A Micro-Manager configuration, and the role of each of its devices.
 *
 * @param camera like the next three, a device's label; null for the configuration's default
 * @param bands null if each exposure delivers every band
 * @param sequence whether the camera delivers its bands one after another rather than as channels
 * @param optics null for what the configuration says
 */
public record Hardware(
    String install,
    String configuration,
    @Nullable String camera,
    @Nullable String stage,
    @Nullable String focus,
    @Nullable String shutter,
    List<Double> wavelengthsNm,
    boolean sequence,
    @Nullable Selector bands,
    @Nullable Selector generator,
    @Nullable Selector analyzer,
    @Nullable Selector standards,
    @Nullable Geometry optics) {
  /** How the camera's pixels lie on the stage, as {@link Camera} has it. */
  public record Geometry(double pixelSizeUm, double rotationDeg, boolean mirrored) {
    public Geometry {
      JsonFormat.require(!(pixelSizeUm <= 0), "the pixel size is not above 0");
    }

    /** An affine that disagrees with the pixel size was never measured, and is ignored. */
    static Geometry of(Core core) {
      double size = core.getPixelSizeUm();
      if (size <= 0) {
        return new Geometry(Double.NaN, 0, false);
      }
      List<Double> affine = Vectors.list(core.getPixelSizeAffine());
      double determinant = affine.get(0) * affine.get(4) - affine.get(1) * affine.get(3);
      return Math.abs(Math.sqrt(Math.abs(determinant)) / size - 1) < 0.05
          ? new Geometry(
              size, Math.toDegrees(Math.atan2(affine.get(3), affine.get(0))), determinant < 0)
          : new Geometry(size, 0, false);
    }
  }

  public Hardware {
    JsonFormat.require(
        install != null && configuration != null, "\"install\" or \"configuration\" is missing");
    wavelengthsNm = List.copyOf(wavelengthsNm);
    JsonFormat.require(
        !sequence || (bands == null && !wavelengthsNm.isEmpty()),
        "A camera that delivers its bands as a sequence needs their wavelengths, and no selector.");
  }

  /** A configuration in the folder of its Micro-Manager, with its default devices. */
  public static Hardware of(Path configuration) {
    Path file = configuration.toAbsolutePath().normalize();
    return new Hardware(
        String.valueOf(file.getParent()),
        file.toString(),
        null,
        null,
        null,
        null,
        List.of(),
        false,
        null,
        null,
        null,
        null,
        null);
  }

  /** The selectors that are assigned. */
  Map<Part, Selector> selectors() {
    Map<Part, Selector> selectors = new EnumMap<>(Part.class);
    Optional.ofNullable(bands).ifPresent(s -> selectors.put(Part.BANDS, s));
    Optional.ofNullable(generator).ifPresent(s -> selectors.put(Part.GENERATOR, s));
    Optional.ofNullable(analyzer).ifPresent(s -> selectors.put(Part.ANALYZER, s));
    Optional.ofNullable(standards).ifPresent(s -> selectors.put(Part.STANDARDS, s));
    return selectors;
  }
}
