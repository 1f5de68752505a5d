package org.spectralmargins.learn.pixels.method;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;

/**
 * Grows an exact CART tree: every threshold between two values is tried.
 *
 * <p>Each feature is sorted once. One pass over it then finds its best split for all the nodes of a
 * level together, and the features are shared among the threads.
 */
final class TreeGrower {
  private static final int SETTLED = -1;

  private final PixelSample sample;
  private final int classes;
  private final int labelBits;
  private final List<Tree.Node> nodes = new ArrayList<>();

  /** For each pixel its open node, by its place in the level, and its class; or else SETTLED. */
  private final int[] slots;

  /** The higher the purity, the lower the children's Gini impurity, weighted by their sizes. */
  private record Split(int feature, float threshold, double purity) {}

  TreeGrower(PixelSample sample, int classes) {
    this.sample = sample;
    this.classes = classes;
    this.labelBits = Integer.SIZE - Integer.numberOfLeadingZeros(classes - 1);
    this.slots = sample.labels().clone();
  }

  Tree grow(int depth, Progress.Task progress) {
    SortedFeature[] sorted = new SortedFeature[sample.features()];
    Workers.forEach(
        sorted.length,
        Progress.Task.NONE,
        () -> f -> sorted[f] = SortedFeature.of(sample.column(f)));
    nodes.add(Tree.Node.leaf(sample.counts(classes)));
    List<Integer> open = isMixed(0) ? List.of(0) : List.of();
    for (int level = 0; level < depth && !open.isEmpty(); level++) {
      progress.update((double) level / depth);
      List<Tree.Node> parents = open.stream().map(nodes::get).toList();
      Split[][] best = new Split[sorted.length][];
      Workers.forEach(
          sorted.length, Progress.Task.NONE, () -> f -> best[f] = search(f, sorted[f], parents));
      Split[] splits = new Split[open.size()];
      Arrays.setAll(
          splits,
          n ->
              Arrays.stream(best)
                  .map(byNode -> byNode[n])
                  .reduce((first, next) -> next.purity() > first.purity() ? next : first)
                  .orElseThrow());
      open = divide(open, splits);
    }
    return new Tree(List.copyOf(nodes));
  }

  /** The best split of each node by one feature. Its purity is 0 where the feature is constant. */
  private Split[] search(int feature, SortedFeature sorted, List<Tree.Node> parents) {
    Sweep[] sweeps = parents.stream().map(node -> new Sweep(node.counts())).toArray(Sweep[]::new);
    sweep(sorted.values(), sorted.pixels(), sweeps);
    return Arrays.stream(sweeps)
        .map(sweep -> new Split(feature, sweep.threshold, sweep.purity))
        .toArray(Split[]::new);
  }

  private void sweep(float[] values, int[] pixels, Sweep[] sweeps) {
    int labelMask = (1 << labelBits) - 1;
    for (int i = 0; i < pixels.length; i++) {
      int slot = slots[pixels[i]];
      if (slot != SETTLED) {
        sweeps[slot >> labelBits].pass(values[i], slot & labelMask);
      }
    }
  }

  /** Gives the open nodes their children, and returns those that can be split again. */
  private List<Integer> divide(List<Integer> open, Split[] splits) {
    int[][] counts = new int[2 * splits.length][classes];
    route(splits, counts);
    List<Integer> stillOpen = new ArrayList<>();
    int[] places = new int[counts.length];
    Arrays.fill(places, SETTLED);
    for (int n = 0; n < splits.length; n++) {
      Split split = splits[n];
      if (split.purity() > 0) {
        int[] all = nodes.get(open.get(n)).counts();
        nodes.set(
            open.get(n), new Tree.Node(split.feature(), split.threshold(), nodes.size(), all));
        for (int child = 2 * n; child < 2 * n + 2; child++) {
          nodes.add(Tree.Node.leaf(counts[child]));
          if (isMixed(nodes.size() - 1)) {
            places[child] = stillOpen.size();
            stillOpen.add(nodes.size() - 1);
          }
        }
      }
    }
    renumber(places);
    return stillOpen;
  }

  /** Leaves each open pixel's child in its slot, and counts it there. */
  private void route(Split[] splits, int[][] counts) {
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] != SETTLED) {
        int node = slots[i] >> labelBits;
        float value = sample.values()[i * sample.features() + splits[node].feature()];
        slots[i] = 2 * node + (value <= splits[node].threshold() ? 0 : 1);
        counts[slots[i]][sample.labels()[i]]++;
      }
    }
  }

  private void renumber(int[] places) {
    for (int i = 0; i < slots.length; i++) {
      int place = slots[i] == SETTLED ? SETTLED : places[slots[i]];
      slots[i] = place == SETTLED ? SETTLED : (place << labelBits) | sample.labels()[i];
    }
  }

  private boolean isMixed(int node) {
    return Arrays.stream(nodes.get(node).counts()).filter(count -> count > 0).count() > 1;
  }

  /**
   * Moves one node's pixels from its upper child to its lower, in ascending order. A child's purity
   * is the sum of its squared class counts over its size.
   */
  private static final class Sweep {
    private final int[] all;
    private final int[] lower;
    private double lowerSize;
    private double upperSize;
    private double lowerSquares;
    private double upperSquares;
    private float last = Float.POSITIVE_INFINITY;
    private double purity;
    private float threshold;

    Sweep(int[] counts) {
      all = counts;
      lower = new int[counts.length];
      upperSize = Arrays.stream(counts).sum();
      upperSquares = Arrays.stream(counts).mapToDouble(count -> (double) count * count).sum();
    }

    void pass(float value, int label) {
      // Multiplied out, so that only a new best costs a division.
      double sizes = lowerSize * upperSize;
      double scaled = lowerSquares * upperSize + upperSquares * lowerSize;
      if (scaled > purity * sizes && value > last) {
        purity = scaled / sizes;
        float middle = last / 2 + value / 2;
        threshold = middle < value ? middle : last;
      }
      int moved = lower[label]++;
      lowerSquares += 2 * moved + 1;
      upperSquares -= 2 * (all[label] - moved) - 1;
      lowerSize++;
      upperSize--;
      last = value;
    }
  }
}
