package org.spectralmargins.polarimetry.decomposition;

/** How a reflection is shared between the depolarizer and the retarder. */
public enum NegativeDeterminant {
  /** Only the smallest singular value changes sign, so noise about zero moves no angle far. */
  FLIP_SMALLEST,
  /** All three change sign, as in Lu and Chipman's paper of 1996. */
  FLIP_ALL
}
