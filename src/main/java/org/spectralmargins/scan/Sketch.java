package org.spectralmargins.scan;

import java.awt.geom.AffineTransform;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.margin.map.ProbabilityMap;
import org.spectralmargins.report.Figure;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Tissue;

/** A small picture of a scan with a first margin on it, to which fields are added one by one. */
final class Sketch {
  private static final int LONGEST_SIDE = 1024;
  private static final float NOT_YET_SCANNED = 128;

  private final Extent extent;
  private final int step;
  private final Canvas picture;
  private final Optional<Model> model;
  private final double threshold;
  private final int patchPx;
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
    Optional<FittedImage> fitted = model.map(m -> m.fit(like));
    this.patchPx = fitted.map(FittedImage::patchPx).orElse(1);
    Metadata map = like.metadata().derive(List.of(Channel.named("probability")));
    this.probability =
        Canvas.of(extent, fitted.map(FittedImage::cellPx).orElse((double) step), map, Float.NaN);
  }

  /** Draws a region anew. Patches that straddle its edge are redone when their other side comes. */
  void add(Cube mosaic, Region region, boolean classify) {
    Region drawn = aligned(region, step, mosaic);
    picture.paste(Colors.picture(Resize.of(mosaic.crop(drawn), step)), drawn);
    if (classify && model.isPresent()) {
      Region window = aligned(region, patchPx, mosaic);
      probability.paste(
          Mapper.plain(mosaic.crop(window), model.get(), Progress.NONE).probability(), window);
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
    return new Figure(
        small, colors, new Figure.Layer(map, probability.cellPx() / step), outlines(map));
  }

  private List<Outline> outlines(Cube map) {
    float[] values = probability.planes()[0];
    Mask classified =
        Mask.of(map.width(), map.height(), (x, y) -> !Float.isNaN(values[y * map.width() + x]));
    Tissue tissue = new Tissue(classified, classified.minus(classified));
    Margin margin =
        Margin.of(
            new ProbabilityMap(extent, patchPx, map, tissue, map, List.of(), false), threshold);
    AffineTransform shrink = AffineTransform.getScaleInstance(1.0 / step, 1.0 / step);
    return margin.outlines().stream()
        .filter(outline -> !outline.isLine())
        .map(outline -> outline.transformed(shrink))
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
