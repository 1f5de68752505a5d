package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;

/** Every layout of ENVI, written here byte by byte. */
class EnviRoundTripTest {
  private static final int WIDTH = 7;
  private static final int HEIGHT = 5;
  private static final int BANDS = 3;
  private static final String METADATA =
      """
      description = {Gewebe f\u00fcr a = b,
      second line}
      wavelength = {450.25, 550, 1650.123456}
      fwhm = {4, 5, 6}
      bbl = {1, 0, 1}
      pixel size = {6.5, 6.5, units=Micrometers}
      reflectance scale factor = 10000
      data ignore value = 7
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1, UINT8, 0, 255",
    "2, INT16, -32768, 32767",
    "3, INT32, -2147483648, 2147483647",
    "4, FLOAT32, -1e6, 1e6",
    "5, FLOAT64, -1e100, 1e100",
    "12, UINT16, 0, 65535",
    "13, UINT32, 0, 4294967295",
    "14, INT64, -9e15, 9e15",
    "15, UINT64, 0, 9e15"
  })
  void valuesAndMetadataSurvive(int code, SampleType type, double least, double most)
      throws IOException {
    var random = new Random(code);
    for (var interleave : List.of("bsq", "bil", "bip")) {
      for (int order = 0; order < 2; order++) {
        double[] wide = values(random, type, least, most);
        var source = write(code, type, interleave, order, wide);
        assertHolds(source, wide, type);
        assertHolds(convert(source, "copy.hdr"), wide, type);

        // ImageJ's widest type is the float.
        double[] exact = type.fitsFloat() ? wide : values(random, SampleType.INT16, 0, 1 << 24);
        var tiff = convert(write(code, type, interleave, order, exact), "copy.tif");
        var inTiff =
            type == SampleType.UINT8 || type == SampleType.UINT16 ? type : SampleType.FLOAT32;
        assertHolds(tiff, exact, inTiff);
        assertHolds(convert(tiff, "back.hdr"), exact, inTiff);
      }
    }
  }

  @Test
  void valuesThatWouldBeRoundedAreRefused() throws IOException {
    double[] values = new double[WIDTH * HEIGHT * BANDS];
    values[50] = (1 << 24) + 1;
    assertThat(refusal(write(3, SampleType.INT32, "bsq", 0, values), "a.tif"))
        .contains("source.hdr", "would round");
    values[50] = 1e18;
    assertThat(refusal(write(14, SampleType.INT64, "bsq", 0, values), "a.hdr"))
        .contains("source.hdr", "too large");
  }

  @Test
  void aRangeKeepsItsOwnBandsAndWidths() throws IOException {
    double[] values = values(new Random(0), SampleType.FLOAT64, 0, 1);
    var source = write(5, SampleType.FLOAT64, "bip", 1, values);
    var part = folder.resolve("part.hdr");
    Cli.ok("convert", "--input", source, "--min-nm", 550, "--output", part);
    var cube = CubeFiles.open(part);
    assertThat(cube.metadata().wavelengthsNm()).containsExactly(550, 1650.123456);
    assertThat(cube.metadata().usableChannels()).containsExactly(1);
    assertThat(cube.metadata().properties()).containsEntry("fwhm", "{5, 6}");
    assertThat(cube.reader().readExactly(cube.bounds(), 1)).isEqualTo(band(values, 2));
    assertThat(Cli.refused("convert", "--input", source, "--max-nm", 400, "--output", part))
        .contains("source.hdr", "no band lies in the range");
  }

  @Test
  void aListMayStartOnTheLineAfterItsKey() throws IOException {
    var source = write(1, SampleType.UINT8, "bsq", 0, new double[WIDTH * HEIGHT * BANDS]);
    Files.writeString(source, Files.readString(source).replace("= {", "=\r\n  {"));
    assertHolds(source, new double[WIDTH * HEIGHT * BANDS], SampleType.UINT8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lines = 5 | lines = 6 | shorter than its header says",
        "lines = 5 | lines = -5 | \"lines\"",
        "lines = 5 | lines = five | not a number",
        "lines = 5 | ; none | does not give \"lines\"",
        "data type = 1 | data type = 6 | \"data type\"",
        "interleave = bsq | interleave = abc | bsq, bil or bip",
        "450.25, | '' | lists 2 values",
        "factor = 10000 | factor = 0 | above zero",
        "Micrometers} | Micrometers | never closes"
      })
  void aFaultyHeaderIsExplained(String right, String wrong, String cause) throws IOException {
    var source = write(1, SampleType.UINT8, "bsq", 0, new double[WIDTH * HEIGHT * BANDS]);
    Files.writeString(source, Files.readString(source).replace(right, wrong));
    assertThat(refusal(source, "new/a.hdr")).contains("source.", cause);
  }

  @Test
  void linesLongerThanABlockSurvive() {
    var cube = Cubes.counts(40_000, 2, 2, (x, y, band) -> x + 7 * y + 100 * band);
    var tiff = convert(Cubes.save(cube, folder.resolve("wide.hdr")), "wide.tif");
    assertThat(Cubes.samples(tiff)).isDeepEqualTo(cube.read(cube.bounds()));
  }

  private String refusal(Path source, String output) throws IOException {
    return Folders.refusedWithoutTrace(
        folder, "convert", "--input", source, "--output", folder.resolve(output));
  }

  private Path convert(Path source, String name) {
    Cli.ok("convert", "--input", source, "--output", folder.resolve(name));
    return folder.resolve(name);
  }

  private static double[] values(Random random, SampleType type, double least, double most) {
    var inner = random.doubles(WIDTH * HEIGHT * BANDS - 2, least, most);
    return DoubleStream.concat(DoubleStream.of(least, most), inner)
        .map(value -> type.isInteger() ? (double) Math.round(value) : value)
        .map(value -> type.fitsFloat() ? (float) value : value)
        .toArray();
  }

  private static double[] band(double[] values, int band) {
    return Arrays.copyOfRange(values, band * WIDTH * HEIGHT, (band + 1) * WIDTH * HEIGHT);
  }

  private static void assertHolds(Path file, double[] values, SampleType type) {
    var cube = CubeFiles.open(file);
    var floats = cube.read(new Region(2, 1, 3, 2));
    for (int band = 0; band < BANDS; band++) {
      assertThat(cube.reader().readExactly(cube.bounds(), band)).isEqualTo(band(values, band));
      assertThat(floats[band][4]).isEqualTo((float) band(values, band)[2 * WIDTH + 3]);
    }
    var metadata = cube.metadata();
    assertThat(metadata.wavelengthsNm()).containsExactly(450.25, 550, 1650.123456);
    assertThat(metadata.usableChannels()).containsExactly(0, 2);
    assertThat(metadata.pixelSizeUm()).isEqualTo(6.5);
    assertThat(metadata.encoding()).isEqualTo(new Encoding(type, 10000, 7, Double.NaN));
    assertThat(metadata.properties())
        .containsEntry("description", "{Gewebe f\u00fcr a = b,\nsecond line}");
  }

  private Path write(int code, SampleType type, String interleave, int order, double[] values)
      throws IOException {
    int offset = 3;
    var bytes = ByteBuffer.allocate(offset + values.length * type.bytes());
    bytes.order(order == 1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < values.length; i++) {
      int x = i % WIDTH;
      int y = i / WIDTH % HEIGHT;
      int band = i / WIDTH / HEIGHT;
      int place =
          switch (interleave) {
            case "bil" -> (y * BANDS + band) * WIDTH + x;
            case "bip" -> (y * WIDTH + x) * BANDS + band;
            default -> i;
          };
      bytes.position(offset + place * type.bytes());
      long whole = (long) values[i];
      switch (type) {
        case UINT8 -> bytes.put((byte) whole);
        case INT16, UINT16 -> bytes.putShort((short) whole);
        case INT32, UINT32 -> bytes.putInt((int) whole);
        case INT64, UINT64 -> bytes.putLong(whole);
        case FLOAT32 -> bytes.putFloat((float) values[i]);
        default -> bytes.putDouble(values[i]);
      }
    }
    Files.write(folder.resolve("source.raw"), bytes.array());
    String layout =
        """
        ENVI
        samples = %s
        lines = %s
        bands = %s
        header offset = %s
        data type = %s
        interleave = %s
        byte order = %s
        """
            .formatted(WIDTH, HEIGHT, BANDS, offset, code, interleave, order);
    return Files.writeString(folder.resolve("source.hdr"), layout + METADATA);
  }
}
