package org.spectralmargins.io.stack;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.spectralmargins.image.BadInputException;

/** Follows the chain of a TIFF's pages, since ImageJ's decoder takes a broken link for the end. */
final class TiffPages {
  private static final int CLASSIC = 42;
  private static final int BIG = 43;
  private static final int ENTRY_BYTES = 12;

  private TiffPages() {}

  static void requireWhole(Path file) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      in.setByteOrder(in.readChar() == 0x4949 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      int version = in.readUnsignedShort();
      if (version != CLASSIC) {
        throw new IOException(
            version == BIG
                ? "it is a BigTIFF, which ImageJ cannot decode"
                : "it is not a TIFF file");
      }
      Set<Long> seen = new HashSet<>();
      for (long page = in.readUnsignedInt(); page != 0; page = in.readUnsignedInt()) {
        if (!seen.add(page)) {
          throw new IOException("its pages run in a circle");
        }
        in.seek(page);
        in.skipBytes(ENTRY_BYTES * in.readUnsignedShort());
      }
    } catch (EOFException e) {
      throw new BadInputException(file + " is shorter than its header says.", e);
    }
  }
}
