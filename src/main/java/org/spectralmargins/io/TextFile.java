package org.spectralmargins.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.spectralmargins.image.BadInputException;

/** The text files that users bring. */
public final class TextFile {
  private TextFile() {}

  /**
   * Decodes strictly, since a guess could make two names one.
   *
   * @param kind what messages call it, such as "a table"
   */
  public static String read(Path file, int mostMegabytes, String kind) {
    try (InputStream stored =
            Files.newInputStream(FileNames.requireFile(file, mostMegabytes, kind));
        InputStream in =
            FileNames.extension(file).equals("gz") ? new GZIPInputStream(stored) : stored) {
      byte[] bytes = in.readNBytes(mostMegabytes << 20);
      if (in.read() >= 0) {
        throw new IOException("it unpacks to more than " + mostMegabytes + " MB");
      }
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(bytes))
          .toString()
          .replaceFirst("^\ufeff", "");
    } catch (CharacterCodingException e) {
      throw new BadInputException(
          file + " is not UTF-8 text; save it as that, which Excel calls \"CSV UTF-8\".", e);
    } catch (IOException e) {
      throw FileNames.unreadable(file, kind, e);
    }
  }
}
