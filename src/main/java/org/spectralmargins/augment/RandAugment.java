package org.spectralmargins.augment;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Tile;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.spectral.Colors;

/**
 * Applies some operations drawn at random, each at a uniform strength.
 *
 * <p>A draw depends on the seed and on its own number alone, so that any number of threads may
 * share one instance and still give the same patches in any order.
 *
 * @param bands the channels of the images.
 * @param count the operations in a draw
 */
public record RandAugment(
    Preset preset, Metadata bands, List<Operation> operations, int count, long seed) {
  private static final int PUBLISHED_COUNT = 3;
  private static final int DENSE_COUNT = 5;

  /** The published method. Colours and the elements of matrices get operations of their own. */
  public RandAugment(Preset preset, Metadata bands, long seed) {
    this(
        preset,
        bands,
        areMatrices(bands)
            ? Operation.MATRIX
            : Colors.isPicture(bands) ? Operation.RGB : Operation.SPECTRAL,
        PUBLISHED_COUNT,
        seed);
  }

  /**
   * For the tiles of a dense network.
   *
   * @param areStained false for channels that are no absorbances, and that a lamp changes otherwise
   * @param mayTurn false for channels, such as azimuths, whose values change when the image turns
   */
  public static RandAugment forTiles(
      Preset preset, Metadata bands, boolean areStained, boolean mayTurn, long seed) {
    List<Operation> operations =
        new ArrayList<>(
            List.of(Operation.IDENTITY, Operation.DEFOCUS, Operation.ZOOM, Operation.PASTE));

    if (mayTurn) {
      operations.add(Operation.ROTATE);
    }
    if (areStained) {
      operations.addAll(opticalFor(bands));
    }
    return new RandAugment(
        preset, bands, List.copyOf(operations), areStained ? DENSE_COUNT : PUBLISHED_COUNT, seed);
  }

  /** Those of {@link Operation#OPTICAL} that suit some bands. */
  public static List<Operation> opticalFor(Metadata bands) {
    return Operation.OPTICAL.stream()
        .filter(operation -> operation != Operation.DRIFT || Components.canDrift(bands))
        .toList();
  }

  public List<Change> draw(long number) {
    SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + number);

    List<Change> changes = new ArrayList<>();
    while (preset != Preset.NONE && changes.size() < count) {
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
      if (areMatrices(bands)) {
        new Tile(patch.bounds(), apply(patch, number).read(patch.bounds()))
            .read(patch.bounds(), 0, planes);
      } else {
        new Augmentation(patch, draw(number))
            .render(patch.bounds(), planes, patch.bounds(), planes);
      }
    }
  }

  /** A lazy cube of any size, changed as its values would be as one patch. */
  public Cube apply(Cube cube, long number) {
    return areMatrices(bands)
        ? MatrixAugmentation.of(cube, draw(number), false)
        : Augmentation.of(cube, draw(number));
  }

  private static boolean areMatrices(Metadata bands) {
    return MatrixShape.ofStack(bands).isPresent();
  }
}
