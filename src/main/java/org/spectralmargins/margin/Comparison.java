package org.spectralmargins.margin;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.LabelImage;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;

/**
 * A predicted margin against the true one, over the whole image, with unlabelled pixels as outside.
 *
 * @param cellPx 1, unless the image is so large that it is scored on a coarser grid
 */
public record Comparison(
    Extent extent,
    int cellPx,
    Mask predicted,
    Mask truth,
    Agreement agreement,
    List<String> notes) {
  private static final long MOST_CELLS = 1L << 26;

  /**
   * Compares one class of two sets of labels.
   *
   * @param positive may be null where neither side has more than one class
   * @param image the image's extent, for labels that do not state it
   */
  public static Comparison of(
      Labels first, Labels second, @Nullable String positive, Optional<Extent> image) {
    Optional<Extent> largest =
        Stream.of(image, first.extent(), second.extent())
            .flatMap(Optional::stream)
            .max(Comparator.comparingInt(Extent::width));
    Labels predicted =
        largest.map(size -> first.enlargedTo(size.width(), size.height())).orElse(first);
    Labels truth =
        largest.map(size -> second.enlargedTo(size.width(), size.height())).orElse(second);
    Extent extent = extent(predicted, truth, image);
    int cellPx = (int) Math.ceil(Math.sqrt((double) extent.width() * extent.height() / MOST_CELLS));
    boolean truthHasIt = positive == null || truth.has(positive);
    boolean predictedHasIt = positive != null && predicted.has(positive);
    Cube frame =
        Cube.constant(extent.width(), extent.height(), Metadata.of("the image", List.of()), 0);
    if (truth instanceof OutlineLabels) {
      truth.requireWithin(frame);
    }
    if (positive != null
        && !predictedHasIt
        && predicted instanceof OutlineLabels
        && predicted.classes().stream()
            .anyMatch(
                name ->
                    ClassNames.indexOf(truth.classes(), name) >= 0
                        && !ClassNames.isAutomatic(name)
                        && Margin.Kind.named(name).isEmpty())) {
      throw new BadInputException(
          "%s outlines %s, not \"%s\"."
              .formatted(predicted.source(), String.join(", ", predicted.classes()), positive));
    }
    IntPredicate trueLabels = chosen(truth, positive, truthHasIt || predictedHasIt, false);
    IntPredicate predictedLabels = chosen(predicted, positive, false, true);
    Mask predictedMask = mask(predicted, predictedLabels, extent, cellPx);
    Mask trueMask = mask(truth, trueLabels, extent, cellPx);

    List<String> notes = new ArrayList<>();
    for (Labels side : List.of(predicted, truth)) {
      if ((side.equals(predicted) ? predictedMask : trueMask).isEmpty()) {
        notes.add(
            side.source()
                + " outlines nothing positive, so the Hausdorff distances are undefined.");
      }
    }
    if (cellPx > 1) {
      notes.add("The image is large, so it is scored on cells of " + cellPx + " pixels.");
    }
    return new Comparison(
        extent, cellPx, predictedMask, trueMask, Agreement.of(predictedMask, trueMask), notes);
  }

  public Table table() {
    double length = cellPx * extent.pixelLength();
    return Table.row()
        .with("jaccard", agreement.jaccard())
        .with("hausdorff", agreement.hausdorff() * length)
        .with("hausdorff95", agreement.hausdorff95() * length)
        .with("hausdorff_region", agreement.hausdorffRegion() * length)
        .with("unit", extent.unit())
        .table();
  }

  /** Both sides, to be drawn. */
  public List<Outline> outlines() {
    return Stream.concat(
            outlines("truth", truth, Palette.BLUE),
            outlines("predicted", predicted, Palette.ORANGE))
        .toList();
  }

  private Stream<Outline> outlines(String name, Mask mask, Color color) {
    return new Tracer(extent, cellPx)
        .blocky(mask).stream().map(piece -> new Outline(name, Tracer.toShape(piece), color));
  }

  /**
   * The labels, counted from 1, that make up the positive region of one side.
   *
   * @param mayLack whether a side without the class is empty, rather than a sign of a misspelling
   * @param isPrediction a predicted mask may hold any one value
   */
  private static IntPredicate chosen(
      Labels labels, @Nullable String positive, boolean mayLack, boolean isPrediction) {
    List<String> classes = labels.classes();
    if (labels instanceof OutlineLabels drawn
        && (positive == null ? classes : List.of(positive))
            .stream().anyMatch(drawn::hasOnlyLines)) {
      throw new BadInputException(
          labels.source()
              + " marks a class with lines or points, but a margin is compared with areas.");
    }
    if (positive != null && labels.has(positive)) {
      return label -> label > 0 && labels.isA(label, positive);
    }
    if (labels instanceof OutlineLabels && labels.extent().isPresent()) {
      // One of our own results. Whatever is neither a focus nor unassessed is its margin.
      List<String> margins =
          classes.stream()
              .filter(
                  name -> Margin.Kind.named(name).orElse(Margin.Kind.MARGIN) == Margin.Kind.MARGIN)
              .toList();
      if (margins.size() <= 1
          && (isPrediction
              || positive == null
              || margins.equals(List.of(Margin.Kind.MARGIN.label())))) {
        return label -> label > 0 && margins.contains(classes.get(label - 1));
      }
    }
    boolean isMask =
        labels instanceof LabelImage
            && classes.size() == 1
            && (isPrediction
                || classes.get(0).equals("255")
                || positive == null
                || !positive.matches("\\d+"));
    if (isMask
        || classes.stream().allMatch(ClassNames::isAutomatic)
        || (positive == null && classes.size() == 1)) {
      return label -> label > 0;
    }
    if (positive != null && mayLack) {
      return label -> false;
    }
    throw new BadInputException(
        "Set \"positive\" to the class to compare: %s has %s%s."
            .formatted(
                labels.source(),
                String.join(", ", classes),
                positive == null ? "" : ", but no \"" + positive + "\""));
  }

  private static Extent extent(Labels predicted, Labels truth, Optional<Extent> image) {
    List<Extent> known =
        Stream.of(image, predicted.extent(), truth.extent()).flatMap(Optional::stream).toList();
    if (known.isEmpty()) {
      Rectangle2D both = predicted.bounds().createUnion(truth.bounds());
      return new Extent(
          (int) Math.max(1, Math.ceil(both.getMaxX())),
          (int) Math.max(1, Math.ceil(both.getMaxY())),
          Double.NaN);
    }
    Extent first = known.get(0);
    if (known.stream()
        .anyMatch(other -> other.width() != first.width() || other.height() != first.height())) {
      throw new BadInputException(
          "%s and %s do not belong to one image: the sizes are %s."
              .formatted(
                  predicted.source(),
                  truth.source(),
                  known.stream()
                      .map(e -> e.width() + " x " + e.height())
                      .distinct()
                      .collect(Collectors.joining(" and "))));
    }
    return known.stream()
        .filter(extent -> !Double.isNaN(extent.pixelSizeUm()))
        .findFirst()
        .orElse(first);
  }

  private static Mask mask(Labels labels, IntPredicate chosen, Extent extent, int cellPx) {
    return labels.where(chosen, Resize.grid(extent.width(), extent.height(), cellPx), cellPx);
  }
}
