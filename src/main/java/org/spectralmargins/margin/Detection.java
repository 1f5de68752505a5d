package org.spectralmargins.margin;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.margin.map.ClassMap;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.margin.map.TileJob;

/** One image's margin, with all that went into it. */
public record Detection(
    Cube image, String modelName, ModelCard card, double threshold, ClassMap map, Margin margin) {
  /**
   * Classifies an image and outlines what is positive.
   *
   * @param image transmittance, unless the model was trained on counts
   * @param refine false for the published plain grid
   */
  public static Detection of(
      Cube image, Model model, double threshold, boolean refine, Progress progress) {
    return of(image, model, threshold, refine, null, progress);
  }

  /** The same, with the tiles done by a runner; null for the threads of this machine. */
  public static Detection of(
      Cube image,
      Model model,
      double threshold,
      boolean refine,
      TileJob.@Nullable Runner runner,
      Progress progress) {
    int positive = model.card().positiveIndex();
    Optional<Predictor.Boundary> boundary =
        refine ? Optional.of(new Predictor.Boundary(positive, threshold)) : Optional.empty();
    ClassMap map = Mapper.map(image, model, boundary, runner, progress);
    Margin margin = Margin.of(map, positive, threshold);
    // Without a dark holder around it, a specimen may lie on a bright one that passes for tissue.
    if (model.card().isForMueller() && map.tissue().present().inverse().isEmpty()) {
      margin = margin.withUnseenEdge();
    }
    return new Detection(image, model.name(), model.card(), threshold, map, margin);
  }

  /** The same detection, on a copy of its image. */
  public Detection withImage(Cube copy) {
    return new Detection(copy, modelName, card, threshold, map, margin);
  }

  public Extent extent() {
    return map.extent();
  }

  /** The margin alone, as labels. */
  public Labels labels() {
    List<Outline> outlines =
        margin.areas(Margin.Kind.MARGIN).stream()
            .map(area -> area.outline(area.kind().label()))
            .toList();
    return new OutlineLabels("the margin of " + image.name(), outlines, Optional.of(extent()));
  }

  /** The probability of the positive class on the cells of the map. */
  public Cube probability() {
    return map.probability(card.positiveIndex());
  }

  /** The width of the smallest focus that the model can be expected to find; NaN if unknown. */
  public double smallestFocusPx() {
    return map.prediction().detail().smallestFocusPx()[card.positiveIndex()];
  }

  /**
   * 255 inside the margin and 0 elsewhere, lazily: at the image's own size, or else on the cells.
   */
  public Cube mask(boolean fullSize) {
    Mask cells = margin.cells();
    Labels outlines = fullSize ? labels() : null;
    BlockReader reader =
        (region, first, planes) -> {
          Arrays.fill(planes[0], 0, region.area(), 0);
          if (outlines == null) {
            cells.forEachRun(
                region,
                (y, from, to) ->
                    Arrays.fill(planes[0], region.index(from, y), region.index(to, y), 255));
          } else {
            int[] inside = outlines.rasterize(region, 1);
            for (int i = 0; i < inside.length; i++) {
              planes[0][i] = inside[i] * 255;
            }
          }
        };
    Cube like = fullSize ? image : probability();
    Metadata metadata = like.metadata().derive(List.of(Channel.named("margin")));
    return new Cube(
        like.width(),
        like.height(),
        metadata.withEncoding(Encoding.of(SampleType.UINT8)),
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }
}
