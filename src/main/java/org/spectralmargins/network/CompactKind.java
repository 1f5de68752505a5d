package org.spectralmargins.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.patches.Block;
import org.spectralmargins.learn.patches.PatchPool;
import org.spectralmargins.learn.patches.PrincipalBands;

/**
 * A learned projection of the bands, then a small convolutional net.
 *
 * <p>The projection is trained as a mixing of the bands' principal components, so that training
 * needs few channels in memory. Afterwards the two fold into one matrix, which goes on the card and
 * is applied in Java while the cube is read.
 */
public final class CompactKind implements ClassifierKind {
  private static final int COMPONENTS = 8;
  private static final int FEATURES = 6;

  @Override
  public String key() {
    return "compact";
  }

  @Override
  public ModelCard train(Training training, Path folder) {
    Dataset dataset = training.split().dataset();
    int patchPx = training.patchSize();
    ModelInput input =
        ModelInput.like(dataset.slides().get(0).image(), patchPx, inputSide(patchPx));
    List<Block> blocks = Block.of(dataset, input, training.seed());
    List<Block> learnable =
        blocks.stream()
            .filter(b -> !training.split().heldOut().contains(b.slide().patient()))
            .toList();
    if (learnable.isEmpty()) {
      throw new BadInputException(
          "The labels in " + dataset.source() + " cover no area to train on; draw them larger.");
    }
    try (Engine engine = new Engine(training.progress())) {
      PrincipalBands components = PrincipalBands.of(learnable, COMPONENTS, training.seed());
      int features = Math.min(FEATURES, components.means().length);
      int classes = training.classes().size();
      Blueprint whole =
          new Blueprint.Compact(input.inputSide(), floats(components.means()), features, classes);
      Engine.Answer created = engine.send(new Request.Create(whole, training.seed()));
      PatchPool pool = new PatchPool(training, blocks, components.weights());
      created.get();

      Validation validation = new CompactTrainer(engine, training, pool, whole, components).run();

      RealMatrix mixing =
          mixing(engine.send(new Request.Fetch(Blueprint.Compact.MIXING)).get(), features);
      Blueprint body =
          new Blueprint.Compact(
              input.inputSide(), floats(mixing.operate(components.means())), 0, classes);
      engine
          .send(new Request.Export(body, folder.resolve(SavedModelClassifier.FOLDER).toString()))
          .get();
      double[][] projection =
          mixing.multiply(MatrixUtils.createRealMatrix(components.weights())).getData();
      return training.card(key(), input, projection, validation);
    }
  }

  @Override
  public Classifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    return SavedModelClassifier.load(card, folder, progress);
  }

  /** Large patches keep enough pixels to show a nucleus. */
  private static int inputSide(int patchPx) {
    return patchPx <= 16 ? 16 : patchPx < 128 ? 32 : 64;
  }

  /** From the kernel, which is ordered by component and then feature, to features by components. */
  private static RealMatrix mixing(float[] kernel, int features) {
    RealMatrix mixing = MatrixUtils.createRealMatrix(features, kernel.length / features);
    for (int i = 0; i < kernel.length; i++) {
      mixing.setEntry(i % features, i / features, kernel[i]);
    }
    return mixing;
  }

  private static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }
}
