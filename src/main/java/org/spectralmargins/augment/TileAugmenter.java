package org.spectralmargins.augment;

import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.Tile;

/**
 * Cuts labelled tiles for a dense network, and varies each by a draw of {@link RandAugment}. It
 * holds scratch arrays, so each thread needs its own.
 *
 * <p>A tile has a plane for each feature, and last a plane of labels, which move with the rest but
 * are never mixed.
 */
public final class TileAugmenter {
  /** Half of the pasted pieces are discs, and the others up to so many times as long as wide. */
  private static final double MOST_ELONGATION = 16;

  private static final double PASTED_SHARE = 0.15;
  private static final int MOST_PIECES = 6;

  private final RandAugment augment;
  private final @Nullable Components components;
  private final Region square;
  private final int features;
  private final double optics;
  private final Scratch window = new Scratch();

  private final float[][] tile;
  private final float[][] spare;

  /** The middle of a tile, in an image with a channel for each of its planes. */
  public record Place(Cube image, int x, int y) {
    public Region square(int side) {
      return new Region(x - side / 2, y - side / 2, side, side);
    }
  }

  /**
   * For tiles of one size.
   *
   * @param components what the features are; null if they are not absorbances, and so may not be
   *     restained
   * @param optics the share of each change of lamp and stain that is applied
   */
  public TileAugmenter(
      RandAugment augment, @Nullable Components components, int features, int side, double optics) {
    this.optics = optics;
    this.augment = augment;
    this.components = components;
    this.features = features;
    square = new Region(0, 0, side, side);
    tile = new float[features + 1][square.area()];
    spare = new float[features + 1][square.area()];
  }

  /**
   * A tile, which the next call overwrites.
   *
   * @param others gives places to paste from
   * @param number which draw to apply
   */
  public float[][] cut(Place place, Supplier<Place> others, long number) {
    List<Change> changes = augment.draw(number);
    AffineTransform movement = new AffineTransform();
    for (Change change : changes) {
      switch (change.operation()) {
        case ROTATE -> movement.rotate(Math.toRadians(change.amount()));
        case ZOOM -> movement.scale(Math.pow(2, change.amount()), Math.pow(2, change.amount()));
        default -> {}
      }
    }
    read(place, movement);
    changes.stream()
        .filter(change -> change.operation() == Operation.PASTE)
        .forEach(change -> paste(others, change));
    for (Change change : changes) {
      if (change.operation() == Operation.DEFOCUS) {
        for (int feature = 0; feature < features; feature++) {
          Sharpen.defocus(change.amount()).apply(feature, tile[feature], side(), side());
        }
      }
    }
    if (changes.isEmpty() || !augment.operations().contains(Operation.ROTATE)) {
      return tile;
    }
    if (components != null) {
      new Lighting(
              components,
              square,
              changes.stream()
                  .map(
                      change ->
                          new Change(change.operation(), optics * change.amount(), change.seed()))
                  .toList())
          .apply(tile, square, spare);
    }
    for (int plane = components == null ? 0 : features; plane <= features; plane++) {
      System.arraycopy(tile[plane], 0, spare[plane], 0, square.area());
    }
    // A specimen has no up and no front, so every tile is turned by right angles and mirrored.
    long turn = changes.get(0).seed();
    for (int plane = 0; plane <= features; plane++) {
      turn(spare[plane], turn, tile[plane]);
    }
    return tile;
  }

  /**
   * Puts an ellipse from around a place into a square tile.
   *
   * @param fromUnitDisc takes the unit disc to that ellipse, in the tile's pixels
   */
  public static void paste(Place from, Tile into, AffineTransform fromUnitDisc) {
    Shape ellipse = fromUnitDisc.createTransformedShape(new Ellipse2D.Double(-1, -1, 2, 2));
    int right = from.x - (int) fromUnitDisc.getTranslateX();
    int down = from.y - (int) fromUnitDisc.getTranslateY();
    Rectangle box = ellipse.getBounds();
    Region part = new Region(box.x, box.y, box.width, box.height).intersect(into.bounds());
    float[][] planes = into.planes();
    Region source = new Region(part.x() + right, part.y() + down, part.width(), part.height());
    float[][] piece = Tile.read(Mirror.reader(from.image), source, planes.length).planes();
    new Rasterizer(ellipse)
        .scan(
            part,
            1,
            (y, left, end) -> {
              for (int plane = 0; plane < planes.length; plane++) {
                System.arraycopy(
                    piece[plane],
                    part.index(left, y),
                    planes[plane],
                    into.bounds().index(left, y),
                    end - left);
              }
            });
  }

  /** Small pieces come in numbers, or they would be too little of the loss to be learned. */
  private void paste(Supplier<Place> others, Change change) {
    SplittableRandom random = change.random();
    double radius = side() * Math.pow(2, change.amount()) / 2;
    long pieces = Math.round(PASTED_SHARE * square.area() / (Math.PI * radius * radius));
    for (int i = 0; i < Math.max(1, Math.min(MOST_PIECES, pieces)); i++) {
      double stretch = Math.sqrt(Math.pow(MOST_ELONGATION, Math.max(0, random.nextDouble(-1, 1))));
      AffineTransform shape =
          AffineTransform.getTranslateInstance(random.nextInt(side()), random.nextInt(side()));
      shape.rotate(random.nextDouble(Math.PI));
      shape.scale(radius * stretch, radius / stretch);
      paste(others.get(), new Tile(square, tile), shape);
    }
  }

  private void read(Place place, AffineTransform aboutMiddle) {
    BlockReader image = Mirror.reader(place.image);
    if (aboutMiddle.isIdentity()) {
      image.read(place.square(side()), 0, tile);
      return;
    }
    double middle = (side() - 1) / 2.0;
    AffineTransform movement = AffineTransform.getTranslateInstance(middle, middle);
    movement.concatenate(aboutMiddle);
    movement.translate(0.5 - place.x, 0.5 - place.y);
    Region source = Warp.source(movement, square);
    float[][] before = window.planes(features + 1, source.area());
    image.read(source, 0, before);
    Warp warp = new Warp(movement, source, square);
    float[][] values = Arrays.copyOf(before, features);
    for (int first = 0; first < features; first += Warp.GROUP) {
      warp.apply(values, tile, first);
    }
    warp.applyNearest(before[features], tile[features]);
  }

  /** One of the eight symmetries of a square, by three bits. */
  private void turn(float[] plane, long bits, float[] turned) {
    int side = side();
    int across = ((bits & 1) == 0 ? 1 : side) * ((bits & 2) == 0 ? 1 : -1);
    int down = ((bits & 1) == 0 ? side : 1) * ((bits & 4) == 0 ? 1 : -1);
    int corner = (side - 1) * (Math.max(0, -across) + Math.max(0, -down));
    for (int y = 0, i = 0; y < side; y++) {
      for (int x = 0, at = corner + y * down; x < side; x++, at += across) {
        turned[i++] = plane[at];
      }
    }
  }

  private int side() {
    return square.width();
  }
}
