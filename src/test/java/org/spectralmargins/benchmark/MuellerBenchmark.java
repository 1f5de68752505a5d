package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;
import org.spectralmargins.testing.Cubes;

/**
 * Times the polarimetry of one 600 x 800 frame, from memory to memory, and leaves its inputs and
 * results in a folder for {@code scripts/benchmarks/mueller.py} to give to the peers.
 */
public final class MuellerBenchmark {
  private static final int WIDTH = 800;
  private static final int HEIGHT = 600;
  private static final double NM = 550;
  private static final Progress.Task QUIET = Progress.Task.NONE;

  private MuellerBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    var instrument = SimulatedPolarimeter.of(1);
    var raw =
        instrument.measure(new CervixPhantom(1, WIDTH, HEIGHT).mueller(NM), 0).inMemory(QUIET);
    var dark = instrument.dark(WIDTH, HEIGHT, NM).inMemory(QUIET);
    var analyzer = instrument.analyzer(WIDTH, HEIGHT, NM).inMemory(QUIET);
    var generator = instrument.generator(WIDTH, HEIGHT, NM).inMemory(QUIET);
    var signal = new Signal(raw, dark, null).cube().inMemory(QUIET);
    var afresh = Reconstruction.of(analyzer, generator, true);
    var mueller = afresh.apply(signal).inMemory(QUIET);
    var rule = NegativeDeterminant.FLIP_SMALLEST;
    var maps = Decompositions.polarAndEigenvalues(mueller, rule, false);

    var symmetric = Decompositions.symmetric(mueller);
    var differential = Decompositions.differential(mueller);
    var stages = new LinkedHashMap<String, Cube>();
    stages.put("matrices", afresh.apply(signal));
    stages.put("lu_chipman", Decompositions.luChipman(mueller, rule));
    stages.put("symmetric", symmetric);
    stages.put("differential", differential);
    stages.put("eigenvalues", Decompositions.eigenvalues(mueller));
    stages.put(
        "together",
        Decompositions.polarAndEigenvalues(
            afresh.apply(new Signal(raw, dark, null).cube()), rule, false));
    stages.forEach((name, cube) -> report(name, cube, 41));
    // Three eigenvalues meet in every pixel of a noiseless retarder, which is the slowest case.
    var plate = Optics.retarder(50, 20);
    var pure = Cubes.of(WIDTH, HEIGHT, 16, (x, y, k) -> plate[k]);
    report("eigenvalues_worst_case", Decompositions.eigenvalues(pure), 3);

    for (var file :
        Map.of(
                "raw",
                raw,
                "dark",
                dark,
                "B",
                signal,
                "A",
                analyzer,
                "W",
                generator,
                "M",
                mueller,
                "maps",
                maps,
                "symmetric",
                symmetric,
                "differential",
                differential)
            .entrySet()) {
      CubeFiles.write(
          file.getValue(), Path.of(arguments[0], file.getKey() + ".hdr"), Progress.NONE);
    }
    var keys = new HashMap<>(Map.of("frame", "mirror"));
    Map.of("input", "raw", "dark", "dark", "analyzer", "A", "generator", "W", "maps", "out")
        .forEach((key, name) -> keys.put(key, Path.of(arguments[0], name + ".hdr").toString()));
    Timing.report("command", 61, () -> Catalog.named("mueller").run(keys, Frontend.SILENT));
  }

  /** Prints the median time to compute a cube into arrays that exist already, as the peers do. */
  private static void report(String name, Cube cube, int runs) {
    var result = new float[cube.channelCount()][WIDTH * HEIGHT];
    Blocks.Visitor store =
        (region, first, planes) -> {
          for (int i = 0; i < planes.length; i++) {
            region.copy(planes[i], cube.bounds(), result[first + i]);
          }
        };
    Timing.report(name, runs, () -> Blocks.forEach(cube, QUIET, () -> store));
  }
}
