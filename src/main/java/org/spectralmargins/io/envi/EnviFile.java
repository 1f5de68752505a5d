package org.spectralmargins.io.envi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.raw.RawLayout;
import org.spectralmargins.io.raw.RawWriter;
import org.spectralmargins.io.raw.StoredFile;

/** Opens and writes ENVI cubes. */
public final class EnviFile {

  private static final Map<Integer, SampleType> TYPES =
      Map.of(
          1, SampleType.UINT8,
          2, SampleType.INT16,
          3, SampleType.INT32,
          4, SampleType.FLOAT32,
          5, SampleType.FLOAT64,
          12, SampleType.UINT16,
          13, SampleType.UINT32,
          14, SampleType.INT64,
          15, SampleType.UINT64);

  /** Some programs fill up their last block. */
  private static final long MOST_PADDING = 4096;

  private final EnviHeader header;
  private final RawLayout layout;

  private EnviFile(EnviHeader header) {
    this.header = header;
    SampleType type = TYPES.get((int) header.integer("data type", 0, 99));
    if (type == null) {
      throw header.invalid("data type", "a real type: 1 to 5, or 12 to 15");
    }
    int samples = (int) header.integer("samples", 1, Limits.SIDE_PX);
    int lines = (int) header.integer("lines", 1, Limits.SIDE_PX);
    int bands = (int) header.integer("bands", 1, Limits.BANDS);
    ByteOrder order =
        header.integerOrZero("byte order", 1) == 1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    long offset = header.integerOrZero("header offset", 1L << 40);
    // A spectral library stores one spectrum a line. It becomes a column of pixels.
    RawLayout packed =
        header.text("file type").matches("(?i).*spectral library")
            ? RawLayout.packed(1, lines, samples, type, order, RawLayout.Interleave.BIP, offset)
            : RawLayout.packed(
                samples, lines, bands, type, order, interleave(header, bands), offset);
    this.layout = framed(packed);
  }

  /**
   * Each band of a BSQ file, or each line of another, may have bytes of its own before and after
   * it.
   */
  private RawLayout framed(RawLayout packed) {
    if (Arrays.stream(header.numbers("minor frame offsets")).anyMatch(bytes -> bytes != 0)) {
      throw header.invalid("minor frame offsets", "0; export the cube without them");
    }
    double[] around = Arrays.copyOf(header.numbers("major frame offsets"), 2);
    if (!Arrays.stream(around)
        .allMatch(bytes -> bytes >= 0 && bytes < Limits.SIDE_PX && bytes % 1 == 0)) {
      throw header.invalid("major frame offsets", "two counts of bytes");
    }
    long both = (long) (around[0] + around[1]);
    boolean isByBand = header.text("interleave").equalsIgnoreCase("bsq");
    long[] offsets = packed.channelOffsets().clone();
    Arrays.setAll(offsets, band -> offsets[band] + (long) around[0] + (isByBand ? band * both : 0));
    return new RawLayout(
        packed.width(),
        packed.height(),
        packed.type(),
        packed.order(),
        offsets,
        packed.columnStride(),
        packed.rowStride() + (isByBand ? 0 : both));
  }

  /** Reads and checks a header, which need not have a binary. */
  public static EnviFile of(Path header) {
    return new EnviFile(EnviHeader.read(header));
  }

  public RawLayout layout() {
    return layout;
  }

  public Metadata metadata(String name) {
    return EnviMetadata.read(header, name, layout.channelOffsets().length, layout.type());
  }

  /** Opens a cube by its header or by its binary. */
  public static Cube open(Path file, Path headerFile) throws IOException {
    Optional<Path> tiff = EnviPair.tiffOf(headerFile).filter(beside -> file.equals(headerFile));
    if (tiff.isPresent()) {
      return CubeFiles.open(tiff.get()).withName(FileNames.name(file));
    }
    EnviFile envi = of(headerFile);
    Metadata metadata = envi.metadata(FileNames.name(file));
    long length = envi.layout.end();
    Path binary = EnviPair.find(file, headerFile, envi.header.text("data file"), length).binary();
    if (envi.header.integerOrZero("file compression", 1) == 1) {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(binary), 1 << 16)) {
        return envi.layout.open(StoredFile.unpacked(binary, in, length), metadata);
      }
    }
    long trailer = (long) Arrays.copyOf(envi.header.numbers("major frame offsets"), 2)[1];
    if (Files.size(binary) - length - trailer > Math.min(MOST_PADDING, 2 + length / 10)) {
      throw new BadInputException(
          "%s has %s bytes, but its header describes %s; is its size or its data type wrong?"
              .formatted(binary, Files.size(binary), length));
    }
    return envi.layout.open(StoredFile.of(binary), metadata);
  }

  /** A TIFF with what an ENVI header beside it says of it, if there is one. */
  public static Cube withSideHeader(Path tiff, Cube cube) {
    Optional<Path> header =
        EnviPair.headerOf(tiff)
            .filter(beside -> EnviPair.tiffOf(beside).filter(tiff::equals).isPresent());
    if (header.isEmpty()) {
      return cube;
    }
    Metadata own = cube.metadata();
    Metadata stated =
        EnviMetadata.read(
            EnviHeader.read(header.get()), cube.name(), cube.channelCount(), own.encoding().type());
    return own.isRgb() && !stated.hasWavelengths()
        ? cube
        : cube.withMetadata(
            Double.isNaN(stated.pixelSizeUm())
                ? stated.withPixelSizeUm(own.pixelSizeUm())
                : stated);
  }

  /** Writes a header and a band-sequential, little-endian binary. */
  public static void write(Cube cube, EnviPair files, Progress.Task progress) throws IOException {
    RawWriter.write(cube, files.binary(), progress);
    writeHeader(cube.width(), cube.height(), cube.metadata(), files);
  }

  /** Writes the header of a band-sequential, little-endian binary. */
  public static void writeHeader(int width, int height, Metadata metadata, EnviPair files)
      throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("samples", Integer.toString(width));
    entries.put("lines", Integer.toString(height));
    entries.put("bands", Integer.toString(metadata.channels().size()));
    entries.put("data file", FileNames.name(files.binary()));
    entries.put("header offset", "0");
    entries.put("file type", "ENVI Standard");
    TYPES.forEach(
        (code, type) -> {
          if (type == metadata.encoding().type()) {
            entries.put("data type", code.toString());
          }
        });
    entries.put("interleave", "bsq");
    entries.put("byte order", "0");
    entries.putAll(EnviMetadata.describe(metadata));
    Files.writeString(files.header(), "ENVI\n" + new EnviHeader(metadata.name(), entries).format());
  }

  private static RawLayout.Interleave interleave(EnviHeader header, int bands) {
    String stated = header.text("interleave").toUpperCase(Locale.ROOT);
    if (!stated.matches("BSQ|BIL|BIP") && bands > 1) {
      throw header.invalid("interleave", "bsq, bil or bip");
    }
    return bands == 1 ? RawLayout.Interleave.BSQ : RawLayout.Interleave.valueOf(stated);
  }
}
