package org.spectralmargins.network.published;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.network.Bf16Probe;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Recipe;
import org.spectralmargins.network.Request;
import org.spectralmargins.network.SavedModelClassifier;
import org.spectralmargins.network.Serving;
import org.spectralmargins.network.StoredWeight;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;

/** One of the three published networks, trained by the {@link Protocol}. */
public sealed class PublishedKind implements ClassifierKind {
  private final String key;
  private final NetworkOptions options;
  private final @Nullable Path checkpoints;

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

  /** Without a folder for its checkpoints, a run cannot be resumed. */
  PublishedKind(String key, NetworkOptions options, @Nullable Path checkpoints) {
    this.key = key;
    this.options = options;
    this.checkpoints = checkpoints;
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public ModelCard train(Training training, Path folder) throws IOException {
    Cube first = training.split().dataset().slides().get(0).image();
    Design design = Design.of(key, options, first);
    Footprint footprint = Footprint.of(design, options.frozen());
    ModelInput input = ModelInput.like(first, training.patchSize(), design.side());
    Precision precision = Bf16Probe.check(options.precision(), training.progress());
    Sites sites = Sites.of(training);
    try (Engine engine = new Engine(training.progress());
        PatchStore learned = new PatchStore(sites.training(), design, input);
        PatchStore heldOut = new PatchStore(sites.validation(), design, input);
        TemporaryFolder temporary = TemporaryFolder.create()) {
      learned.cutAhead(training.progress().task("Cutting the training patches"));
      heldOut.cutAhead(training.progress().task("Cutting the validation patches"));
      Normalisation measured = learned.measure();
      Normalisation normalisation =
          design
              .pretrained()
              .flatMap(HuggingFaceFolder::normalisation)
              .orElse(measured)
              .repeatedFor(design.features().count());
      Blueprint.Published network =
          new Blueprint.Published(
              design.architecture(), design.side(), normalisation, training.classes().size());
      Map<String, StoredWeight> weights =
          design.pretrained().map(HuggingFaceFolder::backbone).orElse(Map.of());
      create(
          engine,
          network,
          new Recipe(
              Recipe.Optimizer.NESTEROV,
              training.seed(),
              weights,
              options.frozen(),
              footprint.partSize(),
              precision));

      Checkpoints store =
          new Checkpoints(
              Objects.requireNonNullElse(checkpoints, temporary.path()),
              fingerprint(training, sites, measured));
      Validation validation =
          new Protocol(engine, training, options, design, learned, heldOut).run(store, footprint);
      engine
          .send(new Request.Export(network, folder.resolve(SavedModelClassifier.FOLDER).toString()))
          .get();
      Serving.of(network, design.features(), options.precision()).write(folder);
      return training.card(key, input, design.features().projection(), validation);
    }
  }

  @Override
  public void afterSaving() throws IOException {
    if (checkpoints != null) {
      Checkpoints.discard(checkpoints);
    }
  }

  @Override
  public Classifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    return SavedModelClassifier.load(card, folder, progress);
  }

  private void create(Engine engine, Blueprint network, Recipe recipe) {
    try {
      engine.send(new Request.Create(network, recipe)).get();
    } catch (Engine.RefusedException e) {
      throw options.weights() == null
          ? e
          : FileNames.unreadable(options.weights(), "a network", e.asUnreadable());
    }
  }

  /** The means stand for the slides' pixels. The number of epochs is left out, so it may change. */
  private String fingerprint(Training training, Sites sites, Normalisation measured) {
    int places =
        Stream.concat(sites.training().stream(), sites.validation().stream())
            .map(
                site ->
                    List.of(
                        site.slide().patient(), site.cells().x(), site.cells().y(), site.label()))
            .toList()
            .hashCode();
    List<Object> parts =
        List.of(
            key,
            options,
            training.seed(),
            training.classes(),
            training.positive(),
            training.patchSize(),
            places,
            Arrays.toString(measured.means()));
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
  }
}
