package org.spectralmargins.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Validation;

/**
 * A folder from which a run goes on after a kill. It keeps the weights of the last epoch and of the
 * best. Its index is replaced in one move, after the weights that it names are complete.
 */
public final class Checkpoints {
  private static final int FORMAT_VERSION = 1;
  private static final String INDEX = "checkpoint.json";
  private static final Gson JSON = new GsonBuilder().serializeSpecialFloatingPointValues().create();

  private final Path folder;
  private final String run;
  private final Duration interval;
  private long savedNanos = System.nanoTime();

  /**
   * How far a run has come.
   *
   * @param best the number of the epoch to keep, to which the validation belongs
   */
  record State(List<Training.Epoch> epochs, int best, Validation validation) {
    static final State START = new State(List.of(), 0, Validation.NONE);

    /** One epoch on, which is the one to keep. */
    State with(Training.Epoch epoch, Validation scores) {
      return new State(
          Stream.concat(epochs.stream(), Stream.of(epoch)).toList(), epoch.number(), scores);
    }

    /** The higher F1 wins, and then the lower loss. Without validation, the later epoch wins. */
    State after(Training.Epoch epoch, Validation scores) {
      State next = with(epoch, scores);
      int order = Double.compare(f1(validation), f1(scores));
      boolean keepsOld =
          best > 0
              && (order > 0
                  || (order == 0
                      && epochs.get(best - 1).validationLoss() < epoch.validationLoss()));
      return keepsOld ? new State(next.epochs, best, validation) : next;
    }

    private static double f1(Validation validation) {
      return validation.scores().getOrDefault("f1", 0.0);
    }
  }

  private record Index(int formatVersion, String run, State state) {}

  /**
   * Touches no file yet.
   *
   * @param run everything that must be the same for a run to go on
   * @param interval the least work that is worth a checkpoint
   */
  public Checkpoints(Path folder, List<?> run, Duration interval) {
    this.folder = folder;
    this.run = UUID.nameUUIDFromBytes(run.toString().getBytes(UTF_8)).toString();
    this.interval = interval;
  }

  Path folder() {
    return folder;
  }

  /** Where the last checkpoint left off, if there is one. */
  State read() throws IOException {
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
      return index.state();
    } catch (JsonParseException e) {
      throw damaged(e);
    }
  }

  void restore(Engine engine, int epoch) {
    try {
      engine.send(new Request.Restore(weights(epoch).toString())).get();
    } catch (Engine.RefusedException e) {
      throw damaged(e);
    }
  }

  /** Saves the engine's weights with their state, unless the last checkpoint is too recent. */
  void offer(Engine engine, State state) throws IOException {
    if (System.nanoTime() - savedNanos < interval.toNanos()) {
      return;
    }
    int last = state.epochs().size();
    Files.createDirectories(folder);
    engine.send(new Request.Save(weights(last).toString())).get();
    Path next =
        Files.writeString(
            folder.resolve(INDEX + ".new"), JSON.toJson(new Index(FORMAT_VERSION, run, state)));
    Output.replace(next, folder.resolve(INDEX));
    for (int epoch = 1; epoch < last; epoch++) {
      if (epoch != state.best()) {
        Files.deleteIfExists(weights(epoch));
      }
    }
    savedNanos = System.nanoTime();
  }

  /** Deletes the checkpoints, and their folder unless someone has put more into it. */
  public static void discard(Path folder) throws IOException {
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
    if (ours.size() == files.size() && Files.isDirectory(folder)) {
      Files.delete(folder);
    }
  }

  private BadInputException damaged(Exception cause) {
    return new BadInputException(
        folder + " holds a damaged checkpoint; delete it to start afresh.", cause);
  }

  private Path weights(int epoch) {
    return folder.resolve("epoch-" + epoch + ".weights").toAbsolutePath();
  }
}
