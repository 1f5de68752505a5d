package org.spectralmargins.network.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tensorflow.TensorFlow;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.MetaGraphDef;
import org.tensorflow.proto.NameAttrList;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.SavedModel;
import org.tensorflow.proto.SaverDef;

/**
 * Refuses a SavedModel that could do more than compute. A graph is a program, and models are passed
 * round, so each is checked before TensorFlow loads it.
 *
 * <p>Every SavedModel has operations that save and restore its own weights. Those that save must be
 * out of reach of all that we run. Those that restore may run only while loading, and only on the
 * file that the loader names.
 */
final class GraphGuard {
  /** Of the operations that TensorFlow marks as having effects, those that touch only memory. */
  private static final Pattern HARMLESS_EFFECTS =
      Pattern.compile(
          "Variable(V2|Shape)?|Var(Handle|IsInitialized)Op|(Read|Assign|AssignAdd|AssignSub)VariableOp|IsVariableInitialized"
              + "|DisableCopyOnRead|Resource(Gather|Scatter|Apply)\\w*|StatefulPartitionedCall|If|While|Case|Assert"
              + "|Random(Uniform|UniformInt|StandardNormal)|TruncatedNormal|TensorArray\\w*|Empty");

  /** Some that reach outside are not marked. They take their path as text, or as an attribute. */
  private static final Pattern HARMLESS_ON_TEXT =
      Pattern.compile("StringJoin|StaticRegexFullMatch|ShardedFilename");

  private static final Pattern UNMARKED =
      Pattern.compile("Debug|Immutable|Dataset|Proto|Func|Xla|Remote|Print");

  private static final Pattern CHECKPOINT = Pattern.compile("SaveV2|RestoreV2|MergeV2Checkpoints");
  private static final Pattern CALL = Pattern.compile("(Stateful)?PartitionedCall");

  private final Map<String, FunctionDef> functions = new HashMap<>();
  private final Set<List<Object>> visited = new HashSet<>();

  private GraphGuard() {}

  static void check(Path file) throws IOException {
    for (MetaGraphDef graph : SavedModel.parseFrom(Files.readAllBytes(file)).getMetaGraphsList()) {
      new GraphGuard().check(graph);
    }
  }

  private void check(MetaGraphDef meta) throws IOException {
    Map<String, OpDef> known = new HashMap<>();
    TensorFlow.registeredOpList().getOpList().forEach(op -> known.put(op.getName(), op));
    List<NodeDef> nodes = meta.getGraphDef().getNodeList();
    List<NodeDef> everyNode = new ArrayList<>(nodes);
    for (FunctionDef function : meta.getGraphDef().getLibrary().getFunctionList()) {
      String name = function.getSignature().getName();
      if (functions.put(name, function) != null || known.containsKey(name)) {
        throw new IOException("its graph defines " + name + " twice");
      }
      everyNode.addAll(function.getNodeDefList());
    }
    for (NodeDef node : everyNode) {
      if (!functions.containsKey(node.getOp()) && !mayOccur(known.get(node.getOp()))) {
        throw refusal(node);
      }
    }
    SaverDef saver = meta.getSaverDef();
    checkRun(reachable(nodes, entryPoints(meta)), Set.of());
    checkRun(
        reachable(nodes, List.of(saver.getRestoreOpName())),
        Set.of(nodeName(saver.getFilenameTensorName())));
  }

  private static boolean mayOccur(@Nullable OpDef op) {
    if (op == null) {
      return false;
    }
    String name = op.getName();
    if (op.getIsStateful()) {
      return CHECKPOINT.matcher(name).matches() || HARMLESS_EFFECTS.matcher(name).matches();
    }
    boolean takesText =
        op.getInputArgList().stream().anyMatch(input -> input.getType() == DataType.DT_STRING);
    return takesText ? HARMLESS_ON_TEXT.matcher(name).matches() : !UNMARKED.matcher(name).find();
  }

  /** The signatures, and whatever a loader may run to initialise the graph. */
  private static List<String> entryPoints(MetaGraphDef meta) {
    List<String> names = new ArrayList<>();
    meta.getSignatureDefMap()
        .values()
        .forEach(s -> s.getOutputsMap().values().forEach(output -> names.add(output.getName())));
    meta.getCollectionDefMap()
        .values()
        .forEach(collection -> names.addAll(collection.getNodeList().getValueList()));
    return names;
  }

  /**
   * Checks nodes that will run, and the functions that they call.
   *
   * @param ownFile the names that hold the path of the model's own weights
   */
  private void checkRun(Collection<NodeDef> nodes, Set<String> ownFile) throws IOException {
    for (NodeDef node : nodes) {
      IntPredicate isOwnFile =
          i -> i < node.getInputCount() && ownFile.contains(nodeName(node.getInput(i)));
      if (CHECKPOINT.matcher(node.getOp()).matches()
          && !(node.getOp().equals("RestoreV2") && isOwnFile.test(0))) {
        throw refusal(node);
      }
      for (FunctionDef function : called(node)) {
        List<OpDef.ArgDef> arguments = function.getSignature().getInputArgList();
        Set<String> passed =
            IntStream.range(0, arguments.size())
                .filter(i -> CALL.matcher(node.getOp()).matches() && isOwnFile.test(i))
                .mapToObj(i -> arguments.get(i).getName())
                .collect(Collectors.toSet());
        function.getNodeDefList().forEach(inner -> passed.remove(inner.getName()));
        if (visited.add(List.of(function.getSignature().getName(), passed))) {
          checkRun(function.getNodeDefList(), passed);
        }
      }
    }
  }

  private List<FunctionDef> called(NodeDef node) {
    return Stream.concat(
            Stream.of(node.getOp()),
            node.getAttrMap().values().stream().flatMap(GraphGuard::namesIn))
        .map(functions::get)
        .filter(Objects::nonNull)
        .toList();
  }

  private static Stream<String> namesIn(AttrValue value) {
    Stream<NameAttrList> named =
        value.hasFunc() ? Stream.of(value.getFunc()) : value.getList().getFuncList().stream();
    return named.flatMap(
        f ->
            Stream.concat(
                Stream.of(f.getName()),
                f.getAttrMap().values().stream().flatMap(GraphGuard::namesIn)));
  }

  private static Collection<NodeDef> reachable(List<NodeDef> nodes, List<String> ends) {
    Map<String, NodeDef> unseen = new HashMap<>();
    nodes.forEach(node -> unseen.put(node.getName(), node));
    List<NodeDef> reached = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>(ends);
    while (!open.isEmpty()) {
      NodeDef node = unseen.remove(nodeName(open.pop()));
      if (node != null) {
        reached.add(node);
        open.addAll(node.getInputList());
      }
    }
    return reached;
  }

  private static String nodeName(String input) {
    return input.replaceAll("^\\^|:.*", "");
  }

  private static IOException refusal(NodeDef node) {
    return new IOException(
        "its graph uses "
            + node.getOp()
            + ", which could read or write files or act outside the network");
  }
}
