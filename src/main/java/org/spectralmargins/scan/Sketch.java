package org.spectralmargins.scan;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.Tracer;
import org.spectralmargins.margin.map.ClassMap;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.report.Figure;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.ground.Tissue;

/** A small picture of a scan with a first margin on it, to which fields are added one by one. */
final class Sketch {
  private static final int LONGEST_SIDE = 1024;
  private static final float NOT_YET_SCANNED = 128;

  private final Extent extent;
  private final int step;
  private final Canvas picture;
  private final Optional<Model> model;
  private final double threshold;
  private final int gridPx;
  private final Canvas probability;

  /** Planes with one value for each square of {@code cellPx} pixels of the mosaic. */
  private record Canvas(Region cells, double cellPx, Metadata metadata, float[][] planes) {
    static Canvas of(Extent extent, double cellPx, Metadata metadata, float value) {
      Region cells = Resize.grid(extent.width(), extent.height(), cellPx);
      float[][] planes = new float[metadata.channels().size()][cells.area()];
      Arrays.stream(planes).forEach(plane -> Arrays.fill(plane, value));
      return new Canvas(
          cells, cellPx, metadata.withPixelSizeUm(extent.pixelSizeUm() * cellPx), planes);
    }

    void paste(Cube part, Region window) {
      Region place =
          new Region(
              (int) Math.round(window.x() / cellPx),
              (int) Math.round(window.y() / cellPx),
              part.width(),
              part.height());
      float[][] values = part.read(part.bounds());
      for (int c = 0; c < planes.length; c++) {
        place.copy(values[c], cells, planes[c]);
      }
    }

    /** A copy, which later fields leave alone. */
    Cube snapshot() {
      return Cube.of(
          cells.width(),
          cells.height(),
          metadata,
          Arrays.stream(planes).map(float[]::clone).toArray(float[][]::new));
    }
  }

  /** The mosaic gives the size and the bands. A model that does not fit them is refused. */
  Sketch(Cube like, Optional<Model> model, double threshold) {
    this.extent = Extent.of(like);
    this.step = Resize.length(Math.max(like.width(), like.height()), LONGEST_SIDE);
    this.picture = Canvas.of(extent, step, Colors.picture(like).metadata(), NOT_YET_SCANNED);
    this.model = model;
    this.threshold = threshold;
    this.gridPx = step * model.map(m -> patchSteps(m.predictor().see(like))).orElse(1);
    Metadata map = like.metadata().derive(List.of(Channel.named("probability")));
    this.probability = Canvas.of(extent, step, map, Float.NaN);
  }

  /** About a patch, in pixels of the sketch. */
  private int patchSteps(ModelImage image) {
    return (int) Math.ceil(Tissue.CELLS_PER_PATCH * image.finestCellPx() / step);
  }

  /** Draws a region anew. Patches that straddle its edge are redone when their other side comes. */
  void add(Cube mosaic, Region region, boolean classify) {
    Region drawn = aligned(region, step, mosaic);
    picture.paste(Colors.picture(Resize.of(mosaic.crop(drawn), step)), drawn);
    if (classify && model.isPresent()) {
      Region window = aligned(region, gridPx, mosaic);
      ClassMap map = Mapper.plain(mosaic.crop(window), model.get(), Progress.NONE);
      Cube positive = map.probability(model.get().card().positiveIndex());
      probability.paste(Overview.of(map.atFullSize(positive), step), window);
    }
  }

  Figure figure() {
    Extent small =
        new Extent(picture.cells().width(), picture.cells().height(), extent.pixelSizeUm() * step);
    Figure.Layer colors = new Figure.Layer(picture.snapshot(), 1);
    if (model.isEmpty()) {
      return new Figure(small, colors, null, List.of());
    }
    Cube map = probability.snapshot();
    return new Figure(small, colors, new Figure.Layer(map, 1), outlines(map, small));
  }

  private List<Outline> outlines(Cube map, Extent small) {
    Mask positive = Mask.where(map, (p, cell) -> p[0][cell] >= threshold);
    List<Polygon> pieces = new Tracer(small, 1).blocky(positive);
    return IntStream.range(0, pieces.size())
        .mapToObj(i -> new Margin.Area(Margin.Kind.MARGIN, i + 1, pieces.get(i), null).outline())
        .toList();
  }

  private static Region aligned(Region region, int grid, Cube mosaic) {
    int left = region.x() / grid * grid;
    int top = region.y() / grid * grid;
    return new Region(
            left,
            top,
            Resize.length(region.right() - left, grid) * grid,
            Resize.length(region.bottom() - top, grid) * grid)
        .intersect(mosaic.bounds());
  }
}
