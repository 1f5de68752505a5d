package org.spectralmargins.benchmark;

import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Travel;

/** Replays the study's fields at its pace, and adds up the time that its devices take. */
final class ReplayMicroscope extends StillMicroscope {
  private static final int SIDE = 2000;
  private static final int BANDS = 84;
  private static final long BAND_NS = 20_000_000;
  private static final long MOVE_NS = 200_000_000;
  static final Travel.Place GLASS = new Travel.Place(-20_000, 0);

  private final Camera camera =
      new Camera(
          SIDE,
          SIDE,
          12,
          BANDS,
          IntStream.range(0, BANDS).mapToObj(b -> 467.0 + 3 * b).toList(),
          0.556,
          0,
          false,
          true,
          4095);
  private final short[] sharp = texture(1500, 800);
  private final short[] blurred = texture(1800, 200);
  private final short[] glass = texture(3000, 20);
  private final short[] dark = texture(100, 4);

  private long busyUntilNs = System.nanoTime();
  private short[] frame = new short[0];
  private long ownNs;

  /** The sum of every move and exposure so far. */
  long ownNs() {
    return ownNs;
  }

  @Override
  public Camera camera() {
    return camera;
  }

  @Override
  public void moveStage(double xUm, double yUm) {
    super.moveStage(xUm, yUm);
    occupy(MOVE_NS);
  }

  @Override
  public boolean isBusy() {
    return System.nanoTime() - busyUntilNs < 0;
  }

  @Override
  public double exposureMs() {
    return BAND_NS / 1e6;
  }

  /** Blocks as a snap does, and makes a new array for each frame as Micro-Manager does. */
  @Override
  public void expose() {
    occupy(BAND_NS);
    var scene = Math.abs(position().zUm()) < 2 ? sharp : blurred;
    frame = (!isShutterOpen() ? dark : position().xUm() == GLASS.xUm() ? glass : scene).clone();
    while (isBusy()) {
      LockSupport.parkNanos(busyUntilNs - System.nanoTime());
    }
  }

  @Override
  public short[] nextFrame() {
    return frame;
  }

  private void occupy(long nanoseconds) {
    busyUntilNs = System.nanoTime() + nanoseconds;
    ownNs += nanoseconds;
  }

  private static short[] texture(int least, int spread) {
    var random = new SplittableRandom(least);
    var pixels = new short[SIDE * SIDE];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (short) (least + random.nextInt(spread));
    }
    return pixels;
  }
}
