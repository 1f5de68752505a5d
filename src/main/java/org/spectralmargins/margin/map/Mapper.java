package org.spectralmargins.margin.map;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.DiskCache;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Tissue;

/** Runs a model over an image of any size. Blank glass is skipped, and the image is read once. */
public final class Mapper {
  private static final int CELLS = Tissue.CELLS_PER_PATCH;
  private static final int TILE_WIDTH_PX = 2048;
  private static final int TILE_VALUES = 1 << 22;

  private final FittedImage image;
  private final DiskCache spill;
  private final Cube features;
  private final List<Region> tiles;
  private final PatchScores scores;
  private final Progress progress;

  private Mapper(Cube cube, Model model, @Nullable Crew crew, Progress progress) {
    this.image = model.fit(cube);
    this.progress = progress;
    int side = image.inputSide();
    int byWidth = TILE_WIDTH_PX / Math.max(side, image.patchPx());
    int byMemory = TILE_VALUES / side / side / model.card().projection().length;
    int tileWidth = side * Math.max(1, Math.min(byWidth, byMemory));
    Cube computed = image.features(model.card().projection());
    this.spill = new DiskCache(computed);
    this.features =
        TileCache.of(isWorthKeeping(computed, cube) ? spill.cube() : computed, tileWidth, side);
    this.tiles = features.bounds().tiles(tileWidth, side);
    this.scores =
        new PatchScores(features, model, image.patchPx(), crew == null ? this::work : crew);
  }

  /**
   * Features that outgrow the memory go to disk, or refining would read the slide again and again.
   */
  private static boolean isWorthKeeping(Cube features, Cube image) {
    long bytes =
        (long) Float.BYTES * features.width() * features.height() * features.channelCount();
    long samples = (long) image.width() * image.height() * image.channelCount();
    return bytes > TileCache.budgetBytes() && bytes < samples / 2 && DiskCache.hasRoomFor(bytes);
  }

  /** The published plain grid of patches. */
  public static ProbabilityMap plain(Cube cube, Model model, Progress progress) {
    return map(cube, model, OptionalDouble.empty(), null, progress);
  }

  /**
   * The grid, refined along the boundary at which the probability crosses a threshold, if one is
   * given.
   *
   * @param crew null for the threads of this machine
   */
  public static ProbabilityMap map(
      Cube cube, Model model, OptionalDouble threshold, @Nullable Crew crew, Progress progress) {
    Mapper mapper = new Mapper(cube, model, crew, progress);
    try (mapper.spill) {
      return mapper.map(threshold);
    }
  }

  /** The threads of this machine, to do the jobs of a map that another machine makes. */
  public static Crew localCrew(Cube cube, Model model) {
    return new Mapper(cube, model, null, Progress.NONE)::work;
  }

  private ProbabilityMap map(OptionalDouble threshold) {
    Cube colors = survey();
    Tissue tissue = Tissue.of(colors);
    PatchGrid grid = PatchGrid.over(tissue.known());
    Mask occupied = grid.occupied();
    scores.classify(PatchGrid.centres(occupied), progress.task("Classifying pale tissue"));
    float[] probability =
        threshold.isPresent()
            ? new Refinement(
                    grid, scores, threshold.getAsDouble(), progress.task("Refining the boundary"))
                .run()
            : spread(occupied, tissue.unknown());
    Metadata metadata = colors.metadata().derive(List.of(Channel.named("probability")));
    Set<PatchScores.Node> onGrid = new HashSet<>(PatchGrid.centres(occupied));
    return new ProbabilityMap(
        Extent.of(image.values()),
        image.patchPx(),
        Cube.of(colors.width(), colors.height(), metadata, probability),
        tissue,
        Colors.encode(colors, image.stored()),
        scores.patches(node -> onGrid.contains(node) || grid.isOnTissue(node)),
        threshold.isPresent());
  }

  /**
   * Collects the colour of every cell, and classifies stained patches while their tile is at hand.
   */
  private Cube survey() {
    int cellSide = image.cellSide();
    Region map = Resize.grid(features.width(), features.height(), cellSide);
    float[][] colors = new float[FittedImage.COLOR_CHANNELS][map.area()];
    List<Crew.Job> jobs =
        tiles.stream()
            .map(
                tile ->
                    scores.job(
                        PatchScores.Node.ofGrid(
                            tile.x() / image.inputSide(), tile.y() / image.inputSide()),
                        tile,
                        List.of()))
            .toList();
    Iterator<Crew.Findings> findings = scores.run(jobs, progress.task("Classifying")).iterator();
    for (Region tile : tiles) {
      float[][] rgb = findings.next().colors;
      for (int c = 0; c < rgb.length; c++) {
        cellsOf(tile).copy(rgb[c], map, colors[c]);
      }
    }
    return Cube.of(map.width(), map.height(), image.cellMetadata(), colors);
  }

  private List<Crew.Findings> work(List<Crew.Job> jobs, Progress.Task task) {
    Crew.Findings[] findings = new Crew.Findings[jobs.size()];
    Workers.forEach(
        jobs.size(),
        task,
        () -> {
          BlockReader reader = features.reader();
          Scratch scratch = new Scratch();
          return i -> findings[i] = examine(jobs.get(i), reader, scratch);
        });
    return List.of(findings);
  }

  private Crew.Findings examine(Crew.Job job, BlockReader reader, Scratch scratch) {
    if (job.tile == null) {
      return new Crew.Findings(scores.measure(job.nodes, reader), new float[0][]);
    }
    float[][] planes = scratch.planes(FittedImage.COLOR_CHANNELS, job.tile.area());
    reader.read(job.tile, features.channelCount() - planes.length, planes);
    Cube cells = image.colorCells(job.tile, planes);
    float[][] rgb = cells.read(cells.bounds());
    return new Crew.Findings(scores.measure(stainedPatches(cellsOf(job.tile), rgb), reader), rgb);
  }

  private Region cellsOf(Region tile) {
    int cellSide = image.cellSide();
    return new Region(
        tile.x() / cellSide,
        tile.y() / cellSide,
        Resize.length(tile.width(), cellSide),
        Resize.length(tile.height(), cellSide));
  }

  private static List<PatchScores.Node> stainedPatches(Region cells, float[][] rgb) {
    return IntStream.range(0, cells.area())
        .filter(cell -> Tissue.isStained(rgb, cell))
        .map(cell -> (cells.x() + cell % cells.width()) / CELLS)
        .distinct()
        .sorted()
        .mapToObj(column -> PatchScores.Node.ofGrid(column, cells.y() / CELLS))
        .toList();
  }

  /** Gives every cell the score of its patch. */
  private float[] spread(Mask occupied, Mask unknown) {
    float[] map = new float[unknown.width() * unknown.height()];
    for (int cell = 0; cell < map.length; cell++) {
      int x = cell % unknown.width();
      int y = cell / unknown.width();
      boolean classified = occupied.has(x / CELLS, y / CELLS) && !unknown.has(x, y);
      map[cell] = classified ? scores.at(PatchScores.Node.ofGrid(x / CELLS, y / CELLS)) : Float.NaN;
    }
    return map;
  }
}
