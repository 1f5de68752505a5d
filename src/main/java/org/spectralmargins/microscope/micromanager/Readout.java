package org.spectralmargins.microscope.micromanager;

import java.util.Optional;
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
  private volatile boolean streaming;
  private boolean onlySnaps;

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

  /** Some colour cameras count the bits of all four bytes. */
  int bitDepth() {
    return isColor() ? Byte.SIZE : (int) core.getImageBitDepth();
  }

  /** A stream mixes the frames of several channels or bands, so those cameras do without. */
  boolean startStream() {
    if (onlySnaps || sequenceFrames > 0 || core.getNumberOfCameraChannels() > 1) {
      return false;
    }
    try {
      core.startContinuousSequenceAcquisition(0);
      streaming = true;
    } catch (WorkFailedException unsupported) {
      // A camera that is really at fault will say so at the next snap.
      onlySnaps = true;
    }
    return streaming;
  }

  /** Frames that have queued up are dropped, so that the picture never lags. */
  Optional<short[]> newestFrame(int band) {
    int waiting = core.getRemainingImageCount();
    if (waiting == 0) {
      return Optional.empty();
    }
    Object pixels = waiting == 1 ? core.popNextImage() : core.getLastImage();
    if (waiting > 1) {
      core.clearCircularBuffer();
    }
    return Optional.of(
        isColor() ? widen(pixels, band, BYTES_PER_COLOR_PIXEL) : widen(pixels, 0, 1));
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
    if ((sequenceFrames > 0 || streaming) && core.isSequenceRunning()) {
      core.stopSequenceAcquisition();
    }
    streaming = false;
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
