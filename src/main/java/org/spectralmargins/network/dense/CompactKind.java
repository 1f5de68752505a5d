package org.spectralmargins.network.dense;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.DenseCard;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.patches.PatchPredictor;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledTile;
import org.spectralmargins.network.Checkpoints;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.NetworkClassifier;
import org.spectralmargins.network.NetworkKind;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Schedule;
import org.spectralmargins.network.Serving;
import org.spectralmargins.network.TrainingLoop;

/** The default kind: a small dense network on a few components of the bands. */
public final class CompactKind extends NetworkKind {

  private static final int STEPS_PER_EPOCH = 100;

  /** Epochs for each square root of the labelled cells, within the bounds below. */
  private static final double EPOCHS_PER_ROOT_CELL = 0.4;

  private static final int LEAST_EPOCHS = 16;
  private static final int MOST_EPOCHS_PER_ROOT_SLIDE = 32;
  private static final int MOST_EPOCHS = 100;

  /** A pretrained encoder needs far fewer steps, and each takes longer. */
  private static final double ENCODED_EPOCHS_PER_ROOT_CELL = 0.06;

  private static final int LEAST_ENCODED_EPOCHS = 6;
  private static final int MOST_ENCODED_EPOCHS = 36;

  /** Longer than a run with the default settings, which therefore leaves nothing behind. */
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(6);

  public CompactKind() {
    this(NetworkOptions.DEFAULTS, null);
  }

  private CompactKind(NetworkOptions options, @Nullable Path checkpoints) {
    super(options, checkpoints);
  }

  @Override
  public String key() {
    return DensePlan.KIND;
  }

  @Override
  public NetworkKind with(NetworkOptions chosen, @Nullable Path folder) {
    chosen.requireNoDesign(key());
    return new CompactKind(chosen, folder);
  }

  /** A model of format 1 classifies patches. */
  @Override
  public Predictor predictor(Model model) {
    DenseCard dense = model.card().dense();
    return dense == null ? new PatchPredictor(model) : new DensePredictor(model, dense);
  }

  @Override
  protected Trained train(Training run, Engine engine, Path checkpointFolder) throws IOException {
    Backbone backbone =
        options.weights() == null ? null : Backbone.of(options.weights(), options.frozen());
    Cube first = run.split().dataset().slides().get(0).image();
    String name = "a model of " + first.name();
    DenseInput channels = DenseInput.like(first, run.patchSize(DenseScale::patchPx));
    List<LabelledTile> tiles =
        DensePlan.tiles(
            run.split().dataset(),
            run.classes(),
            image -> channels.see(image, name),
            run.seed(),
            run.progress());
    HoldOut holdOut = HoldOut.of(run.split(), tiles);
    List<LabelledTile> learnable = tiles.stream().filter(tile -> !holdOut.holds(tile)).toList();
    run.requireAreas(label -> learnable.stream().anyMatch(tile -> tile.counts()[label] > 0));
    Spectra spectra = Spectra.of(learnable, run.seed());
    run.requireAreas(label -> !spectra.rows().isEmpty());
    DensePlan plan =
        DensePlan.of(
            channels,
            spectra,
            run.split().dataset(),
            run.classes().size(),
            run.positive(),
            options.batch(),
            backbone);
    DenseInput input = plan.input();
    Function<Cube, ModelImage> sight = image -> input.see(image, name);
    Engine.Answer created = plan.recipe(run.seed()).create(engine, plan.network());

    try (ScratchStore store = new ScratchStore(TileCache.BUDGET_BYTES)) {
      TilePool pool =
          TilePool.of(tiles, holdOut, sight, store, run.classes().size(), run.progress());
      Schedule schedule = schedule(run, pool);
      TileLessons lessons = new TileLessons(pool, plan, options.augment(), schedule.steps(), run);
      created.get();
      List<Object> fingerprint =
          List.of(
              key(),
              options,
              schedule.epochs(),
              run.seed(),
              run.classes(),
              run.positive(),
              input.bands().patchPx(),
              pool.cellCount(),
              Arrays.toString(input.means()));
      Validation validation =
          new TrainingLoop(engine, run, lessons)
              .run(
                  schedule,
                  new Checkpoints(checkpointFolder, fingerprint, CHECKPOINT_INTERVAL),
                  "");
      Classifier learned = NetworkClassifier.of(engine, Serving.PLAIN);
      int[] smallestFoci = lessons.smallestFoci(learned);
      Familiarity familiar =
          plan.familiarity(
              learned,
              tiles,
              holdOut,
              sight,
              step -> lessons.batch(0, step, false),
              run.progress());
      List<String> patients =
          schedule.staysOut() ? run.split().trainingPatients() : run.split().learnablePatients();
      ModelCard card = run.card(key(), input.bands(), input.projection(), patients, validation);
      return NetworkClassifier.trained(
          plan.completed(card, smallestFoci, spectra).withFamiliarity(familiar),
          engine,
          plan.network(),
          Serving.PLAIN);
    }
  }

  /** More labels repay more steps, but one slide, however large, has little variety to teach. */
  private Schedule schedule(Training run, TilePool pool) {
    double rootCells = Math.sqrt((double) pool.cellCount());
    double bySlides = MOST_EPOCHS_PER_ROOT_SLIDE * Math.sqrt(run.split().dataset().slides().size());
    double repaid =
        options.weights() == null
            ? Math.max(
                LEAST_EPOCHS,
                Math.min(MOST_EPOCHS, Math.min(EPOCHS_PER_ROOT_CELL * rootCells, bySlides)))
            : Math.max(
                LEAST_ENCODED_EPOCHS,
                Math.min(MOST_ENCODED_EPOCHS, ENCODED_EPOCHS_PER_ROOT_CELL * rootCells));
    int epochs = run.epochs().orElse((int) repaid);
    return new Schedule(
        run.epochs().isPresent() ? Schedule.Style.HALVES : Schedule.Style.HALVES_UNTIL_SETTLED,
        epochs,
        Objects.requireNonNullElse(options.steps(), STEPS_PER_EPOCH),
        Objects.requireNonNullElse(options.rate(), DensePlan.RATE),
        run.split().isGiven() || epochs == 1);
  }
}
