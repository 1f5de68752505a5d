package org.spectralmargins.io.stack;

import ij.ImagePlus;
import ij.process.ImageProcessor;
import ij.process.ShortProcessor;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;

/** PNG and JPEG pictures. */
public final class PictureFile {
  private PictureFile() {}

  public static Cube open(Path file) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> decoders = ImageIO.getImageReaders(in);
      if (!decoders.hasNext()) {
        throw new IOException("it is not a PNG or JPEG picture");
      }
      ImageReader decoder = decoders.next();
      try {
        decoder.setInput(in);
        Limits.requireRoomFor(file, decoder.getWidth(0), decoder.getHeight(0), 2);
        return ImagePlusCubes.toCube(new ImagePlus(FileNames.name(file), decoder.read(0)));
      } finally {
        decoder.dispose();
      }
    }
  }

  /** The PNG file of a colour picture, or of one band of 8 or 16 bits. */
  public static byte[] toPng(Cube cube, Progress.Task progress) throws IOException {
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
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(picture, "png", bytes);
    return bytes.toByteArray();
  }
}
