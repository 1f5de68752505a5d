package org.spectralmargins.network;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.learn.model.Patches;

/** Tries bf16 in an engine that is thrown away, because on some processors it kills the JVM. */
public final class Bf16Probe {
  private static final int SIDE = 16;
  private static final int PATCHES = 4;
  private static final double TOLERANCE = 0.05;

  private static final List<Architecture> NETWORKS =
      List.of(
          new Architecture.Transformer(1, 4, 64, 1, 2, 64, 1e-6f, true, Architecture.Variant.PLAIN),
          new Architecture.ConvNext(4, List.of(32, 64), List.of(1, 1), 1e-6f, true));

  private Bf16Probe() {}

  /** The wanted precision if this machine can run it, and otherwise fp32, which is announced. */
  public static Precision check(Precision wanted, Progress progress) {
    if (wanted == Precision.FP32 || agrees(progress)) {
      return wanted;
    }
    progress.announce("bf16 failed a trial on this processor, so the network runs in fp32.");
    return Precision.FP32;
  }

  private static boolean agrees(Progress progress) {
    try (Engine engine = new Engine(progress)) {
      return NETWORKS.stream()
          .allMatch(
              n ->
                  Math.abs(loss(engine, n, Precision.BF16) - loss(engine, n, Precision.FP32))
                      < TOLERANCE);
    } catch (WorkFailedException crashed) {
      return false;
    }
  }

  /** Of one training step, which runs the backward kernels too. */
  private static float loss(Engine engine, Architecture architecture, Precision precision) {
    Patches patches = Patches.blank(PATCHES, SIDE, 3);
    Random random = new Random(1);
    for (int i = 0; i < patches.values().length; i++) {
      patches.values()[i] = random.nextFloat();
    }
    Blueprint network = new Blueprint.Published(architecture, SIDE, Normalisation.none(3), 2);
    Recipe recipe = new Recipe(Recipe.Optimizer.NESTEROV, 1, Map.of(), false, PATCHES, precision);
    engine.send(new Request.Create(network, recipe)).get();
    float[] targets = new float[2 * PATCHES];
    IntStream.range(0, PATCHES).forEach(patch -> targets[2 * patch] = 1);
    return engine.send(new Request.Step(Request.Tensor.of(patches), targets, 1, 0)).get()[0];
  }
}
