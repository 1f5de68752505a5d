package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ij.IJ;
import ij.ImagePlus;
import ij.io.FileSaver;
import ij.io.Opener;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** TIFFs and pictures as ImageJ and ImageIO write and read them. */
class TiffStackTest {
  private static final int WIDTH = 40;
  private static final int HEIGHT = 300;
  private static final Cubes.Formula VALUES = (x, y, band) -> (x + 3 * y + 50 * band) % 251;

  @TempDir Path folder;

  private static float[][] expected(int bands) {
    return Cubes.of(WIDTH, HEIGHT, bands, VALUES).load(Progress.Task.NONE);
  }

  private static ImagePlus stack(int bits, int bands) {
    var image = IJ.createImage("stack", WIDTH, HEIGHT, bands, bits);
    for (int band = 0; band < bands; band++) {
      var plane = image.getStack().getProcessor(band + 1);
      float[] values = expected(bands)[band];
      IntStream.range(0, values.length).forEach(i -> plane.setf(i, values[i]));
      image.getStack().setSliceLabel((500 + 10 * band) + " nm", band + 1);
    }
    return image;
  }

  private Path save(ImagePlus image) {
    var file = folder.resolve("imagej.tif");
    assertThat(new FileSaver(image).saveAsTiff(file.toString())).isTrue();
    return file;
  }

  @ParameterizedTest
  @CsvSource({"8, 1", "8, 4", "16, 1", "16, 4", "32, 1", "32, 4"})
  void stacksCrossToAndFromImageJ(int bits, int bands) {
    var image = stack(bits, bands);
    image.getCalibration().setUnit("um");
    image.getCalibration().pixelWidth = 0.556;
    image.getCalibration().pixelHeight = 0.556;
    var file = save(image);
    for (var cube : List.of(CubeFiles.open(file), ImagePlusCubes.toCube(image))) {
      assertThat(cube.read(cube.bounds())).isDeepEqualTo(expected(bands));
      assertThat(cube.metadata().wavelengthsNm()).hasSize(bands).startsWith(500);
      assertThat(cube.metadata().pixelSizeUm()).isEqualTo(0.556);
    }

    var ours = folder.resolve("ours.tif");
    Cli.ok("convert", "--input", file, "--output", ours);
    var reopened = new Opener().openImage(ours.toString());
    assertThat(reopened.getBitDepth()).isEqualTo(bits);
    assertThat(reopened.getStack().getSliceLabel(1)).isEqualTo("500 nm");
    assertThat(reopened.getCalibration().pixelWidth).isCloseTo(0.556, within(1e-6));
    assertThat(reopened.getStack().getProcessor(bands).convertToFloat().getPixels())
        .isEqualTo(expected(bands)[bands - 1]);
  }

  @Test
  void imageJsSignedSamplesKeepTheirSign() {
    var image = stack(16, 2);
    image.getCalibration().setSigned16BitCalibration();
    for (var cube : List.of(ImagePlusCubes.toCube(image), CubeFiles.open(save(image)))) {
      assertThat(cube.read(new Region(5, 0, 1, 1))[1]).containsExactly(55 - 32768);
      assertThat(cube.metadata().encoding().type()).isEqualTo(SampleType.INT16);
    }
  }

  @Test
  void aHyperstackWithTwoAxesIsRefused() {
    var image = stack(8, 6);
    image.setDimensions(3, 2, 1);
    assertThat(Cli.refused("info", "--input", save(image))).contains("imagej.tif", "3 channels");
  }

  @Test
  void aColourPictureKeepsItsPixelSizeAndItsMark() {
    var cube = new SimulatedSlide(1, 60, 60).transmittance(6.5, new double[] {450, 550, 650});
    var picture = folder.resolve("rgb.tif");
    Cli.ok("rgb", "--input", Cubes.save(cube, folder.resolve("a.hdr")), "--output", picture);
    var info = Cli.ok("info", "--input", picture);
    assertThat(info.text("pixel_size_um")).isEqualTo("6.5");
    assertThat(info.text("simulated")).isEqualTo("true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "LZW", "PackBits", "ZLib", "Deflate"})
  void imageIoPagesAreRead(String compression) throws IOException {
    for (int type :
        new int[] {DataBuffer.TYPE_BYTE, DataBuffer.TYPE_USHORT, DataBuffer.TYPE_FLOAT}) {
      for (int pages : new int[] {1, 3}) {
        assertThat(Cubes.samples(writePages(type, pages, compression)))
            .as("type %s, %s pages", type, pages)
            .isDeepEqualTo(expected(pages));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "LZW"})
  void aCutOffFileIsRefusedWhereverItEnds(String compression) throws IOException {
    for (var file :
        List.of(writePages(DataBuffer.TYPE_USHORT, 3, compression), save(stack(16, 3)))) {
      byte[] whole = Files.readAllBytes(file);
      for (int length = 0; length < whole.length * 0.95; length += 1 + length / 8) {
        var cut =
            Files.write(folder.resolve("cut" + length + ".tif"), Arrays.copyOf(whole, length));
        assertThat(Cli.refused("info", "--input", cut)).contains(FileNames.name(cut));
      }
    }
  }

  @Test
  void aFileCutOffBetweenTwoPagesIsRefused() throws IOException {
    long onePage = Files.size(writePages(DataBuffer.TYPE_BYTE, 1, ""));
    byte[] three = Files.readAllBytes(writePages(DataBuffer.TYPE_BYTE, 3, ""));
    var cut = Files.write(folder.resolve("cut.tif"), Arrays.copyOf(three, (int) onePage));
    assertThat(Cli.refused("info", "--input", cut)).contains("cut.tif is shorter");
  }

  @Test
  void aFourthSampleThatIsNoAlphaIsABand() throws IOException {
    var file = folder.resolve("four.tif");
    var picture = new BufferedImage(4, 4, BufferedImage.TYPE_4BYTE_ABGR);
    picture.getRaster().setSamples(0, 0, 4, 4, 3, IntStream.range(50, 66).toArray());
    ImageIO.write(picture, "tiff", file.toFile());
    assertThat(Cubes.samples(file)[3]).startsWith(50, 51, 52);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 8})
  void aPaletteGivesItsColoursAndAsLabelsItsIndices(int bits) throws IOException {
    byte[] tones = {0, 90, -90, -1};
    var palette = new IndexColorModel(bits, 4, tones, new byte[4], tones);
    var picture =
        new BufferedImage(palette, palette.createCompatibleWritableRaster(4, 1), false, null);
    picture.getRaster().setSamples(0, 0, 4, 1, 0, new int[] {0, 1, 2, 3});
    var file = folder.resolve("labels.png");
    ImageIO.write(picture, "png", file.toFile());
    assertThat(Labels.open(file).classes()).containsExactly("1", "2", "3");
    assertThat(Cubes.samples(file)[0]).containsExactly(0, 90, 166, 255);
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "UINT16"})
  void oneGreyBandSurvivesAsPng(SampleType type) {
    var cube = Cubes.counts(16, 16, 1, (x, y, band) -> type.max() * (x + 16 * y) / 255);
    var typed = cube.withMetadata(cube.metadata().withEncoding(Encoding.of(type)));
    assertThat(Cubes.samples(Cubes.save(typed, folder.resolve("grey.png"))))
        .isDeepEqualTo(cube.read(cube.bounds()));
  }

  private Path writePages(int type, int pages, String compression) throws IOException {
    var file = folder.resolve("imageio-" + type + "-" + pages + ".tif");
    var writer =
        Stream.generate(ImageIO.getImageWritersByFormatName("tiff")::next)
            .filter(each -> each.getClass().getModule().isNamed())
            .findFirst()
            .orElseThrow();
    var parameters = writer.getDefaultWriteParam();
    if (!compression.isEmpty()) {
      parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      parameters.setCompressionType(compression);
    }
    var grey =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_GRAY), false, false, Transparency.OPAQUE, type);
    try (var out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (float[] plane : expected(pages)) {
        var raster = grey.createCompatibleWritableRaster(WIDTH, HEIGHT);
        raster.setSamples(0, 0, WIDTH, HEIGHT, 0, plane);
        writer.writeToSequence(
            new IIOImage(new BufferedImage(grey, raster, false, null), null, null), parameters);
      }
      writer.endWriteSequence();
    }
    return file;
  }
}
