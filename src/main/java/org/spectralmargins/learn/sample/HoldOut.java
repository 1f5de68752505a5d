package org.spectralmargins.learn.sample;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.Region;
import org.spectralmargins.learn.data.PatientSplit;

/**
 * What stays out of training so that a model can be scored: whole patients or, where there are too
 * few of them, tiles of the training slides.
 *
 * @param patients none if it is by tile
 * @param tiles none if nothing can be spared
 */
public record HoldOut(Set<String> patients, Set<LabelledTile> tiles) {
  public static final HoldOut NONE = new HoldOut(Set.of(), Set.of());

  private static final int TILES_FOR_EACH_HELD_OUT = 5;

  /** The split's patients, or else a fifth of each class's tiles, which are in random order. */
  public static HoldOut of(PatientSplit split, List<LabelledTile> all) {
    Set<String> patients = split.heldOut();
    if (!patients.isEmpty()) {
      return new HoldOut(
          patients,
          all.stream().filter(t -> patients.contains(t.patient())).collect(Collectors.toSet()));
    }
    Set<LabelledTile> held = new HashSet<>();
    int classes = split.dataset().classes().size();
    long[] totals = totals(all, classes);
    for (int label = 0; label < classes; label++) {
      List<LabelledTile> showing = showingWell(all, label);
      long wanted = Math.max(1, showing.size() / TILES_FOR_EACH_HELD_OUT);
      long lacking = wanted - showing.stream().filter(held::contains).count();
      for (Iterator<LabelledTile> next = showing.iterator(); lacking > 0 && next.hasNext(); ) {
        LabelledTile tile = next.next();
        if (held.add(tile)) {
          long[] taken = totals(held, classes);
          if (IntStream.range(0, classes).allMatch(c -> 2 * taken[c] <= totals[c])) {
            lacking--;
          } else {
            held.remove(tile);
          }
        }
      }
    }
    long shown = Arrays.stream(totals(held, classes)).filter(count -> count > 0).count();
    return shown < 2 ? NONE : new HoldOut(Set.of(), held);
  }

  public boolean holds(LabelledTile tile) {
    return tiles.contains(tile);
  }

  /** Whether a region of a slide's grid shares no place with what is held out. */
  public boolean isClearOf(LabelledSlide slide, Region places) {
    return slide.tilesIn(places).stream().noneMatch(this::holds);
  }

  /** Whether a region that is centred in a tile shares no place with what is left to train on. */
  public boolean encloses(LabelledTile tile, Region places) {
    return holds(tile) && (!patients.isEmpty() || tile.bounds().intersect(places).equals(places));
  }

  /** A tile with a mere corner of a class would say little about it. */
  private static List<LabelledTile> showingWell(List<LabelledTile> all, int label) {
    double mean =
        all.stream().mapToInt(t -> t.counts()[label]).filter(n -> n > 0).average().orElse(1);
    return all.stream().filter(tile -> tile.counts()[label] >= mean / 2).toList();
  }

  private static long[] totals(Collection<LabelledTile> tiles, int classes) {
    return IntStream.range(0, classes)
        .mapToLong(label -> tiles.stream().mapToLong(tile -> tile.counts()[label]).sum())
        .toArray();
  }
}
