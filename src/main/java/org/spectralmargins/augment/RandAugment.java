package org.spectralmargins.augment;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.Colors;

/**
 * Applies three operations drawn at random, each at a uniform strength.
 *
 * <p>A draw depends on the seed and on its own number alone, so that any number of threads may
 * share one instance and still give the same patches in any order.
 *
 * @param bands the channels of the images. Those named red, green and blue get the RGB operations.
 */
public record RandAugment(Preset preset, Metadata bands, long seed) {
  private static final int OPERATIONS_A_DRAW = 3;

  /** The operations that suit the bands. */
  public List<Operation> operations() {
    return Colors.isPicture(bands) ? Operation.RGB : Operation.SPECTRAL;
  }

  public List<Change> draw(long number) {
    SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + number);
    List<Operation> operations = operations();
    List<Change> changes = new ArrayList<>();
    while (preset != Preset.NONE && changes.size() < OPERATIONS_A_DRAW) {
      Operation operation = operations.get(random.nextInt(operations.size()));
      changes.add(
          new Change(operation, operation.amount(preset, random.nextDouble()), random.nextLong()));
    }
    return changes;
  }

  /**
   * Changes a patch in place, on the calling thread.
   *
   * @param planes one row-major array for each band, from 0 to 1, with blank glass at 1
   * @param number which draw to apply, such as a count of the patches so far
   */
  public void apply(float[][] planes, int width, int height, long number) {
    if (preset != Preset.NONE) {
      Cube patch = Cube.of(width, height, bands, planes);
      new Augmentation(patch, draw(number)).render(patch.bounds(), planes, patch.bounds(), planes);
    }
  }

  /** A lazy cube of any size, changed as its values would be as one patch. */
  public Cube apply(Cube cube, long number) {
    return Augmentation.of(cube, draw(number));
  }
}
