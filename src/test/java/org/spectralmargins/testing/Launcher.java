package org.spectralmargins.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Child processes that run the built product, as users start it. */
public final class Launcher {
  public static final Path TARGET = Path.of("target").toAbsolutePath();

  private Launcher() {}

  /** Starts {@code scripts/margins}, with both of its outputs going to a log. */
  public static Process margins(Path log, String javaOptions, Object... arguments)
      throws IOException {
    assumeTrue(File.separatorChar == '/', "the tests start the POSIX launcher");
    var command =
        Stream.concat(Stream.of(Path.of("scripts/margins").toAbsolutePath()), Stream.of(arguments));
    var builder = new ProcessBuilder(command.map(Object::toString).toList());
    builder.environment().put("MARGINS_JAVA_OPTIONS", javaOptions);
    return builder
        .directory(log.getParent().toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  /** Waits for a process, and kills it if it hangs. */
  public static int finish(Process process) throws InterruptedException {
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the process ended").isTrue();
      return process.exitValue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  public static void waitUntil(String what, java.util.concurrent.Callable<Boolean> condition)
      throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!condition.call()) {
      assertThat(System.nanoTime()).as("waiting until " + what).isLessThan(deadline);
      Thread.sleep(50);
    }
  }
}
