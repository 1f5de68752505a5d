package org.spectralmargins.benchmark;

import java.awt.geom.Line2D;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.live.LiveTraining;
import org.spectralmargins.live.PaintedDataset;
import org.spectralmargins.live.Preview;
import org.spectralmargins.network.dense.Backbone;
import org.spectralmargins.network.dense.LiveNetwork;
import org.spectralmargins.network.huggingface.Hub;
import org.spectralmargins.testing.Cli;

/**
 * Paints strokes as a user would, times what shows, and saves the model after 30 s. See live.py.
 */
public final class LiveBenchmark {
  private static final List<String> CLASSES = List.of("2", "1");
  private static final int PAUSE_MS = 1000;
  private static final int CORRECTION_CELLS = 6;

  /** A line may never be learned, if it lies on what looks just like the other class. */
  private static final long PATIENCE_NS = 10_000_000_000L;

  private LiveBenchmark() {}

  /**
   * Takes a dataset without labels, a table of straight strokes, the seconds to learn, and perhaps
   * an encoder.
   */
  public static void main(String[] arguments) throws Exception {
    var strokes = Cli.rowsOf(Files.readString(Path.of(arguments[1])));
    var backbone =
        arguments.length > 3
            ? Backbone.of(new Hub(System.getenv()).find(Path.of(arguments[3]), Progress.NONE), true)
            : null;
    try (var live =
        new LiveTraining(
            new PaintedDataset(Path.of(arguments[0])),
            CLASSES,
            0,
            new LiveNetwork.Settings(OptionalInt.empty(), backbone, 1))) {
      var image = live.state().slides().get(0).image();
      var pieces = live.state().preview().lookAt(image, image.bounds());
      // The first two strokes are of different classes, and each takes a second to draw.
      for (var stroke : strokes.subList(0, 2)) {
        Thread.sleep(PAUSE_MS);
        paint(live, stroke);
      }
      long start = System.nanoTime();
      System.out.println("first_s " + secondsUntil(start, () -> !pieces.isEmpty()));
      strokes.stream().skip(2).forEach(stroke -> paint(live, stroke));
      secondsUntil(start, () -> System.nanoTime() - start > 1e9 * Double.parseDouble(arguments[2]));
      System.out.println("steps " + live.state().network().steps());
      live.saveModel(Progress.NONE);
      var random = new Random(1);
      var seconds =
          IntStream.range(0, 9).mapToDouble(i -> correct(live, pieces, random)).sorted().toArray();
      System.out.println(
          "correction_s "
              + seconds[4]
              + "\nslowest_correction_s "
              + seconds[8]
              + "\nof_9_within_1_s "
              + Arrays.stream(seconds).filter(each -> each <= 1).count());
    }
  }

  private static void paint(LiveTraining live, Map<String, String> stroke) {
    var ends =
        Stream.of("x1", "y1", "x2", "y2")
            .map(stroke::get)
            .mapToDouble(Double::parseDouble)
            .toArray();
    live.paint(
        Integer.parseInt(stroke.get("slide")),
        stroke.get("class"),
        List.of(
            new Outline("", new Line2D.Double(ends[0], ends[1], ends[2], ends[3]), Palette.BLUE)));
  }

  /** Contradicts the network with a line on tissue, until most of that line shows its class. */
  private static double correct(
      LiveTraining live, Collection<Preview.Piece> pieces, Random random) {
    while (true) {
      var piece = List.copyOf(pieces).get(random.nextInt(pieces.size()));
      var tile = piece.probabilities().bounds();
      int cell = random.nextInt(tile.area());
      var line = new Region(tile.column(cell), tile.row(cell), CORRECTION_CELLS, 1);
      double before = positiveShare(pieces, line);
      if (tile.intersect(line).equals(line) && (before == 0 || before == 1)) {
        double px = piece.cellPx();
        long start = System.nanoTime();
        var drawn =
            new Line2D.Double(
                (line.x() + 0.5) * px,
                (line.y() + 0.5) * px,
                (line.right() - 0.5) * px,
                (line.y() + 0.5) * px);
        live.paint(0, CLASSES.get((int) before), List.of(new Outline("", drawn, Palette.BLUE)));
        double seconds =
            secondsUntil(
                start,
                () ->
                    Math.abs(positiveShare(pieces, line) - before) > 0.5
                        || System.nanoTime() - start > PATIENCE_NS);
        live.undo();
        long undone = System.nanoTime();
        secondsUntil(undone, () -> System.nanoTime() - undone > 1e6 * PAUSE_MS);
        return seconds;
      }
    }
  }

  /** NaN off the tissue. */
  private static double positiveShare(Collection<Preview.Piece> pieces, Region cells) {
    var tile = Tile.blank(cells, 1);
    pieces.forEach(piece -> piece.probabilities().read(cells, 0, tile.planes()));
    return IntStream.range(0, cells.area())
        .mapToDouble(i -> Math.rint(tile.planes()[0][i]))
        .average()
        .orElseThrow();
  }

  private static double secondsUntil(long start, BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      LockSupport.parkNanos(5_000_000);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
