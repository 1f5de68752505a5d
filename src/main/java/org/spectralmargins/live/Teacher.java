package org.spectralmargins.live;

import java.awt.geom.Rectangle2D;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.network.dense.LiveNetwork;

/** The thread that teaches a network, and hands it new labels between its steps. */
final class Teacher implements AutoCloseable {
  private final LiveNetwork network;
  private final BlockingQueue<Runnable> errands = new LinkedBlockingQueue<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  /** {@code onFailure} hears why it has stopped, unless it was closed. */
  Teacher(LiveNetwork network, Consumer<Throwable> onFailure) {
    this.network = network;
    Thread thread = new Thread(() -> teach(onFailure), "Spectral Margins teacher");
    thread.setDaemon(true);
    thread.start();
  }

  void relabel(Slide slide, @Nullable Rectangle2D changed) {
    errands.add(() -> network.relabel(slide, changed));
  }

  /** Does some work while the network holds still, and waits for it. */
  <T> T betweenSteps(Supplier<T> work) {
    CompletableFuture<T> result = new CompletableFuture<T>().completeAsync(work, errands::add);
    try {
      CompletableFuture.anyOf(result, stopped).join();
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    stopped.completeExceptionally(new CancellationException());
    errands.add(() -> {});
  }

  private void teach(Consumer<Throwable> onFailure) {
    try {
      while (!stopped.isDone()) {
        Runnable errand = network.isLearning() ? errands.poll() : errands.take();
        Objects.<Runnable>requireNonNullElse(errand, network::learn).run();
      }
    } catch (RuntimeException | InterruptedException | OutOfMemoryError e) {
      if (stopped.completeExceptionally(e)) {
        onFailure.accept(e);
      }
    }
  }
}
