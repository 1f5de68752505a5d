package org.spectralmargins.augment;

import java.util.function.IntConsumer;

/** A change of colour, for which each pixel needs all its bands. */
interface Dye {
  /** Looks at all the planes, and returns what changes one of them in place. */
  IntConsumer prepare(float[][] planes, int count);
}
