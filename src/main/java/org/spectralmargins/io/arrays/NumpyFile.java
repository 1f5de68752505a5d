package org.spectralmargins.io.arrays;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.Unzip;
import org.spectralmargins.io.raw.StoredFile;

/** NumPy's .npy files, read in place, and the zips of them that are called .npz. */
public final class NumpyFile {
  private static final int MAX_HEADER_BYTES = 1 << 16;

  private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|=])(\\w+)'");
  private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\(([\\dL,\\s]*)\\)");
  private static final Map<String, SampleType> TYPES =
      Map.ofEntries(
          Map.entry("b1", SampleType.UINT8),
          Map.entry("i1", SampleType.INT8),
          Map.entry("u1", SampleType.UINT8),
          Map.entry("i2", SampleType.INT16),
          Map.entry("u2", SampleType.UINT16),
          Map.entry("i4", SampleType.INT32),
          Map.entry("u4", SampleType.UINT32),
          Map.entry("i8", SampleType.INT64),
          Map.entry("u8", SampleType.UINT64),
          Map.entry("f2", SampleType.FLOAT16),
          Map.entry("f4", SampleType.FLOAT32),
          Map.entry("f8", SampleType.FLOAT64));

  private NumpyFile() {}

  public static Cube open(ImageAddress address, Hints hints) throws IOException {
    Path file = address.file();
    if (FileNames.extension(file).equals("npy")) {
      try (InputStream in = Files.newInputStream(file)) {
        return new ArrayFile(
                address, describe("", in, () -> StoredFile.of(file)).stream().toList(), false)
            .open(hints);
      }
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      List<NumericArray> arrays = new ArrayList<>();
      for (ZipEntry entry : zip.stream().filter(each -> each.getName().endsWith(".npy")).toList()) {
        NumericArray.Bytes unpacked =
            () -> Unzip.checked(zip, entry, in -> StoredFile.unpacked(file, in, entry.getSize()));
        describe(entry.getName().replaceFirst("\\.npy$", ""), zip.getInputStream(entry), unpacked)
            .ifPresent(arrays::add);
      }
      return new ArrayFile(address, arrays, false).open(hints);
    }
  }

  /** Reads a header. Nothing comes of an array that does not hold real numbers. */
  private static Optional<NumericArray> describe(
      String name, InputStream in, NumericArray.Bytes file) throws IOException {
    byte[] start = in.readNBytes(8);
    if (start.length < 8 || !new String(start, 1, 5, UTF_8).equals("NUMPY")) {
      throw new IOException("it does not start as a NumPy file does");
    }
    int lengthBytes = start[6] == 1 ? 2 : 4;
    int length =
        ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), 4))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    String header = new String(in.readNBytes(Math.min(length, MAX_HEADER_BYTES)), UTF_8);
    Matcher descr = TYPE.matcher(header);
    Matcher shape = SHAPE.matcher(header);
    SampleType type = descr.find() ? TYPES.get(descr.group(2)) : null;
    if (type == null || !shape.find()) {
      return Optional.empty();
    }
    ByteOrder order = descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    int[] lengths =
        Pattern.compile("\\d+")
            .matcher(shape.group(1))
            .results()
            .mapToInt(n -> Integer.parseInt(n.group()))
            .toArray();
    boolean columnMajor = header.matches("(?s).*'fortran_order':\\s*True.*");
    return Optional.of(
        new NumericArray(
            name,
            lengths,
            columnMajor,
            type,
            NumericArray.Source.inPlace(file, 8L + lengthBytes + length, order)));
  }
}
