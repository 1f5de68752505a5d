package org.spectralmargins.network.engine;

import static org.spectralmargins.network.engine.Layers.REST;

import java.util.stream.IntStream;
import org.spectralmargins.network.Architecture;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The layers of {@link Architecture.Transformer}. ViT is TimeSformer with one frame and no
 * attention across frames.
 *
 * <p>Between layers the tokens are ordered by patch and then token: the class token first, and then
 * the others by place and frame.
 */
final class TransformerNetwork {
  private static final Weights.Initializer EMBEDDING = Weights.Initializer.normal(0.02);

  private final Ops tf;
  private final Layers layers;
  private final TransformerLayers halves;
  private final Architecture.Transformer size;
  private final int width;
  private final int frames;
  private final int places;
  private final Rollout rollout;

  TransformerNetwork(Layers layers, Architecture.Transformer size, int side, int bands) {
    this.tf = layers.tf();
    this.layers = layers;
    this.halves = new TransformerLayers(layers, size);
    this.size = size;
    this.width = size.width();
    this.frames = size.frames(bands);
    this.places = size.places(side);
    this.rollout = new Rollout(layers, frames, places);
  }

  /** From patches to one row of features each. */
  Operand<TFloat32> features(Operand<TFloat32> patches) {
    Operand<TFloat32> x = embed(patches);
    for (int block = 0; block < size.depth(); block++) {
      String name = "encoder.layer." + block + ".";
      x = size.isDivided() ? dividedAttention(name, x) : tf.math.add(x, withinFrames(name, x));
      if (block == size.depth() - 1) {
        x = rows(layers.slice(byPatch(x), 1, 0, 1));
      }
      x = halves.fedForward(name, x);
    }
    return halves.normalize("layernorm", x);
  }

  /** Of the layers that {@link #features} has built. */
  Operand<TFloat32> rollout() {
    return rollout.ofClassToken();
  }

  private Operand<TFloat32> embed(Operand<TFloat32> patches) {
    Weights weights = layers.weights();
    Operand<TFloat32> positions =
        weights.add("embeddings.position_embeddings", EMBEDDING, 1, places + 1L, width);
    Operand<TFloat32> first =
        tf.math.add(
            weights.add("embeddings.cls_token", EMBEDDING, 1, 1, width),
            layers.slice(positions, 1, 0, 1));
    Operand<TFloat32> others =
        layers.reshape(layers.slice(positions, 1, 1, places), places, 1, width);
    if (size.isDivided()) {
      // A token knows its wavelength by this alone, so it starts as strong as the pixels are.
      others =
          tf.math.add(
              others,
              weights.add(
                  "embeddings.time_embeddings", Weights.Initializer.normal(0.5), 1, frames, width));
    }
    Operand<TFloat32> tokens =
        layers.reshape(project(patches), REST, (long) places * frames, width);
    Operand<TFloat32> padded =
        tf.pad(tokens, tf.constant(new int[][] {{0, 0}, {1, 0}, {0, 0}}), tf.constant(0f));
    return rows(tf.math.add(padded, layers.join(1, first, layers.reshape(others, 1, REST, width))));
  }

  /** Turns each square of each frame into a token. */
  private Operand<TFloat32> project(Operand<TFloat32> patches) {
    int bands = (int) Layers.width(patches);
    int frameBands = size.isDivided() ? size.frameBands() : bands;
    int px = size.stridePx();
    int across = (int) patches.shape().get(1) / px;
    Operand<TFloat32> x = layers.slice(layers.slice(patches, 1, 0, across * px), 2, 0, across * px);
    if (frames * frameBands > bands) {
      int[] filled =
          IntStream.range(0, frames * frameBands).map(b -> Math.min(b, bands - 1)).toArray();
      x = tf.gather(x, tf.constant(filled), tf.constant(3));
    }
    x =
        layers.transpose(
            layers.reshape(x, REST, px, across, px, (long) frames * frameBands), 0, 2, 4, 1, 3);
    String name = "embeddings.patch_embeddings.projection";
    Operand<TFloat32> kernel =
        layers.reshape(layers.kernel(name, width, frameBands, px, px), width, REST);
    return layers.biased(
        name, layers.times(layers.reshape(x, REST, (long) frameBands * px * px), kernel));
  }

  /** Every frame gets a copy of the class token, and the copies are averaged afterwards. */
  private Operand<TFloat32> dividedAttention(String name, Operand<TFloat32> tokens) {
    Operand<TFloat32> first = layers.slice(byPatch(tokens), 1, 0, 1);
    Operand<TFloat32> others = rows(layers.slice(byPatch(tokens), 1, 1, places * frames));
    others = tf.math.add(acrossFrames(name, others), others);

    Operand<TFloat32> copies =
        tf.tile(layers.reshape(first, REST, 1, 1, width), tf.constant(new int[] {1, frames, 1, 1}));
    Operand<TFloat32> byFrame =
        layers.transpose(layers.reshape(others, REST, places, frames, width), 0, 2, 1, 3);
    Operand<TFloat32> x = rows(layers.join(2, copies, byFrame));
    x = layers.reshape(tf.math.add(withinFrames(name, x), x), REST, frames, places + 1L, width);

    first = layers.reshape(layers.mean(layers.slice(x, 2, 0, 1), 1), REST, 1, width);
    others = layers.transpose(layers.slice(x, 2, 1, places), 0, 2, 1, 3);
    return rows(layers.join(1, first, layers.reshape(others, REST, (long) places * frames, width)));
  }

  private Operand<TFloat32> acrossFrames(String name, Operand<TFloat32> x) {
    Operand<TFloat32> normal = halves.normalize(name + "temporal_layernorm", x);
    Operand<TFloat32> attended =
        halves.attend(
            name + "temporal_attention", normal, tf.constant(frames), rollout::addAcrossFrames);
    return layers.denseTwice(
        name + "temporal_attention.output.dense", name + "temporal_dense", attended);
  }

  private Operand<TFloat32> withinFrames(String name, Operand<TFloat32> x) {
    return halves.attention(name, x, tf.constant(places + 1), rollout::addWithinFrames);
  }

  private Operand<TFloat32> byPatch(Operand<TFloat32> tokens) {
    return layers.reshape(tokens, REST, 1 + (long) places * frames, width);
  }

  private Operand<TFloat32> rows(Operand<TFloat32> tokens) {
    return layers.reshape(tokens, REST, width);
  }
}
