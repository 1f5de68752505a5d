package org.spectralmargins.learn.patches;

import java.awt.geom.AffineTransform;
import java.util.List;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.Tissue;

/** The features of a block in memory, with a rim wide enough for any patch centred in it. */
final class LoadedBlock {
  private static final int RIM_CELLS = Tissue.CELLS_PER_PATCH;

  private final Block block;
  private final Region pixels;
  private final int channels;
  private final int cellSide;
  private final float[] values;

  LoadedBlock(Block labelled, double[][] projection) {
    FittedImage image = labelled.image();
    Cube features = image.features(projection);
    Region cells = labelled.cells().grow(RIM_CELLS).intersect(Block.map(image));
    cellSide = image.cellSide();
    pixels =
        new Region(
                cells.x() * cellSide,
                cells.y() * cellSide,
                cells.width() * cellSide,
                cells.height() * cellSide)
            .intersect(features.bounds());
    channels = projection.length;
    float[][] planes = features.read(pixels);
    values = new float[pixels.area() * channels];
    for (int c = 0; c < channels; c++) {
      for (int i = 0; i < planes[c].length; i++) {
        values[i * channels + c] = planes[c][i];
      }
    }
    Tissue tissue = Tissue.of(image.colorCells(pixels, planes));
    List<Block.Spot> valid =
        labelled.spots().stream()
            .filter(spot -> !tissue.unknown().has(spot.x() - cells.x(), spot.y() - cells.y()))
            .filter(
                spot ->
                    !spot.needsTissue()
                        || tissue.present().has(spot.x() - cells.x(), spot.y() - cells.y()))
            .toList();
    block = new Block(labelled.slide(), image, labelled.cells(), valid);
  }

  /** The most memory that one takes. */
  static long bytes(int inputSide, int channels) {
    long side = (long) (Block.SIDE_CELLS + 2 * RIM_CELLS) * inputSide / Tissue.CELLS_PER_PATCH;
    return side * side * channels * Float.BYTES;
  }

  /** With just the spots that turned out to be valid. */
  Block block() {
    return block;
  }

  /**
   * Cuts a patch, mirroring the slide at its edges.
   *
   * @param view takes offsets from the patch's centre to offsets from the spot, in feature pixels
   */
  void cut(Block.Spot spot, AffineTransform view, Patches patches, int patch) {
    double centreX = (spot.x() + 0.5) * cellSide - pixels.x() + view.getTranslateX();
    double centreY = (spot.y() + 0.5) * cellSide - pixels.y() + view.getTranslateY();
    int side = patches.side();
    int at = patches.start(patch);
    for (int row = 0; row < side; row++) {
      double v = row + 0.5 - side / 2.0;
      for (int column = 0; column < side; column++, at += channels) {
        double u = column + 0.5 - side / 2.0;
        int x = (int) Math.floor(centreX + view.getScaleX() * u + view.getShearX() * v);
        int y = (int) Math.floor(centreY + view.getShearY() * u + view.getScaleY() * v);
        int pixel =
            Patches.mirror(y, pixels.height()) * pixels.width() + Patches.mirror(x, pixels.width());
        System.arraycopy(values, pixel * channels, patches.values(), at, channels);
      }
    }
    patches.fillGaps(patch);
  }
}
