package org.spectralmargins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.image.Progress;

/** The entry point of {@code scripts/margins}. */
public final class Main {
  private static final int SECONDS_TO_CLEAN_UP = 10;

  private Main() {}

  public static void main(String[] arguments) {
    run(arguments, progress -> () -> progress);
  }

  /** Runs a command with the given front end, and ends the JVM with its status. */
  public static void run(String[] arguments, Function<Progress, Frontend> frontend) {
    System.setProperty("java.awt.headless", "true");
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    // Libraries print too, and standard output must stay a clean table.
    System.setOut(System.err);
    ConsoleProgress progress = new ConsoleProgress(System.err);
    CountDownLatch finished = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(progress, finished)));
    int status = new CommandLine(out, System.err, frontend.apply(progress)).run(List.of(arguments));
    finished.countDown();
    System.exit(status);
  }

  /** On Ctrl-C, lets the command unwind, so that it removes its half-written files. */
  private static void stop(ConsoleProgress progress, CountDownLatch finished) {
    progress.cancel();
    try {
      if (!finished.await(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS)) {
        System.err.println("margins: stopped without cleaning up.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
