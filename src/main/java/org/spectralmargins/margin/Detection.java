package org.spectralmargins.margin;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.margin.map.ClassMap;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.margin.map.TileJob;

/** The margin that a model finds in one image, with all that went into it. */
public record Detection(
    Cube image, String modelName, ModelCard card, Choices choices, ClassMap map, Margin margin)
    implements Assessment {

  /**
   * What the user chooses of a detection.
   *
   * @param refine false for the published plain grid
   * @param selection the areas to assess; null for all of the image
   */
  public record Choices(
      double threshold, boolean refine, EdgeRules edges, @Nullable Labels selection) {}

  /**
   * Classifies an image and outlines what is positive.
   *
   * @param image transmittance, unless the model was trained on counts
   * @param refine false for the published plain grid
   */
  public static Detection of(
      Cube image, Model model, double threshold, boolean refine, Progress progress) {
    return of(
        image, model, new Choices(threshold, refine, EdgeRules.DEFAULT, null), null, progress);
  }

  /** The same, with the tiles done by a runner; null for the threads of this machine. */
  public static Detection of(
      Cube image,
      Model model,
      Choices choices,
      TileJob.@Nullable Runner runner,
      Progress progress) {
    ModelCard card = model.card();
    int label = card.positiveIndex();
    Optional<Predictor.Boundary> boundary =
        Optional.of(new Predictor.Boundary(label, choices.threshold)).filter(b -> choices.refine);
    ClassMap map = Mapper.map(image, model, boundary, choices.selection, runner, progress);
    Tracer tracer = new Tracer(map.extent(), map.cellPx());
    Tracer.Field excess = Tracer.Field.above(map.probability(label), choices.threshold);
    Function<Mask, List<Polygon>> trace =
        map.prediction().detail().isPlain() ? tracer::blocky : mask -> tracer.smooth(mask, excess);
    Mask positive = map.where(label, choices.threshold);
    Mask margins = marginsOf(positive, map.prediction().detail());
    Margin margin =
        Margin.of(
            trace.apply(margins),
            trace.apply(positive.minus(margins)),
            map.suspected(label, choices.threshold),
            map.tissue(),
            gauge(map, card, choices));
    return new Detection(image, model.name(), card, choices, map, margin);
  }

  /** The same detection, on a copy of its image. */
  public Detection withImage(Cube copy) {
    return new Detection(copy, modelName, card, choices, map, margin);
  }

  @Override
  public String positive() {
    return card.positive();
  }

  @Override
  public Cube overview() {
    return map.overview();
  }

  @Override
  public double cellPx() {
    return map.cellPx();
  }

  @Override
  public boolean isMueller() {
    return card.isForMueller();
  }

  /** The probability of the positive class on the cells of the map. */
  public Cube probability() {
    return map.probability(card.positiveIndex());
  }

  /** The width of the smallest focus that the model can be expected to find; NaN if unknown. */
  public double smallestFocusPx() {
    return map.prediction().detail().smallestFocusPx()[card.positiveIndex()];
  }

  /** What the slide's clearance would be if its isolated foci were no positive tissue. */
  public Clearance clearanceWithoutFoci() {
    Mask positive = map.suspected(card.positiveIndex(), choices.threshold);
    return gauge(map, card, choices).measureOverall(marginsOf(positive, map.prediction().detail()));
  }

  /** What the slide's clearance would be at other thresholds. */
  public List<Clearance> clearancesAt(double[] thresholds) {
    Gauge gauge = gauge(map, card, choices);
    return Arrays.stream(thresholds)
        .mapToObj(at -> gauge.measureOverall(map.suspected(card.positiveIndex(), at)))
        .toList();
  }

  /**
   * 255 inside the margin and 0 elsewhere, lazily: at the image's own size, or else on the cells.
   */
  public Cube mask(boolean fullSize) {
    Cube like = fullSize ? image : probability();
    BlockReader reader;
    if (fullSize) {
      Labels outlines = labels();
      reader =
          (region, first, planes) -> {
            int[] inside = outlines.rasterize(region, 1);
            for (int i = 0; i < inside.length; i++) {
              planes[0][i] = inside[i] * 255;
            }
          };
    } else {
      Mask cells =
          marginsOf(map.where(card.positiveIndex(), choices.threshold), map.prediction().detail());
      reader =
          (region, first, planes) -> {
            Arrays.fill(planes[0], 0, region.area(), 0);
            cells.forEachRun(
                region,
                (y, from, to) ->
                    Arrays.fill(planes[0], region.index(from, y), region.index(to, y), 255));
          };
    }
    Metadata metadata = like.metadata().derive(List.of(Channel.named("margin")));
    return new Cube(
        like.width(),
        like.height(),
        metadata.withEncoding(Encoding.of(SampleType.UINT8)),
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }

  private static Gauge gauge(ClassMap map, ModelCard card, Choices choices) {
    return new Gauge(
        map.tissue(),
        new Tracer(map.extent(), map.cellPx()),
        choices.edges,
        card.isForMueller() || card.input().quantity() != null);
  }

  /** All but the specks or, by the published method, what outlasts an opening of 3 x 3 patches. */
  private static Mask marginsOf(Mask positive, Prediction.Detail detail) {
    if (!detail.isPlain()) {
      return positive.piecesOfAtLeast(detail.speckCells());
    }
    int side = detail.grainCells();
    Region cells = positive.bounds();
    Mask patches =
        Mask.of(
            Resize.length(cells.width(), side),
            Resize.length(cells.height(), side),
            (column, row) -> {
              Region patch = new Region(column * side, row * side, side, side).intersect(cells);
              return 2 * positive.crop(patch).count() >= patch.area();
            });
    Mask opened = patches.eroded().dilated();
    return positive.and(
        Mask.of(cells.width(), cells.height(), (x, y) -> opened.has(x / side, y / side)));
  }
}
