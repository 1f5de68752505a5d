package org.spectralmargins.margin;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.pixels.MuellerGround;
import org.spectralmargins.learn.pixels.PixelInput;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.spectral.ground.Tissue;

/** The margin that a person has drawn or corrected, measured as a detected one is. */
public record Measurement(
    Cube image, String positive, Margin margin, Cube overview, double cellPx, boolean isMueller)
    implements Assessment {

  /**
   * Measures one class of some labels. Our own foci and unassessed areas among them keep their
   * meaning.
   *
   * @param positive may be null where just one class can be meant
   */
  public static Measurement of(
      Cube image, Labels given, @Nullable String positive, EdgeRules rules, Progress progress) {
    Labels drawn =
        positive != null && given instanceof OutlineLabels outlines
            ? outlines.mergedInto(positive).on(image)
            : given.on(image);
    String name = positiveAmong(drawn, positive);
    ModelImage seen = PixelInput.groundOf(image);
    Cube appearance = Mapper.appearance(seen, progress);
    Tracer tracer = new Tracer(Extent.of(image), seen.cellPx());
    Predicate<String> isMargin =
        each ->
            each.equalsIgnoreCase(name)
                || Margin.Kind.named(each).equals(Optional.of(Margin.Kind.MARGIN));
    List<Polygon> margins = Areas.of(drawn, isMargin, tracer);
    List<Polygon> foci = Areas.of(drawn, isOfKind(Margin.Kind.FOCUS), tracer);
    Mask cells = tracer.cellsOf(Stream.concat(margins.stream(), foci.stream()).toList());
    Mask unassessed = tracer.cellsOf(Areas.of(drawn, isOfKind(Margin.Kind.NOT_ASSESSED), tracer));
    Tissue tissue =
        seen.ground()
            .tissue(appearance)
            .vouchedFor(cells)
            .doubting(Tissue.Reason.DRAWN, unassessed.minus(cells));
    boolean isMueller = seen.ground() instanceof MuellerGround;
    Margin margin =
        Margin.of(
            margins,
            foci,
            cells,
            tissue,
            new Gauge(tissue, tracer, rules, !(seen.ground() instanceof Ground.Stained)));
    return new Measurement(
        image, name, margin, seen.ground().picture(appearance), seen.cellPx(), isMueller);
  }

  private static Predicate<String> isOfKind(Margin.Kind kind) {
    return name -> Margin.Kind.named(name).equals(Optional.of(kind));
  }

  /** Outlines that nobody has named are added to the margin, as when it is corrected in Fiji. */
  private static String positiveAmong(Labels drawn, @Nullable String positive) {
    List<String> own =
        drawn.classes().stream()
            .filter(name -> Margin.Kind.named(name).isEmpty() && !ClassNames.isAutomatic(name))
            .toList();
    int found = positive == null ? -1 : ClassNames.indexOf(own, positive);
    if (found < 0 && own.size() > (positive == null ? 1 : 0)) {
      throw new BadInputException(
          "Set \"positive\" to the class to measure: %s has %s%s."
              .formatted(
                  drawn.source(),
                  String.join(", ", own),
                  positive == null ? "" : ", but no \"" + positive + "\""));
    }
    String name =
        own.isEmpty()
            ? Objects.requireNonNullElse(positive, Margin.Kind.MARGIN.label())
            : own.get(Math.max(0, found));
    if (drawn instanceof OutlineLabels outlines && outlines.hasOnlyLines(name)) {
      throw new BadInputException(
          drawn.source() + " marks " + name + " with lines or points, but a margin is an area.");
    }
    return name;
  }
}
