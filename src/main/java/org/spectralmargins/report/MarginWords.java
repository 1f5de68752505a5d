package org.spectralmargins.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.margin.Assessment;
import org.spectralmargins.margin.Clearance;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.spectral.ground.Tissue;

/** A margin in sentences. */
record MarginWords(Assessment subject) {
  /** The result, what qualifies it, and some remarks. */
  List<String> notes(List<String> remarks) {
    return Stream.of(List.of(result()), caveats(), remarks).flatMap(List::stream).toList();
  }

  /** The result, as the first lines of a report give it. */
  private String result() {
    Margin margin = subject.margin();
    Clearance overall = margin.clearance();
    if (overall.status() == Clearance.Status.MODEL_DOES_NOT_FIT) {
      return "The model does not fit this slide: most of the tissue is unlike what it was trained"
          + " on, so the margin is unknown.";
    }
    String verdict = "The margin is " + margin.verdict().text() + ".";
    if (overall.line() == null
        && margin.edges().stream().allMatch(edge -> edge.status() == overall.status())) {
      return verdict + " " + capitalised(cause(overall)) + ".";
    }
    return margin.edges().stream()
        .sorted(Comparator.comparing(edge -> edge.verdict(margin.closePx())))
        .map(this::sentence)
        .collect(Collectors.joining(" ", verdict + " ", ""));
  }

  /** What was found of one edge. */
  String sentence(Clearance edge) {
    String lead =
        "%s: %s"
            .formatted(capitalised(edge.edge()), edge.verdict(subject.margin().closePx()).text());
    if (edge.visiblePx() == 0) {
      return "%s over %s.".formatted(lead, length(edge.involvedPx()));
    }
    if (edge.isDoubted()) {
      return "%s. The %s that was found is at least %s away, but tissue close to the edge was not assessed."
          .formatted(lead, subject.positive(), length(edge.lengthPx()));
    }
    if (edge.status() == Clearance.Status.MEASURED) {
      return "%s, %s from %s.".formatted(lead, length(edge.lengthPx()), subject.positive());
    }
    String least = edge.line() == null ? "" : ", at least " + length(edge.lengthPx());
    String most = edge.visible() == null ? "" : " and at most " + length(edge.visiblePx());
    return "%s%s%s, since %s.".formatted(lead, least, most, cause(edge));
  }

  /** What the reader must know beside the result. */
  private List<String> caveats() {
    List<String> notes = new ArrayList<>();
    if (subject.image().metadata().isSimulated()) {
      notes.add("The image is simulated.");
    }
    if (subject instanceof Detection detection) {
      notes.addAll(ofModel(detection));
    } else {
      notes.add("The outline was drawn or edited by a person.");
    }
    Map<Tissue.Reason, Double> areasPx = new TreeMap<>();
    for (Margin.Area area : subject.margin().areas(Margin.Kind.NOT_ASSESSED)) {
      areasPx.merge(requireNonNull(area.reason()), area.polygon().getArea(), Double::sum);
    }
    if (!areasPx.isEmpty()) {
      notes.add(
          areasPx.entrySet().stream()
              .map(each -> "%s (%s)".formatted(area(each.getValue()), each.getKey().text()))
              .collect(
                  Collectors.joining(
                      ", ", "Outlined as not assessed, and perhaps positive: ", ".")));
    }
    if (subject.isMueller()) {
      notes.add(
          "A Mueller image shows only the surface, so the clearance says nothing of the depth. What"
              + " is very dark and reaches the border is taken for the holder; check the picture.");
    }
    return notes;
  }

  String length(double px) {
    return Numbers.format(px * subject.extent().pixelLength(), 3) + " " + subject.extent().unit();
  }

  private List<String> ofModel(Detection detection) {
    List<String> notes = new ArrayList<>();
    if (detection.card().simulated()) {
      notes.add("The model was trained on simulated slides, and says nothing about real tissue.");
    }
    if (detection.card().familiarity() == null) {
      notes.add(
          "The model file does not say what its training data looked like, so it cannot tell"
              + " whether it fits this slide. A model that is trained here and now can.");
    }
    if (!detection.margin().areas(Margin.Kind.FOCUS).isEmpty()) {
      Prediction.Detail detail = detection.map().prediction().detail();
      notes.add(
          (detail.isPlain()
                  ? "What the opening removed is"
                  : "Specks of positive tissue under %s are"
                      .formatted(area(detail.speckCells() * Math.pow(detection.cellPx(), 2))))
              + " outlined as isolated foci, which count for the clearance.");
      Clearance without = detection.clearanceWithoutFoci();
      if (without.lengthPx() > detection.margin().clearance().lengthPx()) {
        notes.add(
            "The clearance is that of such a focus, which may be a single cell, so look at it."
                + " Without the foci it would be at least %s."
                    .formatted(length(without.lengthPx())));
      }
    }
    notes.add(
        Double.isNaN(detection.smallestFocusPx())
            ? "In its trials the model missed foci of every size that was tried, so it may miss"
                + " small ones."
            : "The model can be expected to find foci from %s across; smaller ones may be missed."
                .formatted(length(detection.smallestFocusPx())));
    notes.addAll(detection.card().input().notes(detection.image()));
    return notes;
  }

  private String area(double px) {
    return length(px * subject.extent().pixelLength()) + "\u00b2";
  }

  private static String cause(Clearance edge) {
    return edge.status().text().replaceFirst("^unknown: ", "");
  }

  private static String capitalised(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
