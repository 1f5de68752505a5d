package org.spectralmargins.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Failure;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.scan.live.LiveMicroscope;
import org.spectralmargins.scan.live.LivePicture;
import org.spectralmargins.scan.live.LiveScene;

/** Sits at Live View without its window, in a front end that keeps the microscope as Fiji does. */
public final class LiveUser implements Frontend, LiveMicroscope.Listener, AutoCloseable {
  public final LiveMicroscope live;
  public final List<Throwable> failures = new CopyOnWriteArrayList<>();
  public final Map<String, Path> suggested = new ConcurrentHashMap<>();
  private final List<String> sentences = new CopyOnWriteArrayList<>();
  private volatile boolean isClosed;

  public LiveUser(Object... keysAndValues) {
    live = ((View.Live) results("live", keysAndValues).views().get(0)).microscope();
    live.start(this);
  }

  /** Runs another command, and returns its summary. */
  public Table run(String command, Object... keysAndValues) {
    return results(command, keysAndValues).summary();
  }

  public LiveScene await(String what, Predicate<LiveScene> condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    for (var scene = live.scene(); ; scene = live.scene()) {
      if (condition.test(scene)) {
        return scene;
      }
      assertThat(System.nanoTime())
          .as("waiting until %s: %s %s", what, sentences, failures)
          .isLessThan(deadline);
      LockSupport.parkNanos(2_000_000);
    }
  }

  public void awaitSentence(String part) {
    await(
        "it says " + part,
        scene -> sentences.stream().anyMatch(sentence -> sentence.contains(part)));
    sentences.clear();
  }

  /** One that was begun after this call. */
  public LivePicture nextPicture() {
    var picture = live.scene().picture();
    for (int i = 0; i < 3; i++) {
      var last = picture;
      picture = await("a picture comes", scene -> !scene.picture().equals(last)).picture();
    }
    return picture.orElseThrow();
  }

  public void awaitClosing() {
    await("it closes", scene -> isClosed);
  }

  @Override
  public void close() {
    live.close();
    awaitClosing();
  }

  @Override
  public void say(String sentence) {
    sentences.add(sentence);
  }

  @Override
  public void failed(Throwable failure) {
    failures.add(failure);
    say(Failure.of(failure).message());
  }

  @Override
  public void closed() {
    isClosed = true;
  }

  @Override
  public Progress progress() {
    return Progress.NONE;
  }

  @Override
  public boolean keepsMicroscope() {
    return true;
  }

  @Override
  public boolean opensWindows() {
    return true;
  }

  @Override
  public void suggest(Class<? extends MarginsCommand> command, String key, Path file) {
    suggested.put(key, file);
  }

  private Results results(String command, Object... keysAndValues) {
    var values = new HashMap<String, String>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      values.put(keysAndValues[i].toString(), keysAndValues[i + 1].toString());
    }
    return Catalog.named(command).run(values, this);
  }
}
