package org.spectralmargins.evaluation;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictions;
import org.spectralmargins.margin.Comparison;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.map.ProbabilityMap;
import org.spectralmargins.spectral.Tissue;

/**
 * How a classifier did on one slide.
 *
 * @param unclassified the labelled samples that got no probability, and so no score
 * @param margin how its margin agrees with the labels, where that was measured
 */
public record SlideResult(
    Slide slide, Predictions predictions, int unclassified, Optional<Table> margin) {

  /** Scores the patches of the plain grid, each by the class at its centre, and the margin. */
  static SlideResult ofPatches(Slide slide, Detection detection, List<String> classes) {
    ProbabilityMap map = detection.map();
    int side = map.patchPx();
    Region grid = Resize.grid(map.extent().width(), map.extent().height(), side);
    int[] truth = truthAtCentres(slide, map, grid, classes);
    ToIntFunction<ProbabilityMap.Patch> truthOf =
        patch -> truth[grid.index(patch.x() / side, patch.y() / side)];
    List<ProbabilityMap.Patch> scored =
        map.patches().stream()
            .filter(p -> p.x() % side == 0 && p.y() % side == 0)
            .filter(p -> p.x() >= 0 && p.x() < grid.width() * side)
            .filter(p -> p.y() >= 0 && p.y() < grid.height() * side)
            .filter(p -> truthOf.applyAsInt(p) >= 0)
            .toList();
    ModelCard card = detection.card();
    FloatBuffer scores = FloatBuffer.allocate(scored.size());
    scored.forEach(patch -> scores.put(patch.probability()));
    Predictions predictions =
        new Predictions(
            scored.stream().mapToInt(truthOf).toArray(),
            scored.stream()
                .mapToInt(p -> ClassNames.indexOf(classes, card.classes().get(p.predicted())))
                .toArray(),
            scores.array(),
            ClassNames.indexOf(classes, card.positive()));
    int labelled = (int) Arrays.stream(truth).filter(label -> label >= 0).count();
    return new SlideResult(slide, predictions, labelled - scored.size(), margin(slide, detection));
  }

  /** As Compare Margins scores it. A slide that is positive throughout has no outline to meet. */
  static Optional<Table> margin(Slide slide, Detection detection) {
    String positive = detection.card().positive();
    if (ClassNames.indexOf(List.of(slide.otherTissue()), positive) >= 0) {
      return Optional.empty();
    }
    Labels truth =
        ClassNames.indexOf(slide.labels().classes(), positive) >= 0
            ? slide.labels()
            : new OutlineLabels(slide.labels().source(), List.of(), Optional.empty());
    return Optional.of(
        Comparison.of(detection.labels(), truth, positive, Optional.of(detection.extent()))
            .table());
  }

  /** -1 where a patch has no class. */
  private static int[] truthAtCentres(
      Slide slide, ProbabilityMap map, Region grid, List<String> classes) {
    int[] labelOf = slide.placesAmong(classes);
    int other = slide.otherTissue().isEmpty() ? -1 : labelOf[labelOf.length - 1];
    int[] labels = slide.labels().rasterize(grid, map.patchPx());
    int cells = Tissue.CELLS_PER_PATCH;
    return IntStream.range(0, labels.length)
        .map(
            i -> {
              int x = i % grid.width() * cells + cells / 2;
              int y = i / grid.width() * cells + cells / 2;
              int unlabelled = map.tissue().present().has(x, y) ? other : -1;
              return labels[i] > 0 ? labelOf[labels[i] - 1] : unlabelled;
            })
        .toArray();
  }
}
