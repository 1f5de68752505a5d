package org.spectralmargins.io.envi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.io.raw.RawLayout;
import org.spectralmargins.io.raw.RawWriter;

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
    this.layout =
        header.text("file type").matches("(?i).*spectral library")
            ? RawLayout.packed(1, lines, samples, type, order, RawLayout.Interleave.BIP, offset)
            : RawLayout.packed(
                samples, lines, bands, type, order, interleave(header, bands), offset);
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
    EnviFile envi = of(headerFile);
    Metadata metadata = envi.metadata(FileNames.name(file));
    Path binary =
        EnviPair.find(file, headerFile, envi.header.text("data file"), envi.layout.end()).binary();
    if (envi.header.integerOrZero("file compression", 1) == 0) {
      return envi.layout.open(binary, metadata);
    }
    // The mapping outlives the unpacked file's name.
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      Path unpacked = folder.path().resolve(FileNames.name(binary));
      envi.gunzip(binary, unpacked);
      return envi.layout.open(unpacked, metadata);
    }
  }

  private void gunzip(Path packed, Path unpacked) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed), 1 << 16);
        FileChannel out =
            FileChannel.open(unpacked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      if (out.transferFrom(Channels.newChannel(in), 0, layout.end()) < layout.end()) {
        throw new BadInputException(packed + " unpacks to fewer bytes than its header says.");
      }
    }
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
