package org.spectralmargins.io.stack;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import ij.ImagePlus;
import ij.process.ImageProcessor;
import ij.process.ShortProcessor;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.Limits;
import org.spectralmargins.spectral.Colors;

/** PNG, JPEG, BMP and GIF pictures. */
public final class PictureFile {
  private static final Pattern EXIF = Pattern.compile("Exif\\x00\\x00|eXIf");
  private static final int HEAD_BYTES = 1 << 17;

  private PictureFile() {}

  public static Cube open(Path file, Hints hints) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> decoders = ImageIO.getImageReaders(in);
      if (!decoders.hasNext()) {
        throw new IOException("it is not a picture");
      }
      ImageReader decoder = decoders.next();
      try {
        decoder.setInput(in);
        Limits.requireRoomFor(file, decoder.getWidth(0), decoder.getHeight(0), 2);
        Cube cube = toCube(FileNames.name(file), decoder.read(0), hints);
        return cube.withMetadata(Rasters.withTurn(cube.metadata(), orientation(file)));
      } finally {
        decoder.dispose();
      }
    }
  }

  private static Cube toCube(String name, BufferedImage picture, Hints hints) {
    ColorModel model = picture.getColorModel();
    SampleType type = model.getComponentSize(0) > 8 ? SampleType.UINT16 : SampleType.UINT8;
    Cube samples = Rasters.toCube(name, picture.getRaster(), type, false);
    if (model instanceof IndexColorModel palette) {
      return Rasters.withPalette(
          samples, IntStream.range(0, palette.getMapSize()).map(palette::getRGB).toArray(), hints);
    }
    // ImageJ's packed pixels are read fastest, and it widens colours of under 8 bits.
    return type == SampleType.UINT8 && !model.hasAlpha()
        ? ImagePlusCubes.toCube(new ImagePlus(name, picture))
        : Rasters.withColours(samples, model.getNumColorComponents(), model.hasAlpha());
  }

  /** Exif is a small TIFF near the start of the file. */
  private static int orientation(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(HEAD_BYTES);
      Matcher exif = EXIF.matcher(new String(head, StandardCharsets.ISO_8859_1));
      com.twelvemonkeys.imageio.metadata.Entry turn =
          exif.find()
              ? new TIFFReader()
                  .read(new ByteArrayImageInputStream(head, exif.end(), head.length - exif.end()))
                  .getEntryById(TIFF.TAG_ORIENTATION)
              : null;
      return turn != null && turn.getValue() instanceof Number number ? number.intValue() : 1;
    } catch (IOException | RuntimeException noExifAfterAll) {
      return 1;
    }
  }

  /** The PNG file of a colour picture, or of one band of 8 or 16 bits. */
  public static byte[] toPng(Cube image, Progress.Task progress) throws IOException {
    Cube cube = Colors.isPicture(image.metadata()) ? Colors.picture(image) : image;
    boolean oneGreyPlane =
        cube.channelCount() == 1 && CubeStack.typeInImageJ(cube) != SampleType.FLOAT32;
    if (!cube.metadata().isRgb() && !oneGreyPlane) {
      throw new BadInputException(
          "PNG cannot hold the %s %s samples of %s; use .hdr or .tif."
              .formatted(cube.shape(), cube.metadata().encoding().type(), cube.name()));
    }
    ImageProcessor plane = ImagePlusCubes.toImage(cube, progress).getProcessor();
    plane.setMinAndMax(0, 255);
    return toPng(
        plane instanceof ShortProcessor deep
            ? deep.get16BitBufferedImage()
            : plane.getBufferedImage());
  }

  public static byte[] toPng(BufferedImage picture) throws IOException {
    return encoded(picture, "png");
  }

  /** For a colour picture that is only looked at. */
  public static byte[] toJpeg(Cube picture) throws IOException {
    return encoded(
        ImagePlusCubes.toImage(picture, Progress.Task.NONE).getProcessor().getBufferedImage(),
        "jpeg");
  }

  private static byte[] encoded(BufferedImage picture, String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(picture, format, out);
    }
    return bytes.toByteArray();
  }
}
