package org.spectralmargins.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusTrials;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.microscope.OpticsTrial;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.scan.Layout;
import org.spectralmargins.scan.Scan;
import org.spectralmargins.scan.ScanSettings;
import org.spectralmargins.scan.TissueTrial;

/** Our side of {@code scripts/benchmarks/microscope.py}. */
final class MicroscopeBenchmark {
  private static final int SIDE = 2048;

  private MicroscopeBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    var path = Path.of(arguments[1]);
    switch (arguments[0]) {
      case "brenner" -> brenner(path);
      case "autofocus" -> autofocus();
      case "tissue" -> tissue(path, Integer.parseInt(arguments[2]));
      case "optics" -> optics(path, Integer.parseInt(arguments[2]));
      default -> scan(path, Integer.parseInt(arguments[2]));
    }
    // ImageJ's blur, which the simulator uses, leaves threads behind.
    System.exit(0);
  }

  private static void brenner(Path file) throws IOException {
    var frame = new short[SIDE * SIDE];
    ByteBuffer.wrap(Files.readAllBytes(file))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asShortBuffer()
        .get(frame);
    var all = new Region(0, 0, SIDE, SIDE);
    for (var measure : Brenner.values()) {
      Timing.report(measure + "_ms", 1001, () -> measure.score(frame, SIDE, all));
      System.out.println(measure + " " + measure.score(frame, SIDE, all));
    }
  }

  private static void autofocus() {
    Map.of(
            "alone", FocusTrials.alone(FocusTrials::sweep),
            "alone_brent", FocusTrials.alone(FocusTrials::brent),
            "scan", FocusTrials.inScans(FocusTrials::follow),
            "scan_brent", FocusTrials.inScans(FocusTrials::brent))
        .forEach(
            (name, tally) -> {
              System.out.println(name + "_found " + tally.found());
              System.out.println(name + "_missed " + tally.silentMisses());
              System.out.println(name + "_exposures " + tally.exposures());
            });
  }

  private static void tissue(Path folder, int slides) throws IOException {
    var trials = new ArrayList<TissueTrial>();
    for (int seed = 1; seed <= slides; seed++) {
      try (var scratch = new TemporaryFolder(Files.createTempDirectory(folder, "slide"))) {
        trials.add(TissueTrial.run(scratch.path(), seed, /* quick= */ false));
      }
    }
    var pieces = trials.stream().flatMap(trial -> trial.pieces().stream()).toList();
    System.out.println("pieces " + pieces.size());
    System.out.println(
        "under_130_um " + pieces.stream().filter(piece -> piece.widthUm() < 130).count());
    System.out.println(
        "narrowest_um "
            + pieces.stream().mapToDouble(TissueTrial.Piece::widthUm).min().orElseThrow());
    System.out.println("missed " + pieces.stream().filter(piece -> piece.imaged() == 0).count());
    System.out.println(
        "least_imaged "
            + pieces.stream().mapToDouble(TissueTrial.Piece::imaged).min().orElseThrow());
    System.out.println("fields " + trials.stream().mapToInt(TissueTrial::fields).sum());
    System.out.println("looks " + trials.stream().mapToInt(TissueTrial::looks).sum());
    System.out.println("visited " + trials.stream().mapToInt(TissueTrial::visited).sum());
  }

  private static void optics(Path folder, int cameras) throws IOException {
    var trials = new ArrayList<OpticsTrial>();
    for (int seed = 1; seed <= cameras; seed++) {
      trials.add(OpticsTrial.run(folder, seed));
    }
    System.out.println(
        "size_percent "
            + trials.stream().mapToDouble(OpticsTrial::sizePercent).max().orElseThrow());
    System.out.println(
        "rotation_deg "
            + trials.stream().mapToDouble(OpticsTrial::rotationDeg).max().orElseThrow());
    System.out.println(
        "wrongly_mirrored " + trials.stream().filter(OpticsTrial::isWronglyMirrored).count());
  }

  /** Times from the start of the first field until the last is on the disk. */
  private static void scan(Path folder, int fields) {
    var microscope = new ReplayMicroscope();
    var limits = new Travel.Limits(-50_000, 50_000);
    var travel = new Travel(limits, limits, limits, ReplayMicroscope.GLASS, 0, 5);
    var heapMb = new ArrayList<Long>();
    long[] start = new long[3];
    Progress clock =
        (task, fraction) -> {
          if (start[0] == 0 && task.startsWith("Scanning")) {
            start[0] = System.nanoTime();
            start[1] = microscope.ownNs();
          }
          start[2] = System.nanoTime();
        };
    try (var rig = new Rig(microscope, travel, clock)) {
      var settings = ScanSettings.standard(new Layout.Grid(fields / 2, 2, null, null), "replayed");
      var done =
          new Scan(rig, settings, new ScanFolder(folder))
              .run(manifest -> heapMb.add(lastLiveHeap() >> 20));
      System.out.println("seconds " + (System.nanoTime() - start[0]) / 1e9);
      System.out.println("device_seconds " + (microscope.ownNs() - start[1]) / 1e9);
      System.out.println("last_write_seconds " + (System.nanoTime() - start[2]) / 1e9);
      System.out.println("taken " + done.fields(Field.Status.TAKEN).size());
      System.out.println(
          "heap_first_half_mb " + Collections.min(heapMb.subList(2, fields / 2 + 1)));
      System.out.println(
          "heap_second_half_mb " + Collections.min(heapMb.subList(fields / 2 + 1, fields + 1)));
    }
  }

  /** What the last collection left, without forcing one. */
  private static long lastLiveHeap() {
    return ManagementFactory.getPlatformMXBeans(com.sun.management.GarbageCollectorMXBean.class)
        .stream()
        .map(collector -> collector.getLastGcInfo())
        .filter(Objects::nonNull)
        .max(Comparator.comparingLong(info -> info.getEndTime()))
        .orElseThrow()
        .getMemoryUsageAfterGc()
        .values()
        .stream()
        .mapToLong(pool -> pool.getUsed())
        .sum();
  }
}
