package org.spectralmargins.polarimetry.intensities;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;

/**
 * Finds how far a specimen has slid from frame to frame, and from wavelength to wavelength.
 *
 * <p>The frames are matched to the clearest of them, and then to their mean. Polarization can pass
 * for a small shift, so the last rounds go by the finest detail, where the frames agree best.
 */
public final class Registration {
  /** A larger image is judged by its middle. */
  private static final int MOST_SIDE = 1024;

  private static final int FINE_ROUNDS = 2;

  /** Of the mean. With less, the rim of a specimen would count for too little. */
  private static final double LEAST_DISAGREEMENT = 1;

  private List<Detail> lastMean = List.of();

  /** Where that mean lies, from the first frame of all. */
  private Shift lastOrigin = Shift.NONE;

  private int unmatched;

  /** The shifts of one wavelength's frames from the first frame of the first wavelength. */
  public List<Shift> next(Cube frames, Progress.Task progress) {
    int count = frames.channelCount();
    Cube middle = middle(frames);
    List<List<Detail>> pyramids =
        each(
            count,
            progress,
            c -> Detail.pyramid(middle.bounds(), middle.select(c).read(middle.bounds())[0]));
    List<Detail> clearest =
        Collections.max(
            pyramids,
            Comparator.comparingDouble(levels -> levels.get(levels.size() - 1).strength()));
    List<Optional<Shift>> rough =
        each(count, progress, c -> Matching.of(clearest, pyramids.get(c)));
    if (rough.stream().flatMap(Optional::stream).count() < 2) {
      unmatched = count;
      return Collections.nCopies(count, Shift.NONE);
    }
    List<Detail> mean =
        each(
            clearest.size(),
            progress,
            level ->
                Detail.sum(
                    aligned(
                        pyramids.stream().map(levels -> levels.get(level)).toList(),
                        rough,
                        level)));
    List<Optional<Shift>> found =
        refined(pyramids, each(count, progress, c -> Matching.of(mean, pyramids.get(c))), progress);
    Shift first = found.stream().flatMap(Optional::stream).findFirst().orElse(Shift.NONE);
    Optional<Shift> origin =
        lastMean.isEmpty()
            ? Optional.of(first.times(-1))
            : Matching.of(lastMean, mean).map(lastOrigin::plus);
    unmatched = origin.isEmpty() ? count : Collections.frequency(found, Optional.empty());
    lastMean = mean;
    lastOrigin = origin.orElse(first.times(-1));
    List<Shift> shifts = new ArrayList<>();
    Shift last = first;
    for (Optional<Shift> shift : found) {
      // The frame before is the best guess for one that shows nothing.
      last = shift.orElse(last);
      shifts.add(lastOrigin.plus(last));
    }
    return shifts;
  }

  /** How many of the last frames had too little structure in common with the others. */
  public int unmatched() {
    return unmatched;
  }

  private static List<Optional<Shift>> refined(
      List<List<Detail>> pyramids, List<Optional<Shift>> start, Progress.Task progress) {
    List<Detail> finest = each(pyramids.size(), progress, c -> pyramids.get(c).get(0).sharpened());
    List<Optional<Shift>> shifts = start;
    for (int round = 0;
        round < FINE_ROUNDS && start.stream().anyMatch(Optional::isPresent);
        round++) {
      List<Optional<Shift>> last = shifts;
      List<Detail> frames = aligned(finest, last, 0);
      Detail mean = Detail.sum(frames);
      float[] weights = trust(frames, mean);
      shifts =
          each(
              finest.size(),
              progress,
              c ->
                  last.get(c)
                      .map(own -> Matching.refined(own, mean, finest.get(c), weights).orElse(own)));
    }
    return shifts;
  }

  /**
   * For each place, a weight that falls with how much the frames differ there beyond their gains.
   */
  private static float[] trust(List<Detail> frames, Detail mean) {
    float[] squares = new float[mean.values().length];
    double total = 0;
    double strength = mean.strength();
    for (Detail frame : frames) {
      float gain = (float) (frame.dot(mean) / strength);
      for (int i = 0; i < squares.length; i++) {
        float rest = frame.values()[i] - gain * mean.values()[i];
        squares[i] += rest * rest;
        total += Float.isNaN(rest) ? 0 : rest * rest;
      }
    }
    float[] weights = mean.blurred(squares, 2);
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (1 / (LEAST_DISAGREEMENT + weights[i] / total * weights.length));
    }
    return weights;
  }

  /** Those that have a shift, on a level of their pyramids. */
  private static List<Detail> aligned(
      List<Detail> frames, List<Optional<Shift>> shifts, int level) {
    return IntStream.range(0, frames.size())
        .mapToObj(
            c -> shifts.get(c).map(shift -> frames.get(c).undoing(shift.times(1.0 / (1 << level)))))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Cube middle(Cube frames) {
    int width = Math.min(MOST_SIDE, frames.width());
    int height = Math.min(MOST_SIDE, frames.height());
    return frames.crop(
        new Region((frames.width() - width) / 2, (frames.height() - height) / 2, width, height));
  }

  private static <T> List<T> each(int count, Progress.Task progress, IntFunction<T> work) {
    Map<Integer, T> results = new ConcurrentSkipListMap<>();
    Workers.forEach(count, progress, () -> i -> results.put(i, work.apply(i)));
    return List.copyOf(results.values());
  }
}
