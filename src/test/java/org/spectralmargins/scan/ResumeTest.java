package org.spectralmargins.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.cli.CommandLine;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

class ResumeTest {
  /** Six fields across the tissue's edge, so that some are blank. */
  private static final List<String> GRID = List.of("--columns=3", "--rows=2", "--x=-440");

  private static final int FIELD_PX = 48;
  private static final Path FULL_DISK = Path.of("/dev/full");
  private static final String CAMERA_FAULT = "simulator.fault={kind: camera, at: 205}";

  @TempDir static Path dir;
  private static Map<Path, ByteBuffer> unbroken;

  private enum Mishap {
    CAMERA,
    STALL,
    SLIP,
    ESC,
    FULL_DISK,
    CRASH
  }

  @BeforeAll
  static void scanWithoutMishap() throws IOException {
    var run = Cli.ok(arguments(dir.resolve("unbroken")).toArray());
    assertThat(run.number("blank")).isPositive();
    assertThat(run.number("taken")).isGreaterThan(2);
    unbroken = contents(dir.resolve("unbroken"));
  }

  @Test
  void aHundredMishapsLeaveTheScanOfAnUnbrokenRun() throws IOException {
    var fieldsAtMishap = new HashSet<Integer>();
    for (int seed = 0; seed < 100; seed++) {
      var folder = new ScanFolder(dir.resolve("scan " + seed));
      breakOff(folder, Mishap.values()[seed % Mishap.values().length], new SplittableRandom(seed));
      fieldsAtMishap.add(folder.read().fields(Field.Status.PENDING).size());
      resume(folder);
    }
    assertThat(fieldsAtMishap).hasSizeGreaterThanOrEqualTo(5);
  }

  @Test
  void soDoKillsOfTheProcess() throws IOException, InterruptedException {
    for (int seed = 0; seed < Integer.getInteger("margins.kills", 2); seed++) {
      var random = new SplittableRandom(seed);
      var folder = new ScanFolder(dir.resolve("killed " + seed));
      var command =
          new ArrayList<>(
              List.of(
                  ProcessHandle.current().info().command().orElseThrow(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  org.spectralmargins.cli.Main.class.getName()));
      command.addAll(arguments(folder.path(), "simulator.paced=true"));
      var process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(dir.resolve("log").toFile())
              .start();
      int pending = 2 + random.nextInt(5);
      while (process.isAlive()
          && !(folder.exists() && folder.read().fields(Field.Status.PENDING).size() <= pending)) {
        Thread.sleep(2);
      }
      Thread.sleep(random.nextInt(100));
      // Every other one gets the signal of Ctrl-C's kind, which closes the shutter under the scan.
      if (seed % 2 == 0) {
        process.destroyForcibly();
      } else {
        process.destroy();
      }
      assertThat(process.waitFor()).isNotZero();
      resume(folder);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "simulator.slide_shift_um=8, --seed=1, slide has moved",
    "simulator.slide_shift_um=-300, --seed=1, slide has moved",
    "simulator.lamp=0.95, --seed=1, lamp has changed",
    "simulator.lamp=1, --seed=2, 'specimen: simulated, seed 1, not'",
    "simulator.lamp=1, --overlap=0.2, other settings",
    "simulator.mirrored=true, --seed=1, another camera"
  })
  void aChangeIsRefusedAndTheFolderKept(
      String change, String key, String cause, @TempDir Path folder) throws IOException {
    assertThat(Cli.run(arguments(folder, CAMERA_FAULT).toArray()).status()).isEqualTo(1);
    var before = contents(folder);
    assertThat(
            Cli.refused(
                Stream.concat(arguments(folder, change).stream(), Stream.of(key)).toArray()))
        .contains(cause);
    assertThat(contents(folder)).isEqualTo(before);
  }

  @Test
  void aDriftInFocusIsNoReasonToRefuse(@TempDir Path folder) throws IOException {
    assertThat(Cli.run(arguments(folder, CAMERA_FAULT).toArray()).status()).isEqualTo(1);
    assertThat(Cli.ok(arguments(folder, "simulator.focus_um=14").toArray()).number("out_of_focus"))
        .isZero();
  }

  @Test
  void aSecondScanOfABusyFolderIsRefused(@TempDir Path folder) throws IOException {
    var call = arguments(folder);
    var answers = new ArrayList<String>();
    assertThat(run(call, atCheck(100, () -> answers.add(Cli.refused(call.toArray()))))).isZero();
    assertThat(answers).singleElement().asString().contains("another scan");
  }

  private static void breakOff(ScanFolder folder, Mishap mishap, SplittableRandom random)
      throws IOException {
    int check = 10 + random.nextInt(470);
    var draft = dir.resolve("before " + folder.name());
    Runnable esc =
        () -> {
          throw new CancellationException();
        };
    int status =
        switch (mishap) {
          case CAMERA, STALL, SLIP -> {
            // Only moves 5 to 7 are long ones that no second leg would put right.
            int at =
                mishap == Mishap.CAMERA
                    ? random.nextInt(100, 220)
                    : mishap == Mishap.SLIP ? random.nextInt(5, 8) : random.nextInt(1, 12);
            var fault =
                "simulator.fault={kind: %s, at: %s}"
                    .formatted(mishap.name().toLowerCase(Locale.ROOT), at);
            yield run(arguments(folder.path(), fault, "travel.timeout_s=0.02"), Progress.NONE);
          }
          case ESC -> run(arguments(folder.path()), atCheck(check, esc));
          case FULL_DISK ->
              run(
                  arguments(folder.path()),
                  Files.exists(FULL_DISK)
                      ? fillDisk(folder, 2 + random.nextInt(3))
                      : atCheck(check, esc));
          case CRASH ->
              run(
                  arguments(draft),
                  atCheck(
                      check,
                      () -> {
                        copyAsItIs(draft, folder.path());
                        esc.run();
                      }));
        };
    assertThat(status).as(folder.name() + " " + mishap).isEqualTo(1);
  }

  /** Nothing that was finished is written again, and the end is as if nothing had happened. */
  private static void resume(ScanFolder folder) throws IOException {
    var finished =
        folder.read().fields(Field.Status.TAKEN).stream()
            .map(field -> folder.files(field).binary().toFile())
            .toList();
    finished.forEach(file -> assertThat(file.setLastModified(0)).isTrue());
    Cli.ok(arguments(folder.path()).toArray());
    assertThat(finished).allMatch(file -> file.lastModified() == 0);
    var resumed = contents(folder.path());
    assertThat(resumed.keySet()).as(folder.name()).isEqualTo(unbroken.keySet());
    assertThat(resumed.keySet())
        .as(folder.name())
        .allMatch(file -> resumed.get(file).equals(unbroken.get(file)));
  }

  private static Progress fillDisk(ScanFolder folder, int fromField) {
    var filled = new AtomicBoolean();
    return (task, fraction) -> {
      if (task.startsWith("Scanning field " + fromField) && !filled.getAndSet(true)) {
        for (var field : folder.read().fields().subList(fromField - 1, 6)) {
          try {
            Files.createSymbolicLink(folder.files(field).binary(), FULL_DISK);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      }
    };
  }

  /** What a kill at this instant would leave, half-written files included. */
  private static void copyAsItIs(Path from, Path to) {
    for (var part : new ScanFolder(from).parts()) {
      try {
        Files.createDirectories(to);
        Files.copy(part, to.resolve(from.relativize(part)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static Progress atCheck(int number, Runnable action) {
    var checks = new AtomicInteger();
    return (task, fraction) -> {
      if (checks.incrementAndGet() == number) {
        action.run();
      }
    };
  }

  private static int run(List<String> arguments, Progress progress) {
    var silence = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
    return new CommandLine(silence, silence, progress).run(arguments);
  }

  private static List<String> arguments(Path folder, String... changes) throws IOException {
    var profile = Simulations.profile(dir.resolve("profile.json"), FIELD_PX, changes);
    return Stream.concat(
            Stream.of("scan", "--microscope", profile.toString(), "--output", folder.toString()),
            GRID.stream())
        .toList();
  }

  private static Map<Path, ByteBuffer> contents(Path folder) throws IOException {
    var contents = new TreeMap<Path, ByteBuffer>();
    try (var files = Files.walk(folder)) {
      // A zip holds the time at which it was made.
      for (var file :
          files.filter(f -> Files.isRegularFile(f) && !f.toString().endsWith(".zip")).toList()) {
        contents.put(folder.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
      }
    }
    return contents;
  }
}
