package org.spectralmargins.io.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.Units;
import org.spectralmargins.io.ome.OmeDescription;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.io.stack.Rasters;
import org.spectralmargins.io.stack.StackMetadata;

/** What a TIFF's tags say of its image, in ImageJ's words, in OME's, or in TIFF's own. */
final class TiffMetadata {
  private static final int IMAGEJ_LENGTHS = 50838;
  private static final int IMAGEJ_ENTRIES = 50839;
  private static final int INFO = 0x696e666f;
  private static final int LABELS = 0x6c61626c;

  private final TiffPage page;
  private final Properties imageJ = new Properties();
  private final Map<Integer, List<String>> texts = new HashMap<>();
  private final @Nullable OmeDescription ome;

  /** The head is the file's first page, which may be a thumbnail of the main one. */
  TiffMetadata(TiffPage head, TiffPage page, ByteOrder order) throws IOException {

    this.page = page;
    String description = head.description();
    if (description.startsWith("ImageJ")) {
      imageJ.load(new StringReader(description));
    }
    if (head.value(IMAGEJ_ENTRIES) instanceof byte[] entries) {
      readTexts(ByteBuffer.wrap(entries).order(order), head.numbers(IMAGEJ_LENGTHS));
    }
    ome =
        description.matches("(?s)\\s*<.*<(\\w+:)?OME\\b.*|\\s*<OME\\b.*")
            ? OmeDescription.parse(description, 0)
            : null;
  }

  boolean isByImageJ() {
    return !imageJ.isEmpty();
  }

  int planes() {
    return count("images");
  }

  /** Whether it is an OME-TIFF whose planes are not just these pages in order. */
  boolean needsOme(int bands) {
    return ome != null && !ome.isWholeIn(bands);
  }

  double pixelSizeUm() {
    String unit =
        imageJ.getProperty(
            "unit",
            switch (page.number(TIFF.TAG_RESOLUTION_UNIT, 2)) {
              case 2 -> "inch";
              case 3 -> "cm";
              default -> "";
            });
    return Units.believedPixelSizeUm(
        asTyped(1 / page.fraction(TIFF.TAG_X_RESOLUTION)),
        asTyped(1 / page.fraction(TIFF.TAG_Y_RESOLUTION)),
        unit);
  }

  Cube describe(Cube samples) {
    SampleType type = samples.metadata().encoding().type();
    int count = samples.channelCount();
    List<String> stated = texts.getOrDefault(LABELS, List.of());
    List<@Nullable String> labels =
        Arrays.asList(Arrays.copyOf(stated.toArray(String[]::new), count));
    String info = texts.getOrDefault(INFO, List.of("")).get(0);
    Metadata metadata =
        ome != null
            ? ome.metadata(samples.name(), count, type)
            : StackMetadata.read(samples.name(), labels, info, type, pixelSizeUm());
    ImagePlusCubes.requireOneBandAxis(
        metadata, count("channels"), count("slices"), count("frames"));
    metadata =
        Rasters.withTurn(
            samples.metadata().remark().map(metadata::withRemark).orElse(metadata),
            page.number(TIFF.TAG_ORIENTATION, 1));
    return isShiftedUp(type)
        ? shiftedDown(samples.withMetadata(metadata))
        : samples.withMetadata(metadata);
  }

  private int count(String key) {
    return Integer.parseInt(imageJ.getProperty(key, "1"));
  }

  /** A header lists each kind of entry with its number, and the entries follow in UTF-16. */
  private void readTexts(ByteBuffer entries, long[] lengths) {
    Charset charset =
        entries.order() == ByteOrder.BIG_ENDIAN
            ? StandardCharsets.UTF_16BE
            : StandardCharsets.UTF_16LE;
    int at = Math.toIntExact(lengths[0]);
    for (int place = Integer.BYTES, entry = 1; place < lengths[0]; place += 2 * Integer.BYTES) {
      int kind = entries.getInt(place);
      for (int left = entries.getInt(place + Integer.BYTES); left > 0; left--) {
        int length = Math.toIntExact(lengths[entry++]);
        if (kind == INFO || kind == LABELS) {
          texts
              .computeIfAbsent(kind, absent -> new ArrayList<>())
              .add(charset.decode(entries.slice(at, length)).toString());
        }
        at += length;
      }
    }
  }

  /**
   * ImageJ saves signed 16-bit samples as unsigned ones, with a calibration that takes 32768 off.
   */
  private boolean isShiftedUp(SampleType type) {
    return type == SampleType.UINT16
        && Stream.of("cf", "c0", "c1")
            .map(imageJ::getProperty)
            .toList()
            .equals(List.of("0", "-32768.0", "1.0"));
  }

  private static Cube shiftedDown(Cube stored) {
    Metadata metadata = stored.metadata();
    return stored.map(
        metadata.withEncoding(metadata.encoding().withType(SampleType.INT16)),
        (channel, samples, count) -> {
          for (int i = 0; i < count; i++) {
            samples[i] += Short.MIN_VALUE;
          }
        });
  }

  /** ImageJ keeps six decimals of a size's inverse. This is the shortest size that gives them. */
  private static double asTyped(double size) {
    return IntStream.rangeClosed(1, 10)
        .filter(digits -> Double.isFinite(size))
        .mapToDouble(digits -> Numbers.round(size, digits))
        .filter(typed -> Math.abs(1 / typed - 1 / size) < 1.001e-6)
        .findFirst()
        .orElse(size);
  }
}
