package org.spectralmargins.network.dense;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Components;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.DenseCard;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.patches.PatchPredictor;
import org.spectralmargins.learn.sample.FamiliarityFit;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledTile;
import org.spectralmargins.learn.sample.Sampler;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Checkpoints;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.NetworkClassifier;
import org.spectralmargins.network.NetworkKind;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Recipe;
import org.spectralmargins.network.Request;
import org.spectralmargins.network.Schedule;
import org.spectralmargins.network.Serving;
import org.spectralmargins.network.TrainingLoop;
import org.spectralmargins.spectral.ground.Tissue;

/** The default kind: a small dense network on a few components of the bands. */
public final class CompactKind extends NetworkKind {
  private static final double RATE = 0.015;
  private static final int STEPS_PER_EPOCH = 100;
  private static final int CELLS_PER_BATCH = 6912;
  private static final int LEAST_TILE_CELLS = 16;
  private static final int MOST_TILE_CELLS = 32;

  /** Epochs for each square root of the labelled cells, within the bounds below. */
  private static final double EPOCHS_PER_ROOT_CELL = 0.4;

  private static final int VARIED_BATCHES = 50;
  private static final int LEAST_EPOCHS = 16;
  private static final int MOST_EPOCHS_PER_ROOT_SLIDE = 32;
  private static final int MOST_EPOCHS = 100;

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
    return "compact";
  }

  @Override
  public NetworkKind with(NetworkOptions chosen, Path folder) {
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
    Cube first = run.split().dataset().slides().get(0).image();
    String name = "a model of " + first.name();
    DenseInput channels = DenseInput.like(first, run.patchSize(DenseScale::patchPx));
    List<LabelledTile> tiles =
        Sampler.of(
                run.split().dataset(),
                run.classes(),
                image -> channels.see(image, name),
                image -> new Sampler.Grid(image.finestCellPx(), TilePool.TILE_CELLS),
                run.progress())
            .inFairOrder(run.seed());
    HoldOut holdOut = HoldOut.of(run.split(), tiles);
    List<LabelledTile> learnable = tiles.stream().filter(tile -> !holdOut.holds(tile)).toList();
    run.requireAreas(label -> learnable.stream().anyMatch(tile -> tile.counts()[label] > 0));
    Spectra spectra = Spectra.of(learnable, run.seed());
    run.requireAreas(label -> !spectra.rows().isEmpty());
    Metadata bands = channels.describe(first);
    Components components = spectra.principal(bands, channels.absorbance());
    DenseInput input = channels.reducedTo(components);
    int cellSide = input.bands().inputSide() / Tissue.CELLS_PER_PATCH;
    Blueprint.Dense network =
        new Blueprint.Dense(cellSide, components.count(), run.classes().size(), run.positive());
    Engine.Answer created = engine.send(new Request.Create(network, Recipe.muon(run.seed())));
    try (ScratchStore store = new ScratchStore(TileCache.BUDGET_BYTES)) {
      TilePool pool = new TilePool(tiles, holdOut, image -> input.see(image, name), store, run);
      TileLessons.Sizes sizes = sizes(run, input);
      TileLessons lessons =
          new TileLessons(
              pool,
              sizes,
              RandAugment.forTiles(options.augment(), bands, input.absorbance(), run.seed()),
              input.absorbance() ? components : null,
              run);
      created.get();
      Schedule schedule = schedule(run, pool, sizes);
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
      DenseCard dense =
          new DenseCard(
              input.absorbance(),
              input.means(),
              Blueprint.Dense.HALO_CELLS,
              lessons.smallestFoci(learned));
      FamiliarityFit familiar =
          new FamiliarityFit(learned, Blueprint.Dense.STRIDE_CELLS * cellSide);
      familiar.addTiles(
          tiles,
          holdOut,
          slide -> input.see(slide.slide().image(), name),
          sizes.cells() * cellSide,
          run.progress());
      // What training has varied is familiar too.
      for (int step = 0; step < VARIED_BATCHES; step++) {
        familiar.add(lessons.batch(0, step, false).patches(), false);
      }
      List<String> patients =
          schedule.staysOut() ? run.split().trainingPatients() : run.split().learnablePatients();
      ModelCard card =
          run.card(key(), input.bands(), input.projection(), patients, validation)
              .withDense(dense)
              .withFamiliarity(familiar.result())
              .withPixels(input.muellerCard(spectra, run.classes().size()));
      return NetworkClassifier.trained(card, engine, network, Serving.PLAIN);
    }
  }

  /** A tile leaves some room to move within a typical image. */
  private TileLessons.Sizes sizes(Training run, DenseInput input) {
    int stride = Blueprint.Dense.STRIDE_CELLS;
    double cellPx = (double) input.bands().patchPx() / Tissue.CELLS_PER_PATCH;
    int fitting =
        stride * (int) (0.9 * DenseScale.shortSide(run.split().dataset()) / cellPx / stride);
    int cells = Math.max(LEAST_TILE_CELLS, Math.min(MOST_TILE_CELLS, fitting));
    return new TileLessons.Sizes(
        cells,
        input.means().length,
        Objects.requireNonNullElse(options.batch(), Resize.length(CELLS_PER_BATCH, cells * cells)),
        Objects.requireNonNullElse(options.steps(), STEPS_PER_EPOCH));
  }

  /** More labels repay more steps, but one slide, however large, has little variety to teach. */
  private Schedule schedule(Training run, TilePool pool, TileLessons.Sizes sizes) {
    double byCells = EPOCHS_PER_ROOT_CELL * Math.sqrt((double) pool.cellCount());
    double bySlides = MOST_EPOCHS_PER_ROOT_SLIDE * Math.sqrt(run.split().dataset().slides().size());
    int repaid = (int) Math.max(LEAST_EPOCHS, Math.min(MOST_EPOCHS, Math.min(byCells, bySlides)));
    int epochs = run.epochs().orElse(repaid);
    return new Schedule(
        run.epochs().isPresent() ? Schedule.Style.HALVES : Schedule.Style.HALVES_UNTIL_SETTLED,
        epochs,
        sizes.steps(),
        Objects.requireNonNullElse(options.rate(), RATE),
        run.split().isGiven() || epochs == 1);
  }
}
