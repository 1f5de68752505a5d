package org.spectralmargins.learn.sample;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelImage;

/** One slide's classes on a grid. Most places may have none. Thread safe. */
public final class LabelledSlide {
  public static final int UNLABELLED = -1;

  private static final int SURVEY_TILE_CELLS = 128;

  private final Slide slide;
  private final ModelImage image;
  private final double gridPx;
  private final Tiling tiling;
  private final int[] labelOf;
  private final @Nullable Mask otherTissue;
  private final Map<Region, LabelledTile> tiles = new LinkedHashMap<>();
  private final long[] counts;

  LabelledSlide(Slide slide, ModelImage image, Sampler.Grid grid, List<String> classes) {
    this.slide = slide;
    this.image = image;
    this.gridPx = grid.px();
    Region places = Resize.grid(slide.image().width(), slide.image().height(), gridPx);
    this.tiling = new Tiling(places, grid.tileSide(), grid.tileSide());
    this.labelOf = slide.placesAmong(classes);
    this.otherTissue =
        slide.otherTissue().isEmpty() ? null : tissue(image).minus(ignored(slide.labels(), image));
    this.counts = new long[classes.size()];
    for (Region bounds : tiling.tiles()) {
      int[] own = new int[counts.length];
      for (int label : labels(bounds)) {
        if (label != UNLABELLED) {
          own[label]++;
          counts[label]++;
        }
      }
      if (Arrays.stream(own).sum() > 0) {
        tiles.put(bounds, new LabelledTile(this, bounds, own));
      }
    }
  }

  public Slide slide() {
    return slide;
  }

  public ModelImage image() {
    return image;
  }

  /** The image's pixels in the side of a place. */
  public double gridPx() {
    return gridPx;
  }

  public Tiling tiling() {
    return tiling;
  }

  /** Those that hold a label, in reading order. */
  public Collection<LabelledTile> tiles() {
    return tiles.values();
  }

  /** Those that hold a label and reach into a region. */
  public List<LabelledTile> tilesIn(Region places) {
    return tiling.tilesIn(places.intersect(tiling.bounds())).stream()
        .map(tiles::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The one that holds a labelled place. */
  LabelledTile tileAt(int x, int y) {
    return requireNonNull(tiles.get(tiling.tileAt(x, y)));
  }

  /** The places of each class. */
  public long[] counts() {
    return counts.clone();
  }

  /** The class at each place of a region of its grid, by the order of the classes. */
  public int[] labels(Region places) {
    return labels(places, gridPx);
  }

  /** The same on another grid, whose places are {@code px} pixels wide. */
  public int[] labels(Region places, double px) {
    int[] labels = slide.labels().rasterize(places, px);
    double cells = otherTissue == null ? 0 : px / image.cellPx();
    for (int i = 0; i < labels.length; i++) {
      if (labels[i] > 0) {
        labels[i] = labelOf[labels[i] - 1];
      } else {
        boolean isOther =
            otherTissue != null
                && otherTissue.has(
                    (int) ((places.column(i) + 0.5) * cells),
                    (int) ((places.row(i) + 0.5) * cells));
        labels[i] = isOther ? labelOf[labelOf.length - 1] : UNLABELLED;
      }
    }
    return labels;
  }

  private static Mask ignored(Labels labels, ModelImage image) {
    return (labels instanceof OutlineLabels drawn ? drawn.ignored() : Optional.<Labels>empty())
        .map(areas -> areas.where(label -> true, image.cells(), image.cellPx()))
        .orElseGet(() -> Mask.empty(image.cells().width(), image.cells().height()));
  }

  private static Mask tissue(ModelImage image) {
    try (ScratchStore store = new ScratchStore(TileCache.BUDGET_BYTES / 4)) {
      Cube cells = store.keeping(image.appearance(), SURVEY_TILE_CELLS, SURVEY_TILE_CELLS);
      return image.ground().tissue(cells).known();
    }
  }
}
