package org.spectralmargins.margin.map;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Predictions;

/**
 * The probabilities of one image's patches, each classified at most once.
 *
 * <p>Patches are centred on nodes a quarter of a patch apart, with node (0, 0) at the image's
 * corner. The plain grid is every fourth node, starting from (2, 2).
 */
final class PatchScores {
  static final int NODES_PER_PATCH = 4;
  private static final int HALF = NODES_PER_PATCH / 2;
  private static final int BATCH_VALUES = 1 << 19;
  private static final double MOST_INVALID = 0.5;

  private final Cube features;
  private final Model model;
  private final Crew crew;
  private final int patchPx;
  private final int side;
  private final int channels;
  private final Map<Node, Score> scores = new ConcurrentHashMap<>();

  record Score(float probability, int predicted) implements Serializable {
    static final Score NONE = new Score(Float.NaN, -1);
  }

  record Node(int x, int y) implements Serializable {
    /** The centre of a patch of the plain grid. */
    static Node ofGrid(int column, int row) {
      return new Node(column * NODES_PER_PATCH + HALF, row * NODES_PER_PATCH + HALF);
    }
  }

  PatchScores(Cube features, Model model, int patchPx, Crew crew) {
    this.patchPx = patchPx;
    this.crew = crew;
    this.features = features;
    this.model = model;
    this.side = model.card().input().inputSide();
    this.channels = model.card().projection().length;
  }

  /** NaN if the patch was not classified, or has too few valid pixels to be. */
  float at(Node node) {
    return scores.getOrDefault(node, Score.NONE).probability();
  }

  /**
   * Classifies those of the nodes that are new, on every thread. They should be in reading order.
   */
  void classify(List<Node> nodes, Progress.Task progress) {
    run(batches(nodes).stream().map(batch -> job(batch.get(0), null, batch)).toList(), progress);
  }

  Crew.Job job(Node first, @Nullable Region tile, List<Node> nodes) {
    Region place =
        new Region(corner(first.x(), patchPx), corner(first.y(), patchPx), patchPx, patchPx);
    return new Crew.Job(place, tile, nodes);
  }

  /** Has the crew do some jobs, and keeps their scores. */
  List<Crew.Findings> run(List<Crew.Job> jobs, Progress.Task progress) {
    List<Crew.Findings> findings = crew.run(jobs, progress);
    findings.forEach(found -> scores.putAll(found.scores));
    return findings;
  }

  /** Classifies on the calling thread, and keeps nothing. */
  Map<Node, Score> measure(List<Node> nodes, BlockReader reader) {
    Map<Node, Score> measured = new HashMap<>();
    batches(nodes).forEach(batch -> classifyBatch(batch, reader, measured));
    return measured;
  }

  /** Every classified patch that passes a test, in reading order. */
  List<ProbabilityMap.Patch> patches(Predicate<Node> test) {
    return scores.keySet().stream()
        .filter(node -> !Float.isNaN(at(node)) && test.test(node))
        .sorted(Comparator.comparingInt(Node::y).thenComparingInt(Node::x))
        .map(
            node ->
                new ProbabilityMap.Patch(
                    corner(node.x(), patchPx),
                    corner(node.y(), patchPx),
                    at(node),
                    scores.getOrDefault(node, Score.NONE).predicted()))
        .toList();
  }

  private static int corner(int node, int side) {
    return (int) Math.round((double) (node - HALF) * side / NODES_PER_PATCH);
  }

  private List<List<Node>> batches(List<Node> nodes) {
    List<Node> fresh = nodes.stream().distinct().filter(node -> !scores.containsKey(node)).toList();
    int size = Math.max(1, BATCH_VALUES / (side * side * channels));
    return IntStream.iterate(0, first -> first < fresh.size(), first -> first + size)
        .mapToObj(first -> fresh.subList(first, Math.min(fresh.size(), first + size)))
        .toList();
  }

  private void classifyBatch(List<Node> nodes, BlockReader reader, Map<Node, Score> measured) {
    Patches patches = Patches.blank(nodes.size(), side, channels);

    boolean[] valid = new boolean[nodes.size()];
    for (int i = 0; i < valid.length; i++) {
      Node node = nodes.get(i);
      patches.cut(i, reader, features.bounds(), corner(node.x(), side), corner(node.y(), side));
      valid[i] = patches.fillGaps(i) <= MOST_INVALID;
    }
    float[] probabilities = model.classifier().classify(patches);
    int classes = model.card().classes().size();
    for (int i = 0; i < valid.length; i++) {
      measured.put(
          nodes.get(i),
          valid[i]
              ? new Score(
                  probabilities[i * classes + model.card().positiveIndex()],
                  Predictions.mostProbable(probabilities, i, classes))
              : Score.NONE);
    }
  }
}
