package org.spectralmargins.network;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

/** Requests and replies on the pipes between the two JVMs, which run the same jar. */
public final class Messages {
  private Messages() {}

  /** Serialisation writes a kilobyte at a time, so the message is collected first. */
  public static void write(Serializable message, OutputStream pipe) throws IOException {
    ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(pipe, 1 << 16));
    out.writeObject(message);
    out.flush();
  }

  /** The pipe should be buffered. */
  public static <T> T read(Class<T> type, InputStream pipe) throws IOException {
    try {
      return type.cast(new ObjectInputStream(pipe).readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
