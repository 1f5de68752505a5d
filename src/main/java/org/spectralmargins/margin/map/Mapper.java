package org.spectralmargins.margin.map;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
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
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.spectral.Tissue;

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

  private final Predictor predictor;
  private final ModelImage image;
  private final TileJob.Runner runner;
  private final Progress progress;
  private final ScratchStore results = new ScratchStore(RESULT_BYTES);
  private final Tiling sites;
  private final Map<Region, BlockReader> scores = new ConcurrentHashMap<>();
  private Mask scored;

  private Mapper(
      Predictor predictor, ModelImage image, TileJob.@Nullable Runner runner, Progress progress) {
    this.predictor = predictor;
    this.image = image;
    this.runner = runner == null ? this::runHere : runner;
    this.progress = progress;
    this.sites = predictor.sites(image);
    this.scored = Mask.empty(sites.bounds().width(), sites.bounds().height());
  }

  /** By the published plain method. */
  public static ClassMap plain(Cube cube, Model model, Progress progress) {
    return map(cube, model, Optional.empty(), null, progress);
  }

  /**
   * Maps an image.
   *
   * @param boundary as in {@link Predictor#predict}
   * @param runner null for the threads of this machine
   */
  public static ClassMap map(
      Cube cube,
      Model model,
      Optional<Predictor.Boundary> boundary,
      TileJob.@Nullable Runner runner,
      Progress progress) {
    Predictor predictor = model.predictor();
    ModelImage image = predictor.see(cube);
    try (ScratchStore features = new ScratchStore(TileCache.BUDGET_BYTES)) {
      int side = tileCells(image) * image.cellSide();
      boolean keeps = runner == null && predictor.halo() > 0 && isWorthKeeping(image.seen(), cube);
      Mapper mapper =
          new Mapper(
              predictor,
              keeps ? image.withSeen(features.keeping(image.seen(), side, side)) : image,
              runner,
              progress);
      Cube appearance = mapper.survey();
      Tissue tissue = image.ground().tissue(appearance);
      return new ClassMap(
          Extent.of(cube),
          image.cellPx(),
          tissue,
          image.ground().picture(appearance),
          predictor.predict(image, tissue, mapper, boundary));
    }
  }

  @Override
  public Cube score(Mask wanted, String task) {
    Mask fresh = wanted.minus(scored);
    scored = scored.or(fresh);
    runner.run(
        sites.tiles().stream()
            .filter(fresh::hasAny)
            .map(tile -> new TileJob(tile, fresh.crop(tile)))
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

  private static int tileCells(ModelImage image) {
    double fitting = Math.sqrt((double) TILE_VALUES / image.seen().channelCount());
    return (int) Math.max(1, Math.min(MOST_TILE_SIDE, fitting) / image.cellSide());
  }

  /** The appearance of every cell. */
  private Cube survey() {
    Tiling tiling = new Tiling(image.cells(), tileCells(image), tileCells(image));
    Map<Region, BlockReader> tiles = new ConcurrentHashMap<>();
    runner.run(
        tiling.tiles().stream().map(tile -> new TileJob(tile, null)).toList(),
        tile -> tiles.put(tile.bounds(), results.keep(tile)),
        progress.task("Finding the tissue"));
    return assemble(tiling, image.appearance().metadata(), tiles);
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
    Workers.forEach(jobs.size(), task, () -> i -> sink.accept(jobs.get(i).run(predictor, image)));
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
