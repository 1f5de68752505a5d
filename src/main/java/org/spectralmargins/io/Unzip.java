package org.spectralmargins.io;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Takes files out of zips that users bring. */
public final class Unzip {
  private static final long MOST_BYTES = 16L << 30;

  private Unzip() {}

  /** Copies no more than the stated size. {@link ZipFile} itself does not look at checksums. */
  public static void extract(ZipFile zip, ZipEntry entry, Path target) throws IOException {
    if (entry.getSize() > MOST_BYTES) {
      throw new IOException("its entry " + entry.getName() + " unpacks to more than 16 GB");
    }
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        FileChannel out =
            FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      out.transferFrom(Channels.newChannel(in), 0, entry.getSize());
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new IOException("its entry " + entry.getName() + " is damaged");
      }
    }
  }
}
