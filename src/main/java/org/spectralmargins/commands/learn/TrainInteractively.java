package org.spectralmargins.commands.learn;

import static java.util.Objects.requireNonNull;

import ij.ImagePlus;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.live.LiveTraining;
import org.spectralmargins.live.NewSlide;
import org.spectralmargins.live.PaintedDataset;
import org.spectralmargins.network.dense.Backbone;
import org.spectralmargins.network.dense.LiveNetwork;
import org.spectralmargins.network.huggingface.Hub;
import org.spectralmargins.windows.Source;

@Plugin(
    type = Command.class,
    visible = false,
    name = "paint",
    label = "Train Interactively...",
    description =
        "Trains the compact network while you paint on a slide, and shows what it predicts. Every"
            + " stroke is saved in a dataset. It needs Fiji's desktop.")
public final class TrainInteractively extends ReadingCommand {
  private static final List<String> USUAL_CLASSES = List.of("Tumour", "Normal");

  @Parameter(label = "Slide", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Classes",
      description =
          "Their names, separated by commas. By default the dataset's, or else Tumour and Normal.",
      required = false)
  private @Nullable String classes;

  @Parameter(
      label = "Positive class",
      description = "The class whose margin is drawn. By default the first.",
      required = false,
      persist = false)
  private @Nullable String positive;

  @Parameter(
      label = "Dataset",
      description =
          "The .csv that lists the slides and their labels: a new one, or one to go on with. By"
              + " default painted/dataset.csv beside the slide.",
      required = false,
      persist = false)
  private @Nullable File dataset;

  @Parameter(
      label = "White reference",
      description = "For the slides that are added. Empty if they are calibrated.",
      required = false,
      persist = false)
  private @Nullable File white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false, persist = false)
  private @Nullable File dark;

  @Parameter(
      label = "Pretrained weights",
      description = Help.WEIGHTS,
      style = FileWidget.DIRECTORY_STYLE,
      required = false)
  private @Nullable File weights;

  @Parameter(
      label = "Freeze the weights",
      description = Help.FROZEN + " Otherwise strokes take some seconds to show.",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private boolean frozen = true;

  @Parameter(
      label = "Patch (pixels)",
      description = "As in Train Classifier.",
      required = false,
      min = "4",
      max = "2048",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer patch;

  @Parameter(
      label = "Seed",
      description = "Picks the network's first weights.",
      attrs = @Attr(name = Option.RARE))
  private int seed = 1;

  @Override
  public Results execute(Session session) {
    if (!session.frontend().opensWindows()) {
      throw new BadInputException(
          "Train Interactively needs Fiji's desktop; train repeats its work from the dataset that"
              + " it saves.");
    }
    Hub.Found found = TrainingCommand.weights(weights, session);
    Backbone backbone = found == null ? null : Backbone.of(found, frozen);
    boolean resumes = dataset != null && dataset.exists();
    Source first = resumes && input == null ? null : session.input(input);
    PaintedDataset painted =
        new PaintedDataset(dataset != null ? dataset.toPath() : beside(requireNonNull(first)));
    boolean isHandedOver = false;
    try {
      Optional<ImagePlus> window = session.window();
      Source shown = first != null ? first : Source.of(painted.dataset().slides().get(0).image());
      NewSlide slide =
          new NewSlide(
              shown,
              window.filter(image -> image.changes).isPresent(),
              session.reading(),
              white,
              dark);
      int place = first == null ? 0 : slide.placeIn(painted);
      if (painted.dataset().slides().isEmpty()) {
        Cube calibrated = slide.image();
        place = painted.add(slide.files(painted, session.progress()), calibrated);
      }
      LiveTraining training = start(painted, backbone);
      isHandedOver = true;
      View.Painting view = new View.Painting(training, place, slide, window.orElse(null));
      return Results.of(
          Table.of(Stream.empty()), List.of("The labels are saved in " + painted.file()), view);
    } finally {
      if (!isHandedOver) {
        painted.close();
      }
    }
  }

  private LiveTraining start(PaintedDataset painted, @Nullable Backbone backbone) {
    List<String> known = painted.dataset().classes();
    Stream<String> named =
        classes == null
            ? Stream.empty()
            : Stream.of(classes.split("[,;]")).filter(name -> !name.isBlank());
    List<String> given = ClassNames.distinct(Stream.concat(named, known.stream()));
    List<String> all =
        given.size() >= 2
            ? given
            : ClassNames.distinct(
                Stream.concat(
                    given.stream(),
                    USUAL_CLASSES.stream().skip(given.contains("Normal") ? 0 : given.size())));
    int label = positive == null ? 0 : ClassNames.indexOf(all, positive);
    if (label < 0) {
      throw new BadInputException(
          "\"positive\" must be one of the classes: " + String.join(", ", all) + ".");
    }
    return new LiveTraining(
        painted,
        all,
        label,
        new LiveNetwork.Settings(FeatureCommand.optional(patch), backbone, seed));
  }

  private static Path beside(Source slide) {
    return slide
        .file()
        .map(file -> file.resolveSibling("painted").resolve("dataset.csv"))
        .orElseThrow(
            () ->
                new BadInputException(
                    slide.cube().name()
                        + " has no file to save the labels beside; give \"dataset\"."));
  }
}
