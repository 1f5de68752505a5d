package org.spectralmargins.network.engine;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.Messages;
import org.spectralmargins.network.Reply;
import org.spectralmargins.network.Request;
import org.tensorflow.TensorFlow;
import org.tensorflow.exceptions.TFResourceExhaustedException;
import org.tensorflow.exceptions.TensorFlowException;

/** Answers requests from standard input, one after another, until that input closes. */
public final class EngineMain {
  private @Nullable RunningNetwork network;
  private long waitingNanos;
  private long totalNanos;

  private EngineMain() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    OutputStream replies = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
    Thread listener = new Thread(() -> listen(requests), "listener");
    listener.setDaemon(true);
    listener.start();
    TensorFlow.version();
    EngineMain engine = new EngineMain();
    while (true) {
      Messages.write(engine.answerNext(requests), replies);
    }
  }

  /**
   * Runs beside the work, so that the parent's death is noticed in the middle of a long step too.
   */
  private static void listen(BlockingQueue<Request> requests) {
    InputStream pipe = new BufferedInputStream(new FileInputStream(FileDescriptor.in), 1 << 16);
    try {
      while (true) {
        requests.add(Messages.read(Request.class, pipe));
      }
    } catch (IOException closed) {
      Runtime.getRuntime().halt(0);
    }
  }

  private Reply answerNext(BlockingQueue<Request> requests) throws InterruptedException {
    long start = System.nanoTime();
    Request request = requests.take();
    long arrival = System.nanoTime();
    Reply reply = answer(request);
    if (request instanceof Request.OnPatches) {
      waitingNanos += arrival - start;
      totalNanos += System.nanoTime() - start;
    }
    return reply;
  }

  private Reply answer(Request request) {
    try {
      return new Reply.Values(carryOut(request));
    } catch (TFResourceExhaustedException | OutOfMemoryError e) {
      // Native memory runs out without the JVM noticing.
      Runtime.getRuntime().halt(Engine.OUT_OF_MEMORY);
      throw e;
    } catch (TensorFlowException | IllegalArgumentException | IOException e) {
      return new Reply.Refusal(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private float[] carryOut(Request request) throws IOException {
    if (request instanceof Request.Load load) {
      return replace(new SavedNetwork(load.folder(), load.precision())).inputShape();
    } else if (request instanceof Request.Create create) {
      replace(new Trainer(create.blueprint(), create.recipe()));
    } else if (request instanceof Request.Predict predict) {
      return requireNonNull(network).predict(predict.patches());
    } else if (request instanceof Request.Describe describe) {
      return requireNonNull(network).describe(describe.patches());
    } else if (request instanceof Request.Attend attend) {
      return ((SavedNetwork) requireNonNull(network)).attend(attend.patches());
    } else if (request instanceof Request.Step step) {
      return new float[] {trainer().step(step)};
    } else if (request instanceof Request.Rehearse rehearse) {
      return new float[] {trainer().rehearse(rehearse)};
    } else if (request instanceof Request.Waits) {
      return new float[] {(float) waitingNanos / (float) Math.max(1, totalNanos)};

    } else if (request instanceof Request.Save save) {
      trainer().save(Path.of(save.file()));
    } else if (request instanceof Request.Restore restore) {
      trainer().restore(Path.of(restore.file()));
    } else if (request instanceof Request.Export export) {
      Map<String, float[]> trained = trainer().values();
      SavedNetwork.export(
          export.blueprint(),
          (name, shape, first) -> requireNonNull(trained.get(name)),
          export.folder());
    } else if (request instanceof Request.Convert convert) {
      SavedNetwork.export(
          convert.blueprint(), new Pretrained(convert.weights(), false), convert.folder());
    }
    return new float[0];
  }

  private <T extends RunningNetwork> T replace(T next) {
    if (network != null) {
      network.close();
    }
    network = next;
    return next;
  }

  private Trainer trainer() {
    return (Trainer) requireNonNull(network);
  }
}
