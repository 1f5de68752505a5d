package org.spectralmargins.network.engine;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.network.Messages;
import org.spectralmargins.network.Reply;
import org.spectralmargins.network.Request;
import org.tensorflow.exceptions.TensorFlowException;

/** Answers requests from standard input, one after another, until that input closes. */
public final class EngineMain {
  private @Nullable Predictor predictor;

  private EngineMain() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    OutputStream replies = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
    Thread listener = new Thread(() -> listen(requests), "listener");
    listener.setDaemon(true);
    listener.start();
    org.tensorflow.TensorFlow.version();
    EngineMain engine = new EngineMain();
    while (true) {
      Messages.write(engine.answer(requests.take()), replies);
    }
  }

  /**
   * Runs beside the work, so that the parent's death is noticed in the middle of a long step too.
   */
  private static void listen(BlockingQueue<Request> requests) {
    InputStream pipe =
        new BufferedInputStream(new java.io.FileInputStream(FileDescriptor.in), 1 << 16);
    try {
      while (true) {
        requests.add(Messages.read(Request.class, pipe));
      }
    } catch (IOException closed) {
      Runtime.getRuntime().halt(0);
    }
  }

  private Reply answer(Request request) {
    try {
      return new Reply.Values(carryOut(request));
    } catch (TensorFlowException | IllegalArgumentException | IOException e) {
      return new Reply.Refusal(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private float[] carryOut(Request request) throws IOException {
    if (request instanceof Request.Load load) {
      predictor = SavedModels.load(load.folder());
    } else if (request instanceof Request.Create create) {
      predictor = new Trainer(create.blueprint(), create.seed());
    } else if (request instanceof Request.Predict predict) {
      return requireNonNull(predictor).predict(predict.patches());
    } else if (request instanceof Request.Step step) {
      return trainer().step(step);
    } else if (request instanceof Request.Fetch fetch) {
      return trainer().valuesOf(fetch.weight());
    } else if (request instanceof Request.Export export) {
      SavedModels.export(export.blueprint(), trainer()::valuesOf, export.folder());
    }
    return new float[0];
  }

  private Trainer trainer() {
    return (Trainer) requireNonNull(predictor);
  }
}
