package org.spectralmargins.image;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed by the first thread that asks for it, while the others wait. */
public final class Once<T> {
  private @Nullable T value;

  public synchronized T get(Supplier<T> computation) {
    if (value == null) {
      value = computation.get();
    }
    return value;
  }
}
