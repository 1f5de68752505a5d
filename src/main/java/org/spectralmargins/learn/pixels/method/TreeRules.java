package org.spectralmargins.learn.pixels.method;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.Table;
import org.spectralmargins.learn.model.Predictions;

/** A tree in words: one rule for each leaf. */
public record TreeRules(Tree tree, List<String> features, List<String> classes) {

  /** Values above {@code low}, up to and including {@code high}. */
  private record Range(float low, float high) {
    static final Range ANY = new Range(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);

    String of(String name) {
      if (Float.isInfinite(high)) {
        return name + " > " + text(low);
      }
      return (Float.isInfinite(low) ? "" : text(low) + " < ") + name + " <= " + text(high);
    }

    /** The fewest digits that give the same float back. */
    private static String text(float value) {
      return Numbers.format(Double.parseDouble(Float.toString(value)));
    }
  }

  private record Rule(Map<Integer, Range> ranges, Tree.Node leaf) {}

  /** The rules that cover the most training pixels come first. */
  public Table table() {
    return Table.of(
        rules(0, Map.of())
            .sorted(Comparator.comparingInt(rule -> -rule.leaf().pixels()))
            .map(this::row));
  }

  private Stream<Rule> rules(int place, Map<Integer, Range> ranges) {
    Tree.Node node = tree.nodes().get(place);
    if (node.isLeaf()) {
      return Stream.of(new Rule(ranges, node));
    }
    Range range = ranges.getOrDefault(node.feature(), Range.ANY);
    Map<Integer, Range> lower = new LinkedHashMap<>(ranges);
    Map<Integer, Range> upper = new LinkedHashMap<>(ranges);
    lower.put(node.feature(), new Range(range.low(), node.threshold()));
    upper.put(node.feature(), new Range(node.threshold(), range.high()));
    return Stream.concat(rules(node.below(), lower), rules(node.below() + 1, upper));
  }

  private Table.Row row(Rule rule) {
    float[] probabilities = rule.leaf().probabilities();
    int best = Predictions.mostProbable(probabilities, 0, probabilities.length);
    String conditions =
        rule.ranges().entrySet().stream()
            .map(entry -> entry.getValue().of(features.get(entry.getKey())))
            .collect(Collectors.joining(" and "));
    return Table.row()
        .with("class", classes.get(best))
        .with("probability", probabilities[best])
        .with("pixels", rule.leaf().pixels())
        .with("rule", conditions.isEmpty() ? "always" : "if " + conditions);
  }
}
