package org.spectralmargins.benchmark;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.spectralmargins.io.scan.Camera;

/** Replays a frame for each polarisation state at a fixed pace, each in a new array. */
final class RunningCamera extends StillMicroscope {
  private final List<short[]> frames;
  private final Camera camera;
  private final long frameNs;
  private final Map<Part, Integer> states = new EnumMap<>(Part.class);
  private final AtomicLong delivered = new AtomicLong();
  private long dueAtNs;

  RunningCamera(List<short[]> frames, int width, double frameMs) {
    this.frames = frames;
    this.camera =
        new Camera(width, frames.get(0).length / width, 16, 1, List.of(550.0), 1, 0, false, true);
    this.frameNs = (long) (frameMs * 1e6);
  }

  long delivered() {
    return delivered.get();
  }

  @Override
  public Camera camera() {
    return camera;
  }

  @Override
  public void select(Part selector, int state) {
    states.put(selector, state);
  }

  @Override
  public double exposureMs() {
    return frameNs / 1e6;
  }

  /** Blocks, as a snap does. */
  @Override
  public void expose() {
    LockSupport.parkNanos(frameNs);
  }

  @Override
  public short[] nextFrame() {
    delivered.incrementAndGet();
    int state = 4 * states.getOrDefault(Part.ANALYZER, 0) + states.getOrDefault(Part.GENERATOR, 0);
    return isShutterOpen() ? frames.get(state).clone() : new short[camera.bounds().area()];
  }

  @Override
  public boolean startStream() {
    dueAtNs = System.nanoTime() + frameNs;
    return true;
  }

  /** Frames that were not fetched in time are lost. */
  @Override
  public Optional<short[]> newestFrame(int band) {
    long lateNs = System.nanoTime() - dueAtNs;
    if (lateNs < 0) {
      return Optional.empty();
    }
    dueAtNs += (lateNs / frameNs + 1) * frameNs;
    return Optional.of(nextFrame());
  }
}
