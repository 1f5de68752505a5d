package org.spectralmargins.margin;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.margin.map.Crew;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.margin.map.PixelMapper;
import org.spectralmargins.margin.map.ProbabilityMap;

/** One image's margin, with all that went into it. */
public record Detection(
    Cube image,
    String modelName,
    ModelCard card,
    double threshold,
    ProbabilityMap map,
    Margin margin) {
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

  /** The same, with the patches classified by a crew; null for the threads of this machine. */
  public static Detection of(
      Cube image,
      Model model,
      double threshold,
      boolean refine,
      @Nullable Crew crew,
      Progress progress) {
    OptionalDouble boundary = refine ? OptionalDouble.of(threshold) : OptionalDouble.empty();
    ProbabilityMap map =
        model.card().pixels() == null
            ? Mapper.map(image, model, boundary, crew, progress)
            : PixelMapper.map(image, model, refine, progress);
    Margin margin = Margin.of(map, threshold);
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

  /** The probability at the image's own size, lazily. */
  public Cube probability() {
    Cube full = Resize.nearest(map.probability(), map.cellPx(), image.width(), image.height());
    return full.withMetadata(image.metadata().derive(full.metadata().channels()));
  }

  /**
   * 255 inside the margin and 0 elsewhere, lazily, in pixels that are {@code step} of the image's.
   */
  public Cube mask(double step) {
    Labels labels = labels();
    BlockReader reader =
        (region, first, planes) -> {
          int[] inside = labels.rasterize(region, step);
          for (int i = 0; i < inside.length; i++) {
            planes[0][i] = inside[i] * 255;
          }
        };
    Metadata metadata =
        image
            .metadata()
            .derive(List.of(Channel.named("margin")))
            .withEncoding(Encoding.of(SampleType.UINT8));
    return new Cube(
        Resize.length(image.width(), step),
        Resize.length(image.height(), step),
        metadata.withPixelSizeUm(metadata.pixelSizeUm() * step),
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }
}
