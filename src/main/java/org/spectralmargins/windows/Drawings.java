package org.spectralmargins.windows;

import static java.util.Objects.requireNonNull;

import ij.ImagePlus;
import ij.gui.ImageRoi;
import ij.gui.Roi;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.margin.Margin;

/**
 * What a user has drawn for one image, in the pixels of the cube that it stands for.
 *
 * @param window null if there is none
 * @param collected the ROI Manager's, of whatever image
 */
public record Drawings(@Nullable ImagePlus window, List<Roi> collected) {
  private static final String MANAGER = "the ROI Manager";

  /** The labels of one slide. */
  public record Labelled(ImagePlus window, Labels labels) {}

  /**
   * Looks in the ROI Manager, then in the overlay, which headless macros use, then at the
   * selection. As in ImageJ, another image's ROIs may be measured on one that has none.
   */
  public Optional<Labels> regions() {
    return labels(MANAGER, own())
        .or(() -> labels("the overlay", inOverlay()))
        .or(() -> labels(MANAGER, collected))
        .or(this::selected);
  }

  /** The labels to learn from, each on the image that it was drawn on. */
  public List<Labelled> forTraining() {
    Map<ImagePlus, List<Roi>> byWindow = new LinkedHashMap<>();
    for (Roi roi : collected.stream().filter(Drawings::isLabel).toList()) {
      ImagePlus drawnOn = windowFor(roi);
      ImagePlus first =
          byWindow.keySet().stream()
              .filter(other -> Source.slideOf(other).equals(Source.slideOf(drawnOn)))
              .findFirst()
              .orElse(drawnOn);
      byWindow.computeIfAbsent(first, absent -> new ArrayList<>()).add(roi);
    }
    if (byWindow.isEmpty()) {
      return regions().stream()
          .map(labels -> new Labelled(requireNonNull(window), labels))
          .toList();
    }
    return byWindow.entrySet().stream()
        .map(
            slide ->
                new Labelled(
                    slide.getKey(),
                    Viewport.of(slide.getKey()).toSlide(Rois.toLabels(MANAGER, slide.getValue()))))
        .toList();
  }

  /**
   * The outline of a margin as it now stands. Beside our own outlines, named ROIs are labels for
   * training, and unnamed ones are additions.
   */
  public Optional<Labels> margin() {
    List<Roi> own = own();
    List<String> runs = own.stream().filter(Rois::isResult).map(Rois::runOf).toList();
    boolean isPicture = inOverlay().stream().anyMatch(Rois::isResult);
    if (runs.isEmpty() && !isPicture) {
      return labels(MANAGER, own).or(() -> labels("the overlay", inOverlay())).or(this::selected);
    }
    String run = isPicture ? requireNonNull(window).getTitle() : runs.get(runs.size() - 1);
    Stream<Roi> drawn =
        Stream.concat(
            own.stream().filter(roi -> !Rois.isResult(roi) || Rois.runOf(roi).equals(run)),
            inOverlay().stream().filter(roi -> !Rois.isResult(roi) || !runs.contains(run)));
    List<Roi> margin = drawn.filter(Drawings::isPartOfMargin).toList();
    List<String> ours = margin.stream().filter(Rois::isResult).map(Roi::getName).toList();
    if (Set.copyOf(ours).size() < ours.size()) {
      throw new BadInputException(
          "The ROI Manager holds the outlines of several runs; delete those that do not count.");
    }
    return Optional.of(viewport().toSlide(Rois.toLabels("the outlines in Fiji", margin)));
  }

  /** The selection, be it a line or points. */
  public Optional<Labels> selected() {
    return selection().map(roi -> viewport().toSlide(Rois.toLabels("the selection", List.of(roi))));
  }

  /** A selected area, unless it is one of our results. */
  public Optional<Labels> selectedArea() {
    return selection().filter(roi -> roi.isArea() && isLabel(roi)).flatMap(roi -> selected());
  }

  /** The bounds of any selected area. */
  public Optional<Region> selectedBounds() {
    return selection().filter(Roi::isArea).map(roi -> viewport().toSlide(roi.getBounds()));
  }

  public List<Outline> overlay() {
    return inOverlay().stream()
        .flatMap(roi -> Rois.toOutline(roi).stream())
        .map(viewport()::toSlide)
        .toList();
  }

  /** Every ROI that the user has collected for this image, lines too, as they are. */
  public List<Roi> rois() {
    return own().isEmpty() ? inOverlay() : own();
  }

  /** Those that belong to this slide, or to none. */
  private List<Roi> own() {
    return collected.stream()
        .filter(roi -> RoiOwners.of(roi).map(this::isThis).orElse(true))
        .toList();
  }

  private boolean isThis(RoiOwners.Owner owner) {
    return window == null || owner.slide().equals(Source.slideOf(window));
  }

  private ImagePlus windowFor(Roi roi) {
    Optional<RoiOwners.Owner> owner = RoiOwners.of(roi);
    if (window == null) {
      throw new BadInputException("The ROI Manager's labels need their image; open it.");
    }
    if (owner.isPresent()) {
      return isThis(owner.get())
          ? window
          : RoiOwners.windowOf(roi)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "The ROI \"%s\" was drawn on %s that is now closed; open that again, or delete the ROI."
                              .formatted(roi.getName(), owner.get().title())));
    }
    Optional<RoiOwners.Owner> other = RoiOwners.presumed(roi).filter(front -> !isThis(front));
    if (other.isPresent() && OpenImages.ofSlide(other.get().slide()).isPresent()) {
      throw new BadInputException(
          "The ROIs were opened with %s in front, and now %s is; bring their image to the front, and close the other."
              .formatted(other.get().title(), window.getTitle()));
    }
    return window;
  }

  private List<Roi> inOverlay() {
    return window == null || window.getOverlay() == null
        ? List.of()
        : List.of(window.getOverlay().toArray());
  }

  private Optional<Roi> selection() {
    return Optional.ofNullable(window).map(ImagePlus::getRoi);
  }

  private Viewport viewport() {
    return window == null ? new Viewport(null, 1, false) : Viewport.of(window);
  }

  private Optional<Labels> labels(String source, List<Roi> rois) {
    List<Roi> drawn = rois.stream().filter(Drawings::isLabel).toList();
    return drawn.isEmpty()
        ? Optional.empty()
        : Optional.of(viewport().toSlide(Rois.toLabels(source, drawn)));
  }

  /** The margins that we drew are no labels. */
  public static boolean isLabel(Roi roi) {
    return !Rois.isResult(roi) && !(roi instanceof ImageRoi);
  }

  private static boolean isPartOfMargin(Roi roi) {
    String name = ClassNames.of(Rois.name(roi));
    return roi.isArea()
        && !(roi instanceof ImageRoi)
        && (ClassNames.isAutomatic(name) || Margin.Kind.named(name).isPresent());
  }
}
