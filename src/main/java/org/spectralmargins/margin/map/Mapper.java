package org.spectralmargins.margin.map;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * Runs any model over an image of any size, tile by tile. It finds the tissue first, and then has
 * the model classify just that. What outgrows a fixed share of the heap goes to temporary files.
 */
public final class Mapper implements Predictor.Scorer {
  /** Results may be kept by the dozen, so each takes little of the heap. */
  private static final long RESULT_BYTES = Math.min(64L << 20, TileCache.BUDGET_BYTES / 4);

  private static final int TILE_VALUES = 1 << 21;
  private static final int MOST_TILE_SIDE = 512;
  private static final int KEPT_TILE_CELLS = 256;
  private static final int BLOCK_CELLS = 4;
  private static final int LEAST_STRANGE_CELLS = 4 * BLOCK_CELLS * BLOCK_CELLS;

  private final Model model;
  private final Predictor predictor;
  private final ModelImage image;
  private final TileJob.Runner runner;
  private final Progress progress;
  private final ScratchStore results = new ScratchStore(RESULT_BYTES);
  private final Tiling sites;
  private final Map<Region, BlockReader> scores = new ConcurrentHashMap<>();
  private Mask scored;
  private @Nullable Mask marks;

  private Mapper(
      Model model,
      Predictor predictor,
      ModelImage image,
      TileJob.@Nullable Runner runner,
      Progress progress) {
    this.model = model;
    this.predictor = predictor;
    this.image = image;
    this.runner = runner == null ? this::runHere : runner;
    this.progress = progress;
    this.sites = predictor.sites(image);
    this.scored = Mask.empty(sites.bounds().width(), sites.bounds().height());
  }

  /** By the published plain method. */
  public static ClassMap plain(Cube cube, Model model, Progress progress) {
    return map(cube, model, Optional.empty(), null, null, progress);
  }

  /**
   * Maps an image.
   *
   * @param boundary as in {@link Predictor#predict}
   * @param selection the areas to assess; null for all of the image
   * @param runner null for the threads of this machine
   */
  public static ClassMap map(
      Cube cube,
      Model model,
      Optional<Predictor.Boundary> boundary,
      @Nullable Labels selection,
      TileJob.@Nullable Runner runner,
      Progress progress) {
    Predictor predictor = model.predictor();
    ModelImage image = predictor.see(cube).knowing(model.card().familiarity());
    try (ScratchStore features = new ScratchStore(TileCache.BUDGET_BYTES)) {
      Tiling tiles = surveyTiles(image);
      boolean keeps = runner == null && predictor.halo() > 0 && isWorthKeeping(image.seen(), cube);
      Mapper mapper =
          new Mapper(
              model,
              predictor,
              keeps
                  ? image.withSeen(
                      features.keeping(
                          image.seen(),
                          tiles.tileWidth() * image.cellSide(),
                          tiles.tileHeight() * image.cellSide()))
                  : image,
              runner,
              progress);
      return mapper.map(Extent.of(cube), boundary, selection);
    }
  }

  /** The appearance of an image's cells, where there is no model to run. */
  public static Cube appearance(ModelImage image, Progress progress) {
    TileJob.Runner here =
        (jobs, sink, task) ->
            Workers.forEach(
                jobs.size(), task, () -> i -> sink.accept(jobs.get(i).survey(image, null)));
    return survey(
        image, image.appearance().metadata(), here, new ScratchStore(RESULT_BYTES), progress);
  }

  private ClassMap map(
      Extent extent, Optional<Predictor.Boundary> boundary, @Nullable Labels selection) {
    Metadata looks = image.appearance().metadata();
    int colors = looks.channels().size();
    boolean canTell = model.card().familiarity() != null;
    Metadata all = looks.withChannels(Channel.allNumbered(canTell ? colors + 1 : colors));
    Cube surveyed = survey(image, all, runner, results, progress);
    Cube appearance = surveyed.select(IntStream.range(0, colors).toArray()).withMetadata(looks);
    Tissue seen = image.ground().tissue(appearance);
    if (selection != null) {
      Mask chosen = selection.where(label -> true, image.cells(), image.cellPx());
      seen = seen.except(Tissue.Reason.UNSELECTED, chosen.inverse());
    }
    // The published method shows the model the image as it is.
    marks = seen.marks().isEmpty() || boundary.isEmpty() ? null : seen.marks();
    Prediction prediction = predictor.predict(image, seen, this, boundary);
    int classes = model.card().classes().size();
    Cube answers = prediction.probabilities();
    Tissue tissue = seen;
    if (canTell) {
      // A block with a part of a mark in it looks strange, whatever its tissue is like.
      Mask strange = Mask.where(surveyed.select(colors), (value, cell) -> value[0][cell] > 1);
      tissue =
          tissue.doubting(
              Tissue.Reason.SPECTRUM, wide(strange.minus(seen.marks().grown(BLOCK_CELLS)), seen));
    }
    if (answers.channelCount() > classes) {
      Mask strange = Mask.where(answers.select(classes), (value, cell) -> value[0][cell] > 1);
      tissue = tissue.doubting(Tissue.Reason.STRUCTURE, wide(strange, tissue));
    }
    Mask failed = Mask.where(answers.select(0), (value, cell) -> Float.isNaN(value[0][cell]));
    Mask disowned = seen.present().minus(tissue.present());
    Familiarity familiar = model.card().familiarity();
    if (familiar != null && familiar.hues() != null && !familiar.hues().blank()) {
      // A model that was never told what empty space is can only guess at it.
      disowned = disowned.or(tissue.blank());
    }
    return new ClassMap(
        extent,
        image.cellPx(),
        tissue.except(Tissue.Reason.INVALID, failed),
        image.ground().picture(appearance),
        prediction.ofFirst(classes),
        disowned);
  }

  /** A lone block is chance. What is left is grown, since a block may hold just a corner of it. */
  private static Mask wide(Mask strange, Tissue tissue) {
    Mask known = tissue.known();
    return strange.and(known).piecesOfAtLeast(LEAST_STRANGE_CELLS).grown(2).and(known);
  }

  @Override
  public Cube score(Mask wanted, String task) {
    Mask fresh = wanted.minus(scored);
    scored = scored.or(fresh);
    runner.run(
        sites.tiles().stream()
            .filter(fresh::hasAny)
            .map(tile -> new TileJob(tile, fresh.crop(tile), marks))
            .toList(),
        this::add,
        progress.task(task));
    return assemble(sites, predictor.scores(image, wanted::has).metadata(), scores);
  }

  @Override
  public Cube keep(Cube costly, String task) {
    Cube kept = results.keeping(costly, KEPT_TILE_CELLS, KEPT_TILE_CELLS);
    List<Region> tiles = kept.bounds().tiles(KEPT_TILE_CELLS, KEPT_TILE_CELLS);
    Workers.forEach(tiles.size(), progress.task(task), () -> i -> kept.read(tiles.get(i)));
    return kept;
  }

  /** What the model sees is kept if it fits in memory, or is much smaller than the image. */
  private static boolean isWorthKeeping(Cube seen, Cube cube) {
    long bytes = Float.BYTES * seen.pixelCount() * seen.channelCount();
    return bytes <= TileCache.BUDGET_BYTES
        || (bytes < cube.pixelCount() * cube.channelCount() && ScratchStore.hasRoomFor(bytes));
  }

  /** A camera's field is cut into strips, which are read in long runs and keep every core busy. */
  private static Tiling surveyTiles(ModelImage image) {
    double fitting = Math.sqrt((double) TILE_VALUES / image.seen().channelCount());
    // Whole blocks, of any model.
    int least = 2 * BLOCK_CELLS;
    int side =
        least * (int) Math.max(1, Math.min(MOST_TILE_SIDE, fitting) / image.cellSide() / least);
    Region cells = image.cells();
    return cells.width() > 2 * side
        ? new Tiling(cells, side, side)
        : new Tiling(cells, cells.width(), least);
  }

  /** The appearance of every cell. */
  private static Cube survey(
      ModelImage image,
      Metadata metadata,
      TileJob.Runner runner,
      ScratchStore results,
      Progress progress) {
    Tiling tiling = surveyTiles(image);
    Map<Region, BlockReader> tiles = new ConcurrentHashMap<>();
    runner.run(
        tiling.tiles().stream().map(tile -> new TileJob(tile, null, null)).toList(),
        tile -> tiles.put(tile.bounds(), results.keep(tile)),
        progress.task("Finding the tissue"));
    return assemble(tiling, metadata, tiles);
  }

  /** Keeps a tile's scores, with any that it had before. */
  private void add(Tile tile) {
    BlockReader earlier = scores.get(tile.bounds());
    if (earlier != null) {
      float[][] planes = tile.planes();
      float[][] before = Tile.read(earlier, tile.bounds(), planes.length).planes();
      for (int c = 0; c < planes.length; c++) {
        for (int i = 0; i < planes[c].length; i++) {
          planes[c][i] = Float.isNaN(before[c][i]) ? planes[c][i] : before[c][i];
        }
      }
    }
    scores.put(tile.bounds(), results.keep(tile));
  }

  private void runHere(List<TileJob> jobs, Consumer<Tile> sink, Progress.Task task) {
    Workers.forEach(
        jobs.size(), task, () -> i -> sink.accept(jobs.get(i).run(model, predictor, image)));
  }

  /** A tile that is missing is NaN. */
  private static Cube assemble(Tiling tiling, Metadata metadata, Map<Region, BlockReader> tiles) {
    Cube present = tiling.cube(metadata, () -> tile -> tiles.getOrDefault(tile, (r, f, p) -> {}));
    return present.withReaders(
        () -> {
          BlockReader reader = present.reader();
          return (region, first, planes) -> {
            Tiling.BLANK.read(region, first, planes);
            reader.read(region, first, planes);
          };
        });
  }
}
