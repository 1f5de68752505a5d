package org.spectralmargins.network.dense;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.spectralmargins.augment.TileAugmenter.Place;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;

/**
 * Windows of the slides with the network's own classes for labels, smoothed, wherever it is sure of
 * them. A few strokes are soon learned by heart; with these it must also stay true to itself on all
 * the tissue between them, however that is turned, restained or cut up.
 */
final class Guesses implements TileBatches.Places {
  static final int SIDE_CELLS = 48;

  private static final int MOST_WINDOWS = 40;
  private static final int SMOOTHING_CELLS = 4;
  private static final double SURE = 0.6;

  private final int classes;
  private final int cellSide;
  private final List<Window> windows = new ArrayList<>();

  private record Window(Cube pixels, int[][] cells) {}

  Guesses(int classes, int cellSide) {
    this.classes = classes;
    this.cellSide = cellSide;
  }

  boolean isEmpty() {
    return windows.isEmpty();
  }

  void clear() {
    windows.clear();
  }

  /**
   * Takes a window in place of the oldest.
   *
   * @param probabilities of its cells
   * @param features of its pixels, with a last plane to take the labels
   */
  void add(Tile probabilities, Tile features) {
    Region grid = new Region(0, 0, probabilities.bounds().width(), probabilities.bounds().height());
    int[] labels = new int[grid.area()];
    Arrays.setAll(labels, cell -> sureClass(probabilities.planes(), grid, cell));
    Region pixels = grid.scaled(cellSide);
    float[][] planes = features.planes();
    for (int i = 0; i < pixels.area(); i++) {
      planes[planes.length - 1][i] =
          Float.isNaN(planes[0][i])
              ? -1
              : labels[grid.index(pixels.column(i) / cellSide, pixels.row(i) / cellSide)];
    }
    int[][] cells = new int[classes][];
    Arrays.setAll(
        cells,
        label -> IntStream.range(0, labels.length).filter(cell -> labels[cell] == label).toArray());
    if (Arrays.stream(cells).anyMatch(own -> own.length > 0)) {
      windows.add(
          new Window(
              Cube.of(
                  pixels.width(),
                  pixels.height(),
                  Metadata.of("", Channel.allNumbered(planes.length)),
                  planes),
              cells));
    }
    if (windows.size() > MOST_WINDOWS) {
      windows.remove(0);
    }
  }

  @Override
  public Place inTurn(long turn, SplittableRandom random) {
    for (int label = (int) (turn % classes); ; label = (label + 1) % classes) {
      int wanted = label;
      int left = windows.stream().mapToInt(window -> window.cells[wanted].length).sum();
      left = left == 0 ? -1 : random.nextInt(left);
      for (int i = 0; left >= 0; left -= windows.get(i++).cells[label].length) {
        Window window = windows.get(i);
        if (left < window.cells[label].length) {
          int across = window.pixels.width() / cellSide;
          int cell = window.cells[label][left];
          return new Place(
              window.pixels,
              cell % across * cellSide + cellSide / 2,
              cell / across * cellSide + cellSide / 2);
        }
      }
    }
  }

  @Override
  public Place ofAny(SplittableRandom random) {
    return inTurn(random.nextInt(classes), random);
  }

  private int sureClass(float[][] probabilities, Region grid, int cell) {
    Region around =
        new Region(grid.column(cell), grid.row(cell), 1, 1).grow(SMOOTHING_CELLS).intersect(grid);
    for (int label = 0; label < classes; label++) {
      double sum = 0;
      for (int i = 0; i < around.area(); i++) {
        sum += probabilities[label][grid.index(around.column(i), around.row(i))];
      }
      if (sum > SURE * around.area()) {
        return label;
      }
    }
    return -1;
  }
}
