package org.spectralmargins.network.engine;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Request;
import org.tensorflow.Graph;
import org.tensorflow.SavedModelBundle;
import org.tensorflow.Session;
import org.tensorflow.Signature;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.SignatureDef;
import org.tensorflow.proto.TensorInfo;
import org.tensorflow.proto.TensorShapeProto;
import org.tensorflow.types.TFloat32;

/** A SavedModel whose default signature takes one tensor of floats and gives one. */
final class SavedNetwork implements RunningNetwork {
  private static final String INPUT = "patches";
  private static final String ATTENTION = "attention";
  private static final String STRUCTURE = "structure";

  private final SavedModelBundle bundle;
  private final SignatureDef classification;

  SavedNetwork(String folder, Precision precision) throws IOException {
    GraphGuard.check(Path.of(folder, "saved_model.pb"));
    bundle = SavedModelBundle.loader(folder).withConfigProto(Tensors.settings(precision)).load();
    classification = signature(Signature.DEFAULT_KEY);
  }

  /** Builds a fresh graph, so that nothing of the training goes into the file. */
  static void export(Blueprint blueprint, Weights.Source source, String folder) throws IOException {
    try (Graph graph = new Graph();
        Session session = new Session(graph)) {
      Ops tf = Ops.create(graph);
      Weights weights = new Weights(tf);
      Network network = Network.build(blueprint, tf, weights);
      weights.assign(session, source);
      SavedModelBundle.Exporter exporter = SavedModelBundle.exporter(folder).withSession(session);
      exporter.withSignature(
          Signature.builder()
              .input(INPUT, network.patches())
              .output("probabilities", network.probabilities())
              .build());
      exporter.withSignature(
          Signature.builder(STRUCTURE)
              .input(INPUT, network.patches())
              .output(STRUCTURE, network.structure())
              .build());
      network
          .rollout()
          .ifPresent(
              rollout ->
                  exporter.withSignature(
                      Signature.builder(ATTENTION)
                          .input(INPUT, network.patches())
                          .output("rollout", rollout.get())
                          .build()));
      exporter.export();
    }
  }

  /** With -1 for a dimension of any size, and empty if not even their number is known. */
  float[] inputShape() {
    List<TensorShapeProto.Dim> dimensions =
        only(classification.getInputsMap()).getTensorShape().getDimList();
    FloatBuffer shape = FloatBuffer.allocate(dimensions.size());
    dimensions.forEach(dimension -> shape.put((float) dimension.getSize()));
    return shape.array();
  }

  @Override
  public float[] predict(Request.Tensor patches) {
    return run(classification, patches);
  }

  @Override
  public void close() {
    bundle.close();
  }

  @Override
  public float[] describe(Request.Tensor patches) throws IOException {
    String input = only(classification.getInputsMap()).getName();
    String probabilities = only(classification.getOutputsMap()).getName();
    String structure = only(signature(STRUCTURE).getOutputsMap()).getName();
    return Tensors.described(
        patches, Integer.MAX_VALUE, part -> fetch(input, part, probabilities, structure));
  }

  float[] attend(Request.Tensor patches) throws IOException {
    return run(signature(ATTENTION), patches);
  }

  private float[] run(SignatureDef signature, Request.Tensor patches) {
    float[] shape = inputShape();
    String input = only(signature.getInputsMap()).getName();
    String output = only(signature.getOutputsMap()).getName();
    return Tensors.inParts(
        patches,
        shape.length > 0 && shape[0] == 1 ? 1 : Integer.MAX_VALUE,
        part -> fetch(input, part, output));
  }

  private List<Tensors.Answer> fetch(String input, Request.Tensor patches, String... outputs) {
    try (TFloat32 tensor = Tensors.of(patches)) {
      Session.Runner runner = bundle.session().runner().feed(input, tensor);
      Stream.of(outputs).forEach(runner::fetch);
      return Tensors.run(runner);
    }
  }

  private SignatureDef signature(String key) throws IOException {
    SignatureDef signature = bundle.metaGraphDef().getSignatureDefMap().get(key);
    if (signature == null) {
      throw new IOException("the network has no signature named " + key);
    }
    if (!Stream.of(signature.getInputsMap(), signature.getOutputsMap())
        .allMatch(ends -> ends.size() == 1 && only(ends).getDtype() == DataType.DT_FLOAT)) {
      throw new IOException("the network must take one float32 tensor and give one");
    }
    return signature;
  }

  private static TensorInfo only(Map<String, TensorInfo> ends) {
    return ends.values().iterator().next();
  }
}
