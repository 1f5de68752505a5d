package org.spectralmargins.image;

/** Receives the cells {@code from} up to but not including {@code to} of one row. */
@FunctionalInterface
public interface Spans {
  Spans NONE = (y, from, to) -> {};

  void fill(int y, int from, int to);
}
