package org.spectralmargins.io.polarimetry;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.raw.RawLayout;
import org.spectralmargins.io.raw.StoredFile;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Wavelengths;

/** The .cod files of the Ecole Polytechnique and Bern polarimeters, with or without a header. */
public final class CodFile {
  private static final int HEADER_BYTES = 560;
  private static final int PIXEL_BYTES = 16 * Float.BYTES;

  private record Camera(int width, int height, double saturation) {}

  private static final List<Camera> CAMERAS =
      List.of(
          new Camera(800, 600, 65530),
          new Camera(516, 388, 65530),
          new Camera(1024, 768, 16384),
          new Camera(512, 384, 16384),
          new Camera(1024, 384, 16384),
          new Camera(128, 128, 65530));

  private CodFile() {}

  /** The file states no size, so it comes from {@code width} or from the cameras in use. */
  public static Cube open(ImageAddress address) throws IOException {
    Path file = address.file();
    Integer width = address.width() > 0 ? address.width() : null;
    long bytes = Files.size(file);
    boolean hasHeader = bytes % PIXEL_BYTES == HEADER_BYTES % PIXEL_BYTES;
    long data = bytes - (hasHeader ? HEADER_BYTES : 0);
    if (data <= 0 || data % PIXEL_BYTES != 0) {
      throw new BadInputException(
          "%s has %s bytes, which is not 16 floats for each pixel.".formatted(file, bytes));
    }
    Camera camera = camera(file, data / PIXEL_BYTES, width);
    Limits.requireShape(file, camera.width(), camera.height(), 16);
    long start = bytes - data;
    long[] offsets = new long[16];
    Arrays.setAll(offsets, k -> start + (long) Float.BYTES * Matrix4.transposed(k));
    // The instrument stores columns of pixels, and the libraries store rows.
    RawLayout layout =
        new RawLayout(
            camera.width(),
            camera.height(),
            SampleType.FLOAT32,
            ByteOrder.LITTLE_ENDIAN,
            offsets,
            (long) PIXEL_BYTES * (hasHeader ? camera.height() : 1),
            (long) PIXEL_BYTES * (hasHeader ? 1 : camera.width()));
    Metadata metadata =
        ElementOrder.markShape(Metadata.of(FileNames.name(file), List.of()), 4, 4)
            .withEncoding(Encoding.FLOAT.withSaturation(camera.saturation()));
    Matcher wavelength = Pattern.compile("(\\d{3,4})_.*").matcher(FileNames.name(file));
    double nm = wavelength.matches() ? Double.parseDouble(wavelength.group(1)) : Double.NaN;
    return layout.open(StoredFile.of(file), Wavelengths.at(nm, metadata));
  }

  private static Camera camera(Path file, long pixels, @Nullable Integer width) {
    return CAMERAS.stream()
        .filter(camera -> (long) camera.width() * camera.height() == pixels)
        .filter(camera -> width == null || width == camera.width())
        .findFirst()
        .or(
            () ->
                Optional.ofNullable(width)
                    .filter(given -> pixels % given == 0)
                    .map(given -> new Camera(given, Math.toIntExact(pixels / given), Double.NaN)))
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s holds %s pixels, which fits %s; give the image's \"width\", as in %s#width=640."
                        .formatted(
                            file,
                            pixels,
                            width == null ? "no known camera" : "no rows of " + width,
                            FileNames.name(file))));
  }
}
