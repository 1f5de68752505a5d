package org.spectralmargins.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.sample.PixelDraw;
import org.spectralmargins.learn.sample.Sampler;
import org.spectralmargins.learn.sample.SlidePixels;
import org.spectralmargins.margin.Detection;

/**
 * Tests finished models on labelled slides.
 *
 * @param refine as in Detect Margins; it changes the margins, and not the samples' scores
 * @param mostPixels beyond so many, a model is tested on a sample of its labelled pixels, cells or
 *     patches
 */
public record ModelTester(boolean refine, int mostPixels, Progress progress) {
  private static final double THRESHOLD = 0.5;

  /**
   * Tests a model on the slides that a dataset reserves for testing, or else on all of them.
   *
   * @param allowSeen whether patients that the model was trained on may be among them
   */
  public Evaluation evaluate(Model model, Dataset all, boolean allowSeen) {
    Dataset dataset = all.reserved().slides().isEmpty() ? all : all.reserved();
    ModelCard card = model.card();
    requireKnownClasses(model, dataset);
    List<String> notes = new ArrayList<>();
    String seen = among(dataset, card.patients());
    if (!seen.isEmpty()) {
      String fact = "%s was trained on %s".formatted(model.name(), seen);
      if (!allowSeen) {
        throw new BadInputException(
            ("%s, so testing it on %s would flatter it; mark other patients as \"test\" in the"
                    + " split column, or set \"allow_seen\" to true.")
                .formatted(fact, dataset.source()));
      }
      notes.add(fact + ", so these scores flatter it.");
    }
    String validated = among(dataset, card.validation().patients());
    if (seen.isEmpty() && !validated.isEmpty()) {
      notes.add(
          "%s was validated on %s; if that guided its training, these scores flatter it."
              .formatted(model.name(), validated));
    }
    Fold fold = new Fold("test", test(model, dataset, card.classes(), notes::add), Double.NaN);
    if (fold.metrics().samples() == 0) {
      throw new BadInputException(
          "No label in %s covers a pixel, or the centre of a patch, that %s can classify; draw them larger."
              .formatted(dataset.source(), model.name()));
    }
    return new Evaluation(
        model.name(),
        Split.DATASET,
        card.classes(),
        List.of(fold),
        card.simulated() || dataset.isSimulated(),
        notes);
  }

  /**
   * Scores the model's own unsmoothed answers, and each slide's margin.
   *
   * @param classes those by whose places the results count
   */
  List<SlideResult> test(
      Model model, Dataset dataset, List<String> classes, Consumer<String> notes) {
    Predictor predictor = model.predictor();
    Sampler sampler =
        Sampler.of(
            dataset,
            classes,
            predictor::see,
            image -> Sampler.Grid.across(image, predictor.samplePx(image)),
            progress);
    List<SlidePixels> drawn = new ArrayList<>();
    List<SlideResult> results = new ArrayList<>();
    for (PixelDraw draw : sampler.draws(mostPixels, model.card().seed())) {
      Detection detection = detect(draw.slide().slide(), model);
      SlidePixels answers = draw.from(detection.map().prediction().samples());
      drawn.add(answers);
      results.add(SlideResult.of(answers, detection, classes));
    }
    String unit = model.card().input().patchPx() == 1 ? "pixels" : "samples";
    SlidePixels.notes(drawn, classes, unit).forEach(notes);
    return results;
  }

  private Detection detect(Slide slide, Model model) {
    Progress named = (task, done) -> progress.update("Testing on " + slide.image().name(), done);
    return Detection.of(slide.image(), model, THRESHOLD, refine, named);
  }

  private static String among(Dataset dataset, List<String> patients) {
    return dataset.patients().stream()
        .filter(patient -> patients.stream().anyMatch(patient::equalsIgnoreCase))
        .collect(Collectors.joining(", "));
  }

  /** A class that is merely spelled otherwise would count as negative. */
  private static void requireKnownClasses(Model model, Dataset dataset) {
    List<String> known = model.card().classes();
    for (String name : dataset.classes()) {
      if (ClassNames.indexOf(known, name) < 0) {
        throw new BadInputException(
            "%s has the class \"%s\", but %s knows only %s."
                .formatted(dataset.source(), name, model.name(), String.join(", ", known)));
      }
    }
  }
}
