package org.spectralmargins.network.imported;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.Features;
import org.spectralmargins.network.NetworkClassifier;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Request;
import org.spectralmargins.network.Serving;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * Makes a model file of a Hugging Face classifier or a SavedModel.
 *
 * @param like an image with the bands and pixel size that the network expects
 * @param patchPx in pixels of that image; empty for the side of the network's input
 */
public record ModelImport(
    Cube like,
    OptionalInt patchPx,
    ImportedClasses labels,
    Scores scores,
    Precision precision,
    Progress progress) {
  private static final String GRAPH = "saved_model.pb";
  private static final int TRIAL_PATCHES = 4;
  private static final int LARGEST_SIDE = 1024;

  /** What a SavedModel's outputs are. */
  public enum Scores {
    AUTO,
    PROBABILITIES,
    LOGITS
  }

  /** The card that was written, and what was assumed on the way. */
  public record Result(ModelCard card, List<String> notes) {}

  public Result run(Path source, Path file) throws IOException {
    boolean saved = Files.isRegularFile(source.resolve(GRAPH));
    if (!saved && !Files.isRegularFile(source.resolve(HuggingFaceFolder.CONFIG))) {
      throw new BadInputException(
          "%s is not a folder with %s or %s in it."
              .formatted(source, HuggingFaceFolder.CONFIG, GRAPH));
    }
    try (TemporaryFolder folder = TemporaryFolder.create();
        Engine engine = new Engine(progress)) {
      Result result =
          saved
              ? wrap(source, engine, folder.path())
              : convert(new HuggingFaceFolder(source), engine, folder.path());
      ModelFile.write(result.card(), folder.path(), file);
      return result;
    } catch (Engine.RefusedException e) {
      throw FileNames.unreadable(source, "a network", e.asUnreadable());
    }
  }

  private Result convert(HuggingFaceFolder source, Engine engine, Path folder) throws IOException {
    if (source.classes().size() < 2 || !source.architecture().classifiesPatches()) {
      throw new BadInputException(
          source.path()
              + " is not a TimeSformer, ViT or ConvNeXt with two or more classes; give it to Train"
              + " Classifier as \"weights\" instead.");
    }
    Architecture architecture = source.architecture();
    Features bands = Features.bandsOf(like);
    boolean fillsFrames =
        architecture instanceof Architecture.Transformer t
            && t.isDivided()
            && t.frames(bands.count()) == source.frames();
    Features features =
        fillsFrames ? bands : featuresFor(source.frames() * source.channels(), source.path());
    Optional<Normalisation> stated = source.normalisation();
    Normalisation normalisation =
        stated.orElse(Normalisation.none(1)).repeatedFor(features.count());
    ModelCard card =
        card(architecture.kind(), source.path(), source.classes(), features, source.side());
    Blueprint.Published network =
        new Blueprint.Published(architecture, source.side(), normalisation, card.classes().size());
    engine
        .send(
            new Request.Convert(
                network, source.weights(), folder.resolve(NetworkClassifier.FOLDER).toString()))
        .get();
    Serving.of(network, features, precision).write(folder);
    return result(
        card,
        features,
        stated.isPresent() ? "normalised as its preprocessor states." : "with no normalisation.");
  }

  private Result wrap(Path source, Engine engine, Path folder) throws IOException {
    Path copy = folder.resolve(NetworkClassifier.FOLDER);
    copyNetwork(source, copy);
    float[] shape = engine.send(new Request.Load(copy.toString(), Precision.FP32)).get();
    if (shape.length == 0) {
      shape = new float[] {-1, -1, -1, -1};
    }
    if (shape.length != 4 || shape[0] > 1 || shape[1] != shape[2] || shape[1] > LARGEST_SIDE) {
      throw new BadInputException(
          "%s must take any number of square patches, up to %s pixels wide, with the channels last."
              .formatted(source, LARGEST_SIDE));
    }
    if (shape[1] <= 0 && patchPx.isEmpty()) {
      throw new BadInputException(source + " takes patches of any size; give \"patch\".");
    }
    int side = shape[1] > 0 ? (int) shape[1] : Math.min(LARGEST_SIDE, patchPx.getAsInt());
    Features features = shape[3] > 0 ? featuresFor((int) shape[3], source) : Features.bandsOf(like);
    float[] outputs =
        engine.send(new Request.Predict(Request.Tensor.of(trial(side, features.count())))).get();
    if (outputs.length == 0
        || outputs.length % TRIAL_PATCHES != 0
        || outputs.length > 1000 * TRIAL_PATCHES) {
      throw new BadInputException(source + " does not give one score for each patch and class.");
    }
    boolean logits = scores == Scores.AUTO ? !areProbabilities(outputs) : scores == Scores.LOGITS;
    new Serving(precision, side, logits, features.linearRgb(), 0).write(folder);
    List<String> classes =
        IntStream.range(0, Math.max(2, outputs.length / TRIAL_PATCHES))
            .mapToObj(Integer::toString)
            .toList();
    return result(
        card(ImportedKind.KEY, source, classes, features, side),
        features,
        "with no normalisation, and its outputs are taken as "
            + (logits ? "logits." : "probabilities."));
  }

  /** Just the graph and the weights, whatever else the folder holds. */
  private static void copyNetwork(Path source, Path target) throws IOException {
    Path variables = Files.createDirectories(target.resolve("variables"));
    Files.copy(source.resolve(GRAPH), target.resolve(GRAPH));
    File[] files = source.resolve("variables").toFile().listFiles(File::isFile);
    for (File file : Objects.requireNonNullElse(files, new File[0])) {
      Files.copy(file.toPath(), variables.resolve(file.getName()));
    }
  }

  /** Noise, from dark to bright. */
  private static Patches trial(int side, int channels) {
    Patches patches = Patches.blank(TRIAL_PATCHES, side, channels);
    Random random = new Random(1);
    for (int i = 0; i < patches.values().length; i++) {
      int patch = i / patches.start(1);
      patches.values()[i] = (patch + random.nextFloat()) / TRIAL_PATCHES;
    }
    return patches;
  }

  private static boolean areProbabilities(float[] outputs) {
    int classes = outputs.length / TRIAL_PATCHES;
    double[] sums = new double[TRIAL_PATCHES];
    for (int i = 0; i < outputs.length; i++) {
      sums[i / classes] += outputs[i] >= 0 && outputs[i] <= 1 ? outputs[i] : Double.NaN;
    }
    return Arrays.stream(sums).allMatch(sum -> classes == 1 ? sum >= 0 : Math.abs(sum - 1) < 1e-3);
  }

  private Features featuresFor(int channels, Path source) {
    Features bands = Features.bandsOf(like);
    if (bands.count() == channels) {
      return bands;
    }
    if (channels == 3 && Colors.areTrue(like.metadata())) {
      return Features.colorsOf(like);
    }
    throw new BadInputException(
        "%s takes %s bands, but %s has %s usable ones."
            .formatted(source, channels, like.name(), bands.count()));
  }

  private ModelCard card(
      String kind, Path source, List<String> ownClasses, Features features, int side) {
    List<String> classes = labels.classes(ownClasses, source);
    int cells = Tissue.CELLS_PER_PATCH;
    ModelInput image =
        ModelInput.like(like, patchPx.orElse(side), cells * Resize.length(side, cells));
    // Whatever the example holds, the network was made for transmittance.
    ModelInput input =
        new ModelInput(
            image.channels(),
            image.wavelengthsNm(),
            image.pixelSizeUm(),
            false,
            image.patchPx(),
            image.inputSide(),
            !features.linearRgb(),
            null);
    return new ModelCard(
        ModelCard.FORMAT_VERSION,
        kind,
        classes,
        labels.positiveAmong(classes, source),
        input,
        features.projection(),
        0,
        List.of(),
        Validation.IMPORTED,
        false,
        null,
        null,
        null,
        null);
  }

  private Result result(ModelCard card, Features features, String treatment) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "The network gets %s %s"
            .formatted(features.linearRgb() ? "sRGB colours" : "transmittance", treatment));
    if (labels.positive() == null) {
      notes.add(
          "The second class, %s, is the one to outline; \"positive\" picks the other."
              .formatted(card.positive()));
    }
    notes.add("The patients that it learned from are unknown, so no evaluation can keep them out.");
    return new Result(card, notes);
  }
}
