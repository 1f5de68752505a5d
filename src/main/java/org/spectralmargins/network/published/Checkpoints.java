package org.spectralmargins.network.published;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.Request;

/**
 * A folder from which a run goes on after a kill. It keeps the weights of the last epoch and of the
 * best. Its index is replaced in one move, after the weights that it names are complete.
 *
 * @param run stands for everything that must be the same for a run to go on
 */
record Checkpoints(Path folder, String run) {
  private static final int FORMAT_VERSION = 1;
  private static final String INDEX = "checkpoint.json";
  private static final Gson JSON = new GsonBuilder().serializeSpecialFloatingPointValues().create();

  /**
   * How far a run has come.
   *
   * @param best the number of the epoch to keep, to which the validation belongs
   */
  record State(List<Training.Epoch> epochs, int best, Validation validation) {
    static final State START = new State(List.of(), 0, Validation.NONE);

    /** The higher F1 wins, and then the lower loss. Without validation, the later epoch wins. */
    State after(Training.Epoch epoch, Validation scores) {
      List<Training.Epoch> more = Stream.concat(epochs.stream(), Stream.of(epoch)).toList();
      int order = Double.compare(f1(validation), f1(scores));
      boolean keepsOld =
          best > 0
              && (order > 0
                  || (order == 0
                      && epochs.get(best - 1).validationLoss() < epoch.validationLoss()));
      return keepsOld ? new State(more, best, validation) : new State(more, epoch.number(), scores);
    }

    private static double f1(Validation validation) {
      return validation.scores().getOrDefault("f1", 0.0);
    }
  }

  private record Index(int formatVersion, String run, State state) {}

  /** Puts the engine where the last checkpoint left off, if there is one. */
  State resume(Engine engine) throws IOException {
    if (!Files.exists(folder.resolve(INDEX))) {
      return State.START;
    }
    try {
      Index index = JSON.fromJson(Files.readString(folder.resolve(INDEX)), Index.class);
      if (index == null || index.formatVersion() != FORMAT_VERSION || !run.equals(index.run())) {
        throw new BadInputException(
            folder
                + " holds an unfinished run with other slides or settings; repeat that run, delete"
                + " the folder or choose another output.");
      }
      restore(engine, index.state().epochs().size());
      return index.state();
    } catch (JsonParseException | Engine.RefusedException e) {
      throw new BadInputException(
          folder + " holds a damaged checkpoint; delete it to start afresh.", e);
    }
  }

  void restore(Engine engine, int epoch) {
    engine.send(new Request.Restore(weights(epoch).toString())).get();
  }

  void save(Engine engine, State state) throws IOException {
    int last = state.epochs().size();
    Files.createDirectories(folder);
    engine.send(new Request.Save(weights(last).toString())).get();
    Path next =
        Files.writeString(
            folder.resolve(INDEX + ".new"), JSON.toJson(new Index(FORMAT_VERSION, run, state)));
    Files.move(next, folder.resolve(INDEX), StandardCopyOption.ATOMIC_MOVE);
    for (int epoch = 1; epoch < last; epoch++) {
      if (epoch != state.best()) {
        Files.deleteIfExists(weights(epoch));
      }
    }
  }

  /** Deletes the checkpoints, and their folder unless someone has put more into it. */
  static void discard(Path folder) throws IOException {
    List<Path> files = FileNames.list(folder);
    List<Path> ours =
        files.stream()
            .filter(
                f ->
                    FileNames.name(f).equals(INDEX)
                        || FileNames.name(f).matches("epoch-\\d+\\.weights"))
            .toList();
    for (Path file : ours) {
      Files.delete(file);
    }
    if (ours.size() == files.size()) {
      Files.deleteIfExists(folder);
    }
  }

  private Path weights(int epoch) {
    return folder.resolve("epoch-" + epoch + ".weights").toAbsolutePath();
  }
}
