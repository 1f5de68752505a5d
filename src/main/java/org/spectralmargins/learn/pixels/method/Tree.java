package org.spectralmargins.learn.pixels.method;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.PixelOperator;

/** A decision tree. Its nodes are in breadth-first order, so that siblings are neighbours. */
public record Tree(List<Node> nodes) implements PixelClassifier {

  /**
   * A question or a leaf.
   *
   * @param below the node for values up to the threshold, which is followed by the one for the
   *     rest; 0 in a leaf
   * @param counts the training pixels of each class that came here
   */
  public record Node(int feature, float threshold, int below, int[] counts) {
    static Node leaf(int[] counts) {
      return new Node(0, 0, 0, counts);
    }

    public boolean isLeaf() {
      return below == 0;
    }

    public int pixels() {
      return Arrays.stream(counts).sum();
    }

    public float[] probabilities() {
      float[] shares = new float[counts.length];
      float pixels = pixels();
      for (int c = 0; c < shares.length; c++) {
        shares[c] = counts[c] / pixels;
      }
      return shares;
    }
  }

  @Override
  public int classes() {
    return nodes.get(0).counts().length;
  }

  @Override
  public boolean fits(int features, int classes) {
    return nodes != null
        && !nodes.isEmpty()
        && IntStream.range(0, nodes.size()).allMatch(n -> isSound(n, features, classes));
  }

  @Override
  public PixelOperator.Kernel kernel() {
    return new Descent(nodes);
  }

  private boolean isSound(int place, int features, int classes) {
    Node node = nodes.get(place);
    return node != null
        && node.counts() != null
        && node.counts().length == classes
        && node.pixels() > 0
        && node.feature() >= 0
        && node.feature() < features
        && (node.isLeaf() || (node.below() > place && node.below() < nodes.size() - 1));
  }

  /**
   * Takes a run of pixels down one level at a time. There is no branch to mispredict, and no pixel
   * waits for another. A leaf asks about a plane of zeros, and the answer leads back to it.
   */
  private static final class Descent implements PixelOperator.Kernel {
    private final int[] planeOf;
    private final float[] thresholds;
    private final int[] next;
    private final float[][] shares;
    private final int depth;
    private final int[] at = new int[PixelOperator.RUN];
    private final float[] zeros = new float[PixelOperator.RUN];

    Descent(List<Node> nodes) {
      planeOf = new int[nodes.size()];
      thresholds = new float[nodes.size()];
      next = new int[nodes.size()];
      shares = new float[nodes.get(0).counts().length][nodes.size()];
      int[] depths = new int[nodes.size()];
      for (int n = 0; n < next.length; n++) {
        Node node = nodes.get(n);
        next[n] = node.isLeaf() ? n : node.below();
        if (node.isLeaf()) {
          float[] probabilities = node.probabilities();
          for (int c = 0; c < shares.length; c++) {
            shares[c][n] = probabilities[c];
          }
        } else {
          planeOf[n] = node.feature() + 1;
          thresholds[n] = node.threshold() + 0f;
          Arrays.fill(depths, node.below(), node.below() + 2, depths[n] + 1);
        }
      }
      depth = Arrays.stream(depths).max().orElseThrow();
    }

    @Override
    public void apply(float[][] in, float[][] out, int count) {
      float[][] planes = new float[in.length + 1][];
      planes[0] = zeros;
      System.arraycopy(in, 0, planes, 1, in.length);
      Arrays.fill(at, 0);
      for (int level = 0; level < depth; level++) {
        descend(planes, count);
      }
      for (int c = 0; c < out.length; c++) {
        for (int i = 0; i < count; i++) {
          out[c][i] = shares[c][at[i]];
        }
      }
    }

    private void descend(float[][] planes, int count) {
      for (int i = 0; i < count; i++) {
        int node = at[i];
        int isAbove = Float.floatToRawIntBits(thresholds[node] - planes[planeOf[node]][i]) >>> 31;
        at[i] = next[node] + isAbove;
      }
    }
  }
}
