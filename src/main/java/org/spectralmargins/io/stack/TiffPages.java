package org.spectralmargins.io.stack;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.spectralmargins.image.BadInputException;

/** Follows the chain of a TIFF's pages, since ImageJ's decoder takes a broken link for the end. */
final class TiffPages {
  private static final int CLASSIC = 42;
  private static final int BIG = 43;
  private static final int ENTRY_BYTES = 12;

  private TiffPages() {}

  /** What keeps ImageJ from decoding a TIFF that Bio-Formats can, in words that follow its name. */
  static Optional<String> beyondImageJ(Path file) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      int version = readVersion(in);
      if (version != CLASSIC) {
        return version == BIG ? Optional.of("is a BigTIFF") : Optional.empty();
      }
      long page = in.readUnsignedInt();
      if (seek(in, page, BaselineTIFFTagSet.TAG_TILE_WIDTH)) {
        return Optional.of("is a tiled TIFF");
      }
      boolean isJpeg =
          seek(in, page, BaselineTIFFTagSet.TAG_COMPRESSION)
              && in.readUnsignedShort() == BaselineTIFFTagSet.COMPRESSION_JPEG;
      return isJpeg ? Optional.of("is a TIFF with JPEG compression") : Optional.empty();
    } catch (EOFException e) {
      return Optional.empty();
    }
  }

  /** Reads the start of a file, and sets the stream's byte order by it. */
  static int readVersion(ImageInputStream in) throws IOException {
    in.setByteOrder(in.readChar() == 0x4949 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    return in.readUnsignedShort();
  }

  /** Moves to the value of a page's tag, if it has that tag. */
  static boolean seek(ImageInputStream in, long page, int tag) throws IOException {
    in.seek(page);
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      boolean found = in.readUnsignedShort() == tag;
      in.skipBytes(ENTRY_BYTES - Short.BYTES - (found ? Integer.BYTES : 0));
      if (found) {
        return true;
      }
    }
    return false;
  }

  static void requireWhole(Path file) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      if (readVersion(in) != CLASSIC) {
        throw new IOException("it is not a TIFF file");
      }
      Set<Long> seen = new HashSet<>();
      for (long page = in.readUnsignedInt(); page != 0; page = in.readUnsignedInt()) {
        if (!seen.add(page)) {
          throw new IOException("its pages run in a circle");
        }
        in.seek(page);
        for (int left = in.readUnsignedShort(); left > 0; left--) {
          in.skipBytes(2 * Short.BYTES);
          // The decoder makes an array of as many values as a tag claims.
          if (in.readUnsignedInt() > in.length()) {
            throw new EOFException();
          }
          in.skipBytes(Integer.BYTES);
        }
      }
    } catch (EOFException e) {
      throw new BadInputException(file + " is shorter than its header says.", e);
    }
  }
}
