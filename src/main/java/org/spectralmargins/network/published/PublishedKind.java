package org.spectralmargins.network.published;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.PatchSize;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.patches.PatchPredictor;
import org.spectralmargins.learn.patches.PatchSites;
import org.spectralmargins.learn.sample.FamiliarityFit;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.network.Bf16Probe;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Checkpoints;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.NetworkClassifier;
import org.spectralmargins.network.NetworkKind;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Recipe;
import org.spectralmargins.network.Schedule;
import org.spectralmargins.network.Serving;
import org.spectralmargins.network.TrainingLoop;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;

/**
 * One of the three published networks. It is trained for 15 epochs of gradient descent at a rate
 * that is halved every five, of which the one with the best validation F1 is kept.
 */
public sealed class PublishedKind extends NetworkKind {
  private static final int EPOCHS = 15;
  private static final double RATE = 0.001;

  private final String key;

  /** The services, with the default options. */
  public static final class TimeSformer extends PublishedKind {
    public TimeSformer() {
      super("timesformer", NetworkOptions.DEFAULTS, null);
    }
  }

  public static final class ConvNext extends PublishedKind {
    public ConvNext() {
      super("convnext", NetworkOptions.DEFAULTS, null);
    }
  }

  public static final class Vit extends PublishedKind {
    public Vit() {
      super("vit", NetworkOptions.DEFAULTS, null);
    }
  }

  private PublishedKind(String key, NetworkOptions options, @Nullable Path checkpoints) {
    super(options, checkpoints);
    this.key = key;
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public NetworkKind with(NetworkOptions chosen, @Nullable Path folder) {
    return new PublishedKind(key, chosen, folder);
  }

  @Override
  public Predictor predictor(Model model) {
    return new PatchPredictor(model);
  }

  @Override
  protected Trained train(Training training, Engine engine, Path checkpointFolder)
      throws IOException {
    Cube first = training.split().dataset().slides().get(0).image();
    Design design = Design.of(key, options, first);
    Footprint footprint = Footprint.of(design, options.frozen());
    ModelInput input = ModelInput.like(first, training.patchSize(PatchSize::of), design.side());
    Precision precision = Bf16Probe.check(options.precision(), training.progress());
    double[][] projection = design.features().projection();
    PatchSites sites =
        PatchSites.of(
            training,
            image -> input.fit(image, "a model of " + first.name()).projected(projection));
    PatchLessons lessons = new PatchLessons(sites, design, training, options);
    try (ScratchStore store = new ScratchStore(0)) {
      lessons.cutAhead(store, input.patchPx());
      Normalisation measured = lessons.measure();
      Normalisation normalisation =
          design
              .pretrained()
              .flatMap(HuggingFaceFolder::normalisation)
              .orElse(measured)
              .repeatedFor(design.features().count());
      Blueprint.Published network =
          new Blueprint.Published(
              design.architecture(), design.side(), normalisation, training.classes().size());
      new Recipe(
              Recipe.Optimizer.NESTEROV,
              training.seed(),
              design.pretrained().map(HuggingFaceFolder::backbone).orElse(Map.of()),
              options.frozen(),
              footprint.partSize(),
              precision)
          .create(engine, network)
          .get();
      Schedule schedule =
          new Schedule(
              Schedule.Style.PUBLISHED,
              training.epochs().orElse(EPOCHS),
              lessons.steps(),
              Objects.requireNonNullElse(options.rate(), RATE),
              true);
      Checkpoints checkpoints =
          new Checkpoints(
              checkpointFolder, fingerprint(training, input, sites, measured), Duration.ZERO);
      Validation validation =
          new TrainingLoop(engine, training, lessons)
              .run(schedule, checkpoints, " and " + footprint.describe() + " of memory");
      Serving serving = Serving.of(network, design.features(), options.precision());
      FamiliarityFit familiar =
          new FamiliarityFit(NetworkClassifier.of(engine, serving), design.side() / 4)
              .addTiles(
                  sites.tiles(),
                  sites.holdOut(),
                  LabelledSlide::image,
                  design.side(),
                  training.progress());
      ModelCard card =
          training
              .card(key, input, projection, training.split().trainingPatients(), validation)
              .withPretrained(options.weights() == null ? null : options.weights().source());
      return NetworkClassifier.trained(
          card.withFamiliarity(familiar.result()), engine, network, serving);
    }
  }

  /** The means stand for the slides' pixels. The number of epochs is left out, so it may change. */
  private List<Object> fingerprint(
      Training training, ModelInput input, PatchSites sites, Normalisation measured) {
    int places =
        Stream.concat(sites.training().stream(), sites.validation().stream())
            .map(s -> List.of(s.tile().patient(), s.cells().x(), s.cells().y(), s.label()))
            .toList()
            .hashCode();
    return List.of(
        key,
        options,
        training.seed(),
        training.classes(),
        training.positive(),
        input.patchPx(),
        places,
        Arrays.toString(measured.means()));
  }
}
