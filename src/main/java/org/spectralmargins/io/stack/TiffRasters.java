package org.spectralmargins.io.stack;

import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;

/**
 * The TIFFs that NumPy and MATLAB write and ImageJ refuses: doubles, and many samples in a pixel.
 * Java's own decoder reads them into memory.
 */
final class TiffRasters {
  private static final Map<Integer, SampleType> TYPES =
      Map.of(
          DataBuffer.TYPE_BYTE, SampleType.UINT8,
          DataBuffer.TYPE_SHORT, SampleType.INT16,
          DataBuffer.TYPE_USHORT, SampleType.UINT16,
          DataBuffer.TYPE_FLOAT, SampleType.FLOAT32,
          DataBuffer.TYPE_DOUBLE, SampleType.FLOAT64);

  private TiffRasters() {}

  static boolean canReadDespite(IOException refusal) {
    return String.valueOf(refusal.getMessage())
        .matches(".*(BitsPerSample: 64|open interleaved|SamplesPerPixel).*");
  }

  static Cube open(Path file) throws IOException {
    ImageReader decoder = ImageIO.getImageReadersByFormatName("tiff").next();
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      decoder.setInput(in);
      List<Cube> pages = new ArrayList<>();
      for (int page = 0; page < decoder.getNumImages(true); page++) {
        Limits.requireRoomFor(
            file,
            decoder.getWidth(page),
            decoder.getHeight(page),
            decoder.getRawImageType(page).getNumBands());
        pages.add(toCube(FileNames.name(file), decoder.read(page).getRaster()));
      }
      Cube stack = Concatenation.of(pages);
      List<Channel> channels = Channel.allNumbered(stack.channelCount());
      return stack.withMetadata(stack.metadata().withChannels(channels));
    } catch (IllegalArgumentException e) {
      throw new IOException(
          "its samples are of an unusual type, such as 64-bit integers; save floats", e);
    } finally {
      decoder.dispose();
    }
  }

  private static Cube toCube(String name, Raster page) throws IOException {
    SampleType type = TYPES.get(page.getDataBuffer().getDataType());
    if (type == null) {
      throw new IOException("it has many 32-bit integers in a pixel; save floats");
    }
    BlockReader reader =
        new BlockReader() {
          @Override
          public void read(Region region, int first, float[][] planes) {
            for (int i = 0; i < planes.length; i++) {
              page.getSamples(
                  region.x(), region.y(), region.width(), region.height(), first + i, planes[i]);
            }
          }

          @Override
          public double[] readExactly(Region region, int channel) {
            return page.getSamples(
                region.x(),
                region.y(),
                region.width(),
                region.height(),
                channel,
                new double[region.area()]);
          }
        };
    Metadata metadata =
        Metadata.of(name, Collections.nCopies(page.getNumBands(), Channel.numbered(0)));
    return new Cube(
        page.getWidth(),
        page.getHeight(),
        metadata.withEncoding(Encoding.of(type)),
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }
}
