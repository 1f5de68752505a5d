package org.spectralmargins.io.tiff;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.SampleType;

/** The tags of one page. */
record TiffPage(Directory tags) {
  private static final Map<String, SampleType> TYPES =
      Map.of(
          "1 8",
          SampleType.UINT8,
          "1 16",
          SampleType.UINT16,
          "2 16",
          SampleType.INT16,
          "1 32",
          SampleType.UINT32,
          "2 32",
          SampleType.INT32,
          "1 64",
          SampleType.UINT64,
          "2 64",
          SampleType.INT64,
          "3 32",
          SampleType.FLOAT32,
          "3 64",
          SampleType.FLOAT64);

  /** None, fax, LZW, JPEG, deflate and PackBits. */
  private static final Set<Integer> COMPRESSIONS = Set.of(1, 2, 3, 4, 5, 7, 8, 32773, 32946);

  int width() {
    return number(TIFF.TAG_IMAGE_WIDTH, 0);
  }

  int height() {
    return number(TIFF.TAG_IMAGE_HEIGHT, 0);
  }

  int samples() {
    return number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
  }

  int bits() {
    return number(TIFF.TAG_BITS_PER_SAMPLE, 1);
  }

  boolean holdsFloats() {
    return number(TIFF.TAG_SAMPLE_FORMAT, 1) == 3;
  }

  boolean isSigned() {
    return number(TIFF.TAG_SAMPLE_FORMAT, 1) == 2;
  }

  int photometric() {
    return number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1);
  }

  int compression() {
    return number(TIFF.TAG_COMPRESSION, 1);
  }

  boolean isPlanar() {
    return number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2;
  }

  boolean isTiled() {
    return has(TIFF.TAG_TILE_WIDTH);
  }

  boolean hasKnownCompression() {
    return COMPRESSIONS.contains(compression());
  }

  /** None for samples that are not stored as a whole number of bytes in one of our types. */
  Optional<SampleType> type() {
    return Optional.ofNullable(TYPES.get(number(TIFF.TAG_SAMPLE_FORMAT, 1) + " " + bits()));
  }

  List<Object> shape() {
    return List.of(width(), height(), samples(), bits(), type(), isPlanar());
  }

  long[] offsets() {
    return numbers(has(TIFF.TAG_TILE_OFFSETS) ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
  }

  long[] lengths() {
    return numbers(
        has(TIFF.TAG_TILE_BYTE_COUNTS) ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
  }

  /** Whether its samples lie in the file as they would in an array. */
  boolean isRaw() {
    long[] offsets = offsets();
    long[] lengths = lengths();
    return compression() == 1
        && !isTiled()
        && type().isPresent()
        && photometric() != 6
        && offsets.length > 0
        && IntStream.range(1, offsets.length)
            .allMatch(i -> i <= lengths.length && offsets[i] == offsets[i - 1] + lengths[i - 1]);
  }

  String description() {
    Object value = value(TIFF.TAG_IMAGE_DESCRIPTION);
    return value instanceof String[] texts ? texts[0] : Objects.toString(value, "");
  }

  /** NaN if it is absent. */
  double fraction(int tag) {
    return value(tag) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  boolean has(int tag) {
    return value(tag) != null;
  }

  int number(int tag, int otherwise) {
    long[] values = numbers(tag);
    return values.length == 0 ? otherwise : Math.toIntExact(values[0]);
  }

  long[] numbers(int tag) {
    Object value = value(tag);
    if (value == null || value instanceof Number) {
      return value == null ? new long[0] : new long[] {((Number) value).longValue()};
    }
    return IntStream.range(0, Array.getLength(value))
        .mapToLong(i -> Array.getLong(value, i))
        .toArray();
  }

  @Nullable Object value(int tag) {
    return tags.getEntryById(tag) == null ? null : tags.getEntryById(tag).getValue();
  }
}
