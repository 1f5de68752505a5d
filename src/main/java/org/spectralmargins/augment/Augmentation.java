package org.spectralmargins.augment;

import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.TileCache;

/**
 * Some changes, made ready for one image.
 *
 * <p>They are applied in the order in which they happen to a slide: the stain, then all movements
 * as one resampling, then the rest as they were drawn. So each band is finished in one visit, while
 * it is in the cache.
 */
public final class Augmentation {
  private static final int TILE = 128;
  private static final int TILE_ROWS = 32;

  private final ImageSample sample;
  private final AffineTransform movement = new AffineTransform();
  private final List<Step> steps = new ArrayList<>();
  private final double[] gammas = {1, 1, 1};
  private final @Nullable Dye dye;
  private final Region bounds;
  private double saturation = 1;

  Augmentation(Cube image, List<Change> changes) {
    bounds = image.bounds();
    sample = new ImageSample(image);
    changes.forEach(change -> add(change, image.metadata()));
    if (Arrays.stream(gammas).anyMatch(gamma -> gamma != 1)) {
      dye = new StainChange(image.metadata(), sample.planes(), gammas);
    } else {
      dye = saturation == 1 ? null : new Saturation((float) saturation);
    }
  }

  /** The cube's values after the changes, computed tile by tile as they are read. */
  public static Cube of(Cube cube, List<Change> all) {
    Map<Boolean, List<Change>> areOptical =
        all.stream()
            .collect(Collectors.partitioningBy(c -> Operation.OPTICAL.contains(c.operation())));
    List<Change> optical = areOptical.getOrDefault(true, List.of());
    List<Change> changes = areOptical.getOrDefault(false, List.of());
    Cube stored = cube.values();
    Cube floats = stored.withMetadata(stored.metadata().withEncoding(Encoding.FLOAT));
    Cube values = optical.isEmpty() ? stored : Lighting.apply(floats, optical);
    if (changes.isEmpty()) {
      return values;
    }
    Cube clipped =
        values.map(
            values.metadata().withEncoding(Encoding.FLOAT),
            (band, samples, count) -> Ramp.UNCHANGED.apply(samples, count));
    Augmentation augmentation = new Augmentation(clipped, changes);
    Cube changed =
        new Cube(
            cube.width(),
            cube.height(),
            clipped.metadata(),
            Cube.Access.BY_PIXEL,
            () -> augmentation.reader(clipped));
    return TileCache.of(changed, TILE, TILE_ROWS);
  }

  private BlockReader reader(Cube image) {
    BlockReader source = image.reader();
    return (region, first, planes) -> {
      Region target = region.grow(steps.size()).intersect(bounds);
      Region needed = Warp.source(movement, target).intersect(bounds);
      float[][] before = new float[image.channelCount()][needed.area()];
      if (needed.area() > 0) {
        source.read(needed, 0, before);
      }
      float[][] after = new float[before.length][target.area()];
      render(needed, before, target, after);
      for (int i = 0; i < planes.length; i++) {
        target.copy(after[first + i], region, planes[i]);
      }
    };
  }

  /** Fills {@code after}, which may be {@code before} itself. Spoils {@code before}. */
  void render(Region source, float[][] before, Region target, float[][] after) {
    IntConsumer dyeBand =
        dye == null || source.area() == 0 ? band -> {} : dye.prepare(before, source.area());
    Warp warp = movement.isIdentity() ? null : new Warp(movement, source, target);
    for (int first = 0; first < before.length; first += Warp.GROUP) {
      int end = Math.min(first + Warp.GROUP, before.length);
      IntStream.range(first, end).forEach(dyeBand);
      if (warp != null) {
        warp.apply(before, after, first);
      }
      for (int band = first; band < end; band++) {
        if (warp == null && before != after) {
          source.copy(before[band], target, after[band]);
        }
        for (Step step : steps) {
          step.apply(band, after[band], target.width(), target.height());
        }
      }
    }
  }

  private void add(Change change, Metadata bands) {
    double amount = change.amount();
    SplittableRandom random = change.random();
    switch (change.operation()) {
      case IDENTITY -> {}
      case ROTATE -> moveAboutCentre(AffineTransform.getRotateInstance(Math.toRadians(amount)));
      case SHEAR ->
          moveAboutCentre(
              random.nextBoolean()
                  ? AffineTransform.getShearInstance(amount, 0)
                  : AffineTransform.getShearInstance(0, amount));
      case TRANSLATE ->
          movement.preConcatenate(
              random.nextBoolean()
                  ? AffineTransform.getTranslateInstance(Math.rint(amount * bounds.width()), 0)
                  : AffineTransform.getTranslateInstance(0, Math.rint(amount * bounds.height())));
      case STAIN -> Arrays.setAll(gammas, k -> gammas[k] * (1 + amount * random.nextDouble(-1, 1)));
      case RGB_COLOR -> saturation *= amount;
      case SHARPEN -> steps.add(new Sharpen((float) amount, true));
      default -> addTones(Tones.of(change, bands, sample));
    }
  }

  private void addTones(Step step) {
    sample.follow(step);
    int last = steps.size() - 1;
    if (step instanceof Ramps next && last >= 0 && steps.get(last) instanceof Ramps earlier) {
      steps.set(last, earlier.then(next));
    } else {
      steps.add(step);
    }
  }

  private void moveAboutCentre(AffineTransform move) {
    double x = (bounds.width() - 1) / 2.0;
    double y = (bounds.height() - 1) / 2.0;
    movement.preConcatenate(AffineTransform.getTranslateInstance(-x, -y));
    movement.preConcatenate(move);
    movement.preConcatenate(AffineTransform.getTranslateInstance(x, y));
  }
}
