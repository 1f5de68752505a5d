package org.spectralmargins.microscope.micromanager;

import java.awt.geom.AffineTransform;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Habits;
import org.spectralmargins.microscope.Microscope.Part;

/**
 * A Micro-Manager configuration, and the role of each of its devices.
 *
 * @param camera like the next three, a device's label; null for the configuration's default
 * @param bands null if each exposure delivers every band
 * @param sequence whether the camera delivers its bands one after another rather than as channels
 * @param optics null for what the configuration says
 * @param saturation the count at which the camera tops out; null to have it found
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
    @Nullable Geometry optics,
    @Nullable Integer saturation) {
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
      AffineTransform stated =
          new AffineTransform(affine.get(0), affine.get(3), affine.get(1), affine.get(4), 0, 0);
      boolean isMeasured = Math.abs(Math.sqrt(Math.abs(stated.getDeterminant())) / size - 1) < 0.05;
      Geometry turn = nearest(isMeasured ? stated : transposition(core));
      return new Geometry(size, turn.rotationDeg(), turn.mirrored());
    }

    /** The geometry that comes closest to a map from pixels to the stage. */
    public static Geometry nearest(AffineTransform toStage) {
      boolean mirrored = toStage.getDeterminant() < 0;
      double sign = mirrored ? -1 : 1;
      double cos = (toStage.getScaleX() + sign * toStage.getScaleY()) / 2;
      // Adding 0 turns a negative zero into a plain one.
      double sin = (toStage.getShearY() - sign * toStage.getShearX()) / 2 + 0.0;
      return new Geometry(Math.hypot(cos, sin), Math.toDegrees(Math.atan2(sin, cos)), mirrored);
    }

    public AffineTransform toStage() {
      return Camera.toStage(pixelSizeUm, rotationDeg, mirrored);
    }

    /** To the digits that a measurement can give. */
    public Geometry rounded() {
      return new Geometry(
          Numbers.round(pixelSizeUm, 5), Math.round(rotationDeg * 100) / 100.0, mirrored);
    }

    /**
     * Users set these properties until a click centres the picture in Micro-Manager. That swaps the
     * axes, mirrors them, and moves the stage against the result. With none set, nothing is known.
     */
    private static AffineTransform transposition(Core core) {
      String camera = core.getCameraDevice();
      Predicate<String> isSet =
          name ->
              core.hasProperty(camera, "Transpose" + name)
                  && !core.getProperty(camera, "Transpose" + name).equals("0");
      if (Stream.of("XY", "MirrorX", "MirrorY").noneMatch(isSet)) {
        return new AffineTransform();
      }
      Predicate<String> isLeftToUs = name -> isSet.test(name) && !isSet.test("Correction");
      double x = isLeftToUs.test("MirrorX") ? 1 : -1;
      double y = isLeftToUs.test("MirrorY") ? 1 : -1;
      return isLeftToUs.test("XY")
          ? new AffineTransform(0, y, x, 0, 0, 0)
          : AffineTransform.getScaleInstance(x, y);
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
        null,
        null);
  }

  /** With the waits and the optics that were measured, and the camera's ceiling. */
  public Hardware with(Habits habits, @Nullable Integer ceiling) {
    Map<Part, Selector> slower = selectors();
    slower.replaceAll(
        (part, selector) -> selector.withSettleMs(selector.settleMs() + habits.settleMs(part)));
    return new Hardware(
        install,
        configuration,
        camera,
        stage,
        focus,
        shutter,
        wavelengthsNm,
        sequence,
        slower.get(Part.BANDS),
        slower.get(Part.GENERATOR),
        slower.get(Part.ANALYZER),
        slower.get(Part.STANDARDS),
        habits.optics().orElse(optics),
        ceiling);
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
