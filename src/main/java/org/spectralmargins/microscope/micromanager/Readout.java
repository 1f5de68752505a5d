package org.spectralmargins.microscope.micromanager;

import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.WorkFailedException;

/** Gets the frames of one exposure from the core, whichever way the camera delivers them. */
final class Readout {
  private static final int COLORS = 3;
  private static final int BYTES_PER_COLOR_PIXEL = 4;

  private final Core core;

  /** The length of a sequence, or 0 for a camera that snaps. */
  private final int sequenceFrames;

  private int next;

  Readout(Core core, int sequenceFrames) {
    this.core = core;
    this.sequenceFrames = sequenceFrames;
  }

  /** A colour camera gives blue, green and red, in that order. */
  int framesPerExposure() {
    if (sequenceFrames > 0) {
      return sequenceFrames;
    }
    return isColor() ? COLORS : (int) core.getNumberOfCameraChannels();
  }

  void expose() {
    next = 0;
    if (sequenceFrames == 0) {
      core.snapImage();
    } else {
      // The last sequence may still be winding down.
      stop();
      // Otherwise a full buffer would be emptied without a word.
      core.startSequenceAcquisition(sequenceFrames, 0, /* stopOnOverflow= */ true);
    }
  }

  boolean hasFrame() {
    if (sequenceFrames == 0) {
      return true;
    }
    boolean running = core.isSequenceRunning();
    boolean waiting = core.getRemainingImageCount() > 0;
    if (core.isBufferOverflowed() || (!running && !waiting)) {
      throw new WorkFailedException(
          "The camera's sequence broke off after %s of its %s frames."
              .formatted(next, sequenceFrames));
    }
    return waiting;
  }

  short[] nextFrame() {
    int index = next++;
    if (sequenceFrames > 0) {
      return widen(core.popNextImage(), 0, 1);
    }
    return isColor()
        ? widen(core.getImage(0), index, BYTES_PER_COLOR_PIXEL)
        : widen(core.getImage(index), 0, 1);
  }

  void stop() {
    if (sequenceFrames > 0 && core.isSequenceRunning()) {
      core.stopSequenceAcquisition();
    }
  }

  private boolean isColor() {
    return core.getNumberOfComponents() > 1;
  }

  private short[] widen(Object pixels, int first, int stride) {
    long area = core.getImageWidth() * core.getImageHeight();
    if (pixels instanceof short[] deep && deep.length == area) {
      return deep;
    }
    if (!(pixels instanceof byte[] bytes) || bytes.length != area * stride) {
      throw new BadInputException(
          "The camera must deliver 8-bit or 16-bit grey, or snap 32-bit colour.");
    }
    short[] frame = new short[bytes.length / stride];
    for (int i = 0; i < frame.length; i++) {
      frame[i] = (short) (bytes[first + i * stride] & 0xff);
    }
    return frame;
  }
}
