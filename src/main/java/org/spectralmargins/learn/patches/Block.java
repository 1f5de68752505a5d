package org.spectralmargins.learn.patches;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.spectral.Tissue;

/**
 * A square of a slide, four patches wide, with the labelled spots on which a patch can be centred.
 * Blocks are the unit of loading and of spatial validation.
 *
 * @param cells its place on the slide's {@link Tissue} map
 */
public record Block(Slide slide, FittedImage image, Region cells, List<Spot> spots) {
  static final int SIDE_CELLS = 4 * Tissue.CELLS_PER_PATCH;

  /** Every other cell is close enough, since patches are shifted at random too. */
  static final int SPOT_STEP = 2;

  /**
   * A cell of the slide's map, and its class.
   *
   * @param needsTissue whether the class holds only if the cell turns out to be tissue
   */
  public record Spot(int x, int y, int label, boolean needsTissue) {}

  /**
   * The labelled blocks of a dataset, in an order in which every class and patient comes early. So
   * however few of them fit in memory, they are a fair sample.
   */
  public static List<Block> of(Dataset dataset, ModelInput input, long seed) {
    List<String> classes = dataset.classes();
    String first = "a model of " + dataset.slides().get(0).image().name();
    Map<List<Object>, List<Block>> groups = new LinkedHashMap<>();
    for (Slide slide : dataset.slides()) {
      FittedImage image = input.fit(slide.image(), first);
      int[] labelOf = slide.placesAmong(classes);
      for (Region cells : map(image).tiles(SIDE_CELLS, SIDE_CELLS)) {
        Block block = new Block(slide, image, cells, spots(slide, image, cells, labelOf));
        if (!block.spots.isEmpty()) {
          groups
              .computeIfAbsent(List.of(slide.patient(), block.labels()), key -> new ArrayList<>())
              .add(block);
        }
      }
    }
    return interleave(new ArrayList<>(groups.values()), new Random(seed));
  }

  /** With just the spots that turn out to be valid. It reads the image. */
  public Block surveyed() {
    return new LoadedBlock(this, new double[0][]).block();
  }

  /** The classes that it shows. */
  Set<Integer> labels() {
    return spots.stream().map(Spot::label).collect(Collectors.toCollection(TreeSet::new));
  }

  /** The whole of an image's map. */
  static Region map(FittedImage image) {
    Cube values = image.values();
    return Resize.grid(values.width(), values.height(), image.cellPx());
  }

  /**
   * Each square of cells gives its first labelled one, so that a thin label is not stepped over.
   */
  private static List<Spot> spots(Slide slide, FittedImage image, Region cells, int[] labelOf) {
    int[] labels = slide.labels().rasterize(cells, image.cellPx());
    List<Spot> spots = new ArrayList<>();
    for (Region square : cells.tiles(SPOT_STEP, SPOT_STEP)) {
      Spot spot =
          slide.otherTissue().isEmpty()
              ? null
              : new Spot(square.x(), square.y(), labelOf[labelOf.length - 1], true);
      for (int i = square.area() - 1; i >= 0; i--) {
        int x = square.x() + i % square.width();
        int y = square.y() + i / square.width();
        if (labels[cells.index(x, y)] > 0) {
          spot = new Spot(x, y, labelOf[labels[cells.index(x, y)] - 1], false);
        }
      }
      if (spot != null) {
        spots.add(spot);
      }
    }
    return spots;
  }

  private static List<Block> interleave(List<List<Block>> groups, Random random) {
    Collections.shuffle(groups, random);
    groups.forEach(group -> Collections.shuffle(group, random));
    List<Block> blocks = new ArrayList<>();
    int rounds = groups.stream().mapToInt(List::size).max().orElse(0);
    for (int round = 0; round < rounds; round++) {
      for (List<Block> group : groups) {
        if (round < group.size()) {
          blocks.add(group.get(round));
        }
      }
    }
    return blocks;
  }
}
