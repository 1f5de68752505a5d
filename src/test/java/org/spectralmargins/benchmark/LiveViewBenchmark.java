package org.spectralmargins.benchmark;

import java.awt.EventQueue;
import java.awt.Toolkit;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import javax.swing.JFrame;
import javax.swing.RepaintManager;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.Progress;
import org.spectralmargins.imagej.LiveCanvas;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Habits;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.scan.live.LiveMicroscope;
import org.spectralmargins.scan.live.LiveSettings;
import org.spectralmargins.scan.live.Polarimeter;

/**
 * Runs Live View's own loop and canvas in a window, for {@code scripts/benchmarks/microscope.py}. A
 * frame counts once it has been drawn on the screen.
 */
final class LiveViewBenchmark implements LiveMicroscope.Listener {
  private static final double WARM_UP_S = 8;

  private final LiveMicroscope live;
  private final LiveCanvas canvas;
  private final AtomicBoolean isStale = new AtomicBoolean();
  private final List<Double> lagsMs = new CopyOnWriteArrayList<>();
  private final AtomicLong drawn = new AtomicLong();
  private Object last = List.of();

  private LiveViewBenchmark(
      RunningCamera devices, Optional<Polarimeter> polarimeter, double mostFramesPerSecond)
      throws Exception {
    var connection =
        new Connection(
            Profile.simulated(Simulation.DEFAULT), devices, Optional.empty(), 0, new Habits());
    live =
        new LiveMicroscope(
            connection,
            new LiveSettings(
                FocusSearch.Settings.DEFAULT,
                Optional.empty(),
                polarimeter,
                50,
                mostFramesPerSecond));
    canvas = new LiveCanvas(live.scene(), polarimeter.isPresent());
    EventQueue.invokeAndWait(
        () -> {
          var window = new JFrame();
          window.add(canvas);
          window.pack();
          window.setVisible(true);
        });
    // As after the first minutes, the calibration is not copied by each young collection.
    System.gc();
    live.setMapWidth(canvas.pictureWidth());
    live.start(this);
    sleep(WARM_UP_S);
  }

  public static void main(String[] arguments) throws Exception {
    double amount = Double.parseDouble(arguments[1]);
    switch (arguments[0]) {
      case "rate" -> rate(amount, Double.parseDouble(arguments[2]));
      case "mueller" -> mueller(amount, Boolean.parseBoolean(arguments[2]));
      default -> heap((long) amount, Integer.parseInt(arguments[2]));
    }
    System.exit(0);
  }

  private static void rate(double seconds, double framesPerSecond) throws Exception {
    var camera = new RunningCamera(noise(2048), 2048, 1000 / framesPerSecond);
    var view = new LiveViewBenchmark(camera, Optional.empty(), Double.POSITIVE_INFINITY);
    long before = view.drawn.get();
    sleep(seconds);
    System.out.println("drawn_per_second " + (view.drawn.get() - before) / seconds);
  }

  /** The phantom's frames come every 33 ms, and the calibration has a matrix for each pixel. */
  private static void mueller(double seconds, boolean everyPixel) throws Exception {
    var instrument = SimulatedPolarimeter.of(1);
    var counts =
        instrument.measure(new CervixPhantom(1, 800, 600).mueller(550), 0).load(Progress.Task.NONE);
    var frames = new ArrayList<short[]>();
    for (var plane : counts) {
      var frame = new short[plane.length];
      IntStream.range(0, frame.length).forEach(i -> frame[i] = (short) plane[i]);
      frames.add(frame);
    }
    var camera = new RunningCamera(frames, 800, 1000 / 30.0);
    var reconstruction =
        Reconstruction.of(
                instrument.analyzer(800, 600, 550), instrument.generator(800, 600, 550), true)
            .prepared(Progress.Task.NONE);
    var view =
        new LiveViewBenchmark(
            camera,
            Optional.of(new Polarimeter(List.of(reconstruction))),
            LiveSettings.SCREEN_RATE);
    if (everyPixel) {
      view.live.setMapWidth(800);
      sleep(WARM_UP_S / 2);
    }
    view.lagsMs.clear();
    sleep(seconds);
    var lags = view.lagsMs.stream().sorted().toList();
    System.out.println("maps_per_second " + lags.size() / seconds);
    System.out.println("median_ms " + lags.get(lags.size() / 2));
    System.out.println("p99_ms " + lags.get(lags.size() * 99 / 100));
    System.out.println("longest_ms " + lags.get(lags.size() - 1));
  }

  /** The frames come as fast as they are taken. */
  private static void heap(long frames, int side) throws Exception {
    var camera = new RunningCamera(noise(side), side, 0.001);
    var view = new LiveViewBenchmark(camera, Optional.empty(), Double.POSITIVE_INFINITY);
    System.out.println("before_kb " + view.heapAtRestKb());
    long before = camera.delivered();
    long drawnBefore = view.drawn.get();
    while (camera.delivered() - before < frames) {
      sleep(0.1);
    }
    System.out.println("after_kb " + view.heapAtRestKb());
    System.out.println("drawn " + (view.drawn.get() - drawnBefore));
  }

  private long heapAtRestKb() {
    return live.lend(
        Progress.NONE,
        () -> {
          sleep(0.5);
          System.gc();
          return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10;
        });
  }

  @Override
  public void changed() {
    if (!isStale.getAndSet(true)) {
      EventQueue.invokeLater(this::draw);
    }
  }

  @Override
  public void failed(Throwable failure) {
    failure.printStackTrace();
    Runtime.getRuntime().halt(1);
  }

  private void draw() {
    isStale.set(false);
    var scene = live.scene();
    canvas.display(scene);
    RepaintManager.currentManager(canvas).paintDirtyRegions();
    Toolkit.getDefaultToolkit().sync();
    Object newest = scene.maps().isEmpty() ? scene.picture() : scene.maps();
    if (!newest.equals(last)) {
      last = newest;
      drawn.incrementAndGet();
      scene.maps().stream()
          .findFirst()
          .ifPresent(map -> lagsMs.add((System.nanoTime() - map.exposedAtNs()) / 1e6));
    }
  }

  private static List<short[]> noise(int side) {
    var random = new SplittableRandom(1);
    var frame = new short[side * side];
    IntStream.range(0, frame.length)
        .forEach(i -> frame[i] = (short) random.nextGaussian(20_000, 2000));
    return List.<short[]>of(frame);
  }

  private static void sleep(double seconds) {
    for (long end = System.nanoTime() + (long) (seconds * 1e9); System.nanoTime() - end < 0; ) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }
}
