package org.spectralmargins.network.engine;

import java.io.IOException;
import java.util.function.Function;
import org.spectralmargins.network.Blueprint;
import org.tensorflow.Graph;
import org.tensorflow.SavedModelBundle;
import org.tensorflow.Session;
import org.tensorflow.Signature;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** SavedModels whose default signature takes "patches" and gives "probabilities". */
final class SavedModels {
  private static final String INPUT = "patches";
  private static final String OUTPUT = "probabilities";

  private SavedModels() {}

  static Predictor load(String folder) throws IOException {
    SavedModelBundle bundle = SavedModelBundle.load(folder, SavedModelBundle.DEFAULT_TAG);
    Signature signature = bundle.function(Signature.DEFAULT_KEY).signature();
    Signature.TensorDescription input = signature.getInputs().get(INPUT);
    Signature.TensorDescription output = signature.getOutputs().get(OUTPUT);
    if (input == null || output == null) {
      throw new IOException("the network does not take " + INPUT + " and give " + OUTPUT);
    }
    return patches -> {
      try (TFloat32 tensor = Tensors.of(patches)) {
        return Tensors.run(bundle.session().runner().feed(input.name, tensor).fetch(output.name));
      }
    };
  }

  /** Builds a fresh graph, so that nothing of the training goes into the file. */
  static void export(Blueprint blueprint, Function<String, float[]> trained, String folder)
      throws IOException {
    try (Graph graph = new Graph();
        Session session = new Session(graph)) {
      Ops tf = Ops.create(graph);
      Weights weights = new Weights(tf, (name, size, initializer) -> trained.apply(name));
      Network network = Network.build(blueprint, tf, weights);
      weights.initialize(session);
      Signature signature =
          Signature.builder()
              .input(INPUT, network.patches())
              .output(OUTPUT, network.probabilities())
              .build();
      SavedModelBundle.exporter(folder).withSession(session).withSignature(signature).export();
    }
  }
}
