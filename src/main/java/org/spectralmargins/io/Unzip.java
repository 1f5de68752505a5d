package org.spectralmargins.io;

import java.io.IOException;
import java.io.InputStream;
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

  /** Copies no more than the stated size. */
  public static void extract(ZipFile zip, ZipEntry entry, Path target) throws IOException {
    try (FileChannel out =
        FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      checked(zip, entry, in -> out.transferFrom(Channels.newChannel(in), 0, entry.getSize()));
    }
  }

  /** Hands an entry to a reader of all of it. {@link ZipFile} itself does not look at checksums. */
  public static <T> T checked(ZipFile zip, ZipEntry entry, Handles.Work<InputStream, T> reader)
      throws IOException {
    if (entry.getSize() > MOST_BYTES) {
      throw new IOException("its entry " + entry.getName() + " unpacks to more than 16 GB");
    }
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      T result = reader.with(in);
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new IOException("its entry " + entry.getName() + " is damaged");
      }
      return result;
    }
  }

  /** For a zip that a library is about to unpack into memory. */
  static void requireSmall(Path file, int mostMegabytes) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      long room = (long) mostMegabytes << 20;
      for (ZipEntry entry : zip.stream().toList()) {
        room -= entry.getSize();
        if (room < 0) {
          throw new IOException("it unpacks to more than " + mostMegabytes + " MB");
        }
        checked(zip, entry, in -> in.readNBytes((int) entry.getSize() + 1));
      }
    }
  }
}
