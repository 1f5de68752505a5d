package org.spectralmargins.network.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Output;

/**
 * One file of a model at Hugging Face.
 *
 * @param hash SHA-256 of a large file, and Git's own of a small one
 */
record HubFile(String name, long size, String hash) {
  private static final int GIT_HASH_LENGTH = 40;

  /** Asks for the file from a byte on. */
  @FunctionalInterface
  interface Server {
    HttpURLConnection open(long from) throws IOException;
  }

  /**
   * Goes on with what an earlier try left among the parts. It enters its folder only once it is
   * checked.
   */
  void download(Server server, Path parts, Path folder, Progress.Task task) throws IOException {
    Path part = parts.resolve(hash + ".incomplete");
    long held = part.toFile().length();
    if (held < size) {
      HttpURLConnection connection = server.open(held);
      boolean resumes = connection.getResponseCode() == HttpURLConnection.HTTP_PARTIAL;
      held = resumes ? held : 0;
      byte[] buffer = new byte[1 << 16];
      try (InputStream in = connection.getInputStream();
          OutputStream out = new FileOutputStream(part.toFile(), resumes)) {
        for (int count; held <= size && (count = in.read(buffer)) >= 0; held += count) {
          out.write(buffer, 0, count);
          task.update(Math.min(1, (double) held / (double) size));
        }
      }
    }
    if (held < size) {
      throw new IOException("the connection broke off");
    }
    if (!hashOf(part).equals(hash)) {
      Files.delete(part);
      throw new IOException(name + " arrived damaged");
    }
    Output.replace(part, folder.resolve(name));
  }

  private String hashOf(Path file) throws IOException {
    boolean isInGit = hash.length() == GIT_HASH_LENGTH;
    try (DigestInputStream in =
        new DigestInputStream(
            Files.newInputStream(file), MessageDigest.getInstance(isInGit ? "SHA-1" : "SHA-256"))) {
      in.getMessageDigest().update((isInGit ? "blob " + size + "\0" : "").getBytes(UTF_8));
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
