package org.spectralmargins.network.dense;

import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledTile;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.Lessons;
import org.spectralmargins.network.NetworkClassifier;
import org.spectralmargins.network.Request;
import org.spectralmargins.network.Serving;

/**
 * A compact network that goes on learning while its labels change. One thread teaches it, and any
 * may ask it meanwhile.
 */
public final class LiveNetwork implements AutoCloseable {
  /**
   * It rests so many steps after the last change, its rate having fallen over their second half.
   */
  private static final int STEPS_TO_REST = 4000;

  /** For so many steps after a change, half of each batch is about it. */
  private static final int STRESSED_STEPS = 60;

  /** From so many steps after a change, half of each batch is of its own guesses. */
  private static final int STEPS_TO_GUESSES = 150;

  private static final int STEPS_PER_GUESS = 8;
  private static final int GUESS_REACH_CELLS = 96;

  /**
   * Each painted slide lets in this share of the changes of lamp and stain. One cannot teach more.
   */
  private static final double OPTICS_PER_SLIDE = 0.3;

  private static final int WARM_UP_STEPS = 8;
  private static final int MOST_SAMPLED_SLIDES = 8;
  private static final int KEPT_TILE_PX = 128;

  /** Frozen features are kept by the tile, so tiles must come again in the same places. */
  private static final int FROZEN_TILE_CELLS = 128;

  private static final String NAME = "the model that is being painted";

  private final List<String> classes;
  private final int seed;
  private final DenseInput channels;
  private final DensePlan plan;
  private TileBatches batches;
  private final Engine engine;
  private final Classifier classifier;
  private final ScratchStore features = new ScratchStore(TileCache.BUDGET_BYTES);
  private final Map<Cube, ModelImage> seen = new ConcurrentHashMap<>();
  private final Map<Cube, TilePool> pools = new LinkedHashMap<>();
  private final Deque<Engine.Answer> open = new ArrayDeque<>();
  private final Guesses guesses;
  private final Echoes echoes = new Echoes();

  private TilePool.Places places;
  private TilePool.@Nullable Places stressed;
  private final AtomicLong steps = new AtomicLong();
  private volatile int stepsSinceChange = STEPS_TO_REST;

  /** What the user may choose. Without a backbone it learns from nothing. */
  public record Settings(OptionalInt patchPx, @Nullable Backbone backbone, int seed) {}

  /** Takes its scale and components from some slides, which need no labels yet. */
  public LiveNetwork(Dataset slides, List<String> classes, int positive, Settings settings) {
    this.classes = classes;
    this.seed = settings.seed;
    this.channels =
        DenseInput.like(
            slides.slides().get(0).image(),
            settings.patchPx.orElseGet(() -> DenseScale.patchPx(slides, classes.get(positive))));
    List<ModelImage> all =
        slides.slides().stream().map(slide -> channels.see(slide.image(), NAME)).toList();
    Spectra spectra = Spectra.ofTissue(all.subList(0, Math.min(MOST_SAMPLED_SLIDES, all.size())));
    if (spectra.rows().isEmpty()) {
      throw new BadInputException(slides.slides().get(0).image().name() + " has no valid pixels.");
    }
    this.plan =
        DensePlan.of(channels, spectra, slides, classes.size(), positive, null, settings.backbone);
    this.batches = new TileBatches(plan.asCut(), Preset.DEFAULT, 1, seed);
    this.places = TilePool.joined(List.of(), classes.size()).places(tile -> true);
    this.guesses = new Guesses(classes.size(), plan.cellSide());
    this.engine = new Engine(Progress.NONE);
    this.classifier = NetworkClassifier.of(engine, Serving.PLAIN);
    // The first run of a graph is slow, so it is had while the user paints.
    Request.Tensor blank =
        Request.Tensor.of(Patches.blank(plan.batch(), plan.tileSide(), plan.features()));
    open.add(plan.recipe(seed).create(engine, plan.network()));
    open.add(
        engine.send(
            new Request.Rehearse(
                blank, blank.count() * plan.cells() * plan.cells() * classes.size())));
    open.add(engine.send(new Request.Predict(blank)));
  }

  /** An image as the network sees it, each part computed once. It refuses one that does not fit. */
  public ModelImage see(Cube image) {
    return seen.computeIfAbsent(
        image,
        absent -> {
          ModelImage lazy = plan.input().see(image, NAME);
          return lazy.withSeen(features.keeping(lazy.seen(), KEPT_TILE_PX, KEPT_TILE_PX));
        });
  }

  /**
   * Takes a slide's labels in place of its earlier ones.
   *
   * @param changed where they are new, in the slide's pixels; null for nowhere in particular
   */
  public void relabel(Slide slide, @Nullable Rectangle2D changed) {
    List<LabelledTile> tiles =
        DensePlan.tiles(new Dataset("", List.of(slide)), classes, this::see, seed, Progress.NONE);
    // Its tiles are dropped with it, at the next stroke.
    ScratchStore labelled = new ScratchStore(TileCache.BUDGET_BYTES / 4);
    TilePool pool =
        TilePool.of(tiles, HoldOut.NONE, this::see, labelled, classes.size(), Progress.NONE);
    pools.put(slide.image(), pool);
    pools.values().removeIf(each -> each.tiles().isEmpty());
    batches =
        new TileBatches(
            plan.asCut(), Preset.DEFAULT, Math.min(1, OPTICS_PER_SLIDE * pools.size()), seed);
    places = TilePool.joined(pools.values(), classes.size()).places(tile -> true);
    TilePool.Places near =
        changed == null ? null : pool.within(changed, see(slide.image()).finestCellPx());
    stressed = near != null && near.classCount() > 0 ? near : null;
    guesses.clear();
    stepsSinceChange = places.classCount() < 2 ? STEPS_TO_REST : 0;
  }

  /** False until two classes have labels, and once it has learned what they have to teach. */
  public boolean isLearning() {
    return stepsSinceChange < STEPS_TO_REST;
  }

  /** Makes the next batch while the engine works on the last one. */
  public void learn() {
    int since = stepsSinceChange;
    if (since >= STEPS_TO_GUESSES && since % STEPS_PER_GUESS == 0) {
      guess();
    }
    Lessons.Batch batch =
        batch(steps(), since < STRESSED_STEPS ? stressed : guesses.isEmpty() ? null : guesses);
    double share =
        Math.min((steps() + 1.0) / WARM_UP_STEPS, Math.min(1, 2 - 2.0 * since / STEPS_TO_REST));
    // Counting from the change keeps the running mean of the weights short, so that it shows soon.
    open.add(
        engine.send(
            new Request.Step(
                Request.Tensor.of(batch.patches()),
                batch.targets(),
                since + 1L,
                (float) (DensePlan.RATE * share))));
    while (open.size() > 1) {
      open.remove().get();
    }
    stepsSinceChange = since + 1;
    steps.incrementAndGet();
  }

  public long steps() {
    return steps.get();
  }

  public int stepsSinceChange() {
    return stepsSinceChange;
  }

  /** Computes what {@link #predict} will need. */
  public void prepare(Cube image, Region cells) {
    if (plan.isFrozen()) {
      predict(image, cells);
    } else {
      cut(image, window(image, cells));
    }
  }

  /** The probability of each class on some of an image's {@link #cells}. */
  public Tile predict(Cube image, Region cells) {
    int side =
        plan.network().tileCells() > 0
            ? plan.network().tileCells()
            : plan.isFrozen() ? FROZEN_TILE_CELLS : 0;
    Tile all = Tile.blank(cells, classes.size());
    for (Region tile :
        side == 0 ? List.of(cells) : new Tiling(cells(image), side, side).tilesIn(cells)) {
      Region window = window(image, tile);
      float[] answers = classifier.classify(cut(image, window));
      Tile part =
          new Tile(
              window,
              new Patches(1, window.width(), window.height(), classes.size(), answers).planes(0));
      Tile.read(part, tile, classes.size()).read(cells, 0, all.planes());
    }
    return all;
  }

  /** The network's own cells, each {@link ModelImage#finestCellPx} wide. */
  public Region cells(Cube image) {
    Cube pixels = see(image).seen();
    return Resize.grid(pixels.width(), pixels.height(), plan.cellSide());
  }

  /** The network as a model, for as long as it does not learn. The result must not be closed. */
  public Trained asModel(Dataset labelled, Progress progress) {
    if (places.classCount() < 2 || !places.has(plan.network().positive())) {
      throw new BadInputException(
          "Paint some %s and some of another class first."
              .formatted(classes.get(plan.network().positive())));
    }
    List<LabelledTile> tiles =
        DensePlan.tiles(labelled, classes, image -> channels.see(image, NAME), seed, progress);
    ModelCard card =
        ModelCard.of(
            DensePlan.KIND,
            classes,
            plan.network().positive(),
            plan.input().bands(),
            plan.input().projection(),
            seed,
            labelled.only(slide -> slide.classes().findAny().isPresent()).patients(),
            Validation.PAINTED,
            labelled.isSimulated());
    Familiarity familiar =
        plan.familiarity(
            classifier,
            tiles,
            HoldOut.NONE,
            this::see,
            step -> batch(steps() + step, null),
            progress);
    return NetworkClassifier.trained(
        plan.completed(card, plan.smallestFoci(places, classifier, seed), Spectra.of(tiles, seed))
            .withFamiliarity(familiar),
        engine,
        plan.network(),
        Serving.PLAIN);
  }

  @Override
  public void close() {
    engine.close();
    features.close();
  }

  /** Half of its tiles are of the favoured places, if there are any. */
  private Lessons.Batch batch(long step, TileBatches.@Nullable Places favoured) {
    return plan.isFrozen()
        ? echoes.batch(
            step,
            plan.batch(),
            number ->
                batches.batch(
                    number,
                    favoured != null && (number + number / 2) % 2 == 0 ? favoured : places,
                    null,
                    false))
        : batches.batch(step, places, favoured, false);
  }

  /** Near the strokes, so that a large slide need not be read all over. */
  private void guess() {
    SplittableRandom random = new SplittableRandom(seed + steps());
    Map.Entry<Cube, TilePool> slide =
        List.copyOf(pools.entrySet()).get(random.nextInt(pools.size()));
    Cube image = slide.getKey();
    List<TilePool.Loaded> painted = slide.getValue().tiles();
    Region near =
        painted
            .get(random.nextInt(painted.size()))
            .tile()
            .bounds()
            .grow(GUESS_REACH_CELLS)
            .intersect(cells(image));
    int side = Guesses.SIDE_CELLS;
    Region part =
        new Region(
                near.x() + random.nextInt(Math.max(1, near.width() - side + 1)),
                near.y() + random.nextInt(Math.max(1, near.height() - side + 1)),
                side,
                side)
            .intersect(near);
    Region pixels = part.scaled(plan.cellSide());
    guesses.add(
        predict(image, part),
        Tile.read(Mirror.reader(see(image).seen()), pixels, plan.features() + 1));
  }

  private Region window(Cube image, Region cells) {
    return DensePredictor.window(cells, plan.network().haloCells(), cells(image));
  }

  private Patches cut(Cube image, Region window) {
    return DensePredictor.cut(see(image).seen(), plan.features(), window.scaled(plan.cellSide()));
  }
}
