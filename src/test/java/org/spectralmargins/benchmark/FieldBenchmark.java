package org.spectralmargins.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.ReferenceFiles;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.map.ClassMap;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.phantom.slide.SimulatedCamera;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.spectral.FlatField;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** A raw field of the published geometry, for {@code scripts/benchmarks/field.py}. */
public final class FieldBenchmark {
  private static final int SIDE = 2000;
  private static final int BANDS = 84;
  private static final int FIELDS = 60;
  private static final double PIXEL_SIZE_UM = 0.556;

  private final Path folder;

  private FieldBenchmark(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] arguments) throws IOException {
    var benchmark = new FieldBenchmark(Path.of(arguments[0]));
    switch (arguments[1]) {
      case "prepare" -> benchmark.prepare();
      case "detect" -> benchmark.detect();
      case "batch" -> benchmark.batch();
      default -> benchmark.calibrate();
    }
  }

  /** A simulated field that is all tissue, about half of it tumour, and a model for it. */
  private void prepare() throws IOException {
    var nm =
        IntStream.range(0, BANDS).mapToDouble(band -> 467 + 254.0 * band / (BANDS - 1)).toArray();
    var slide = new SimulatedSlide(1, 2400, 2400);
    double originUm = 640;
    var camera = new SimulatedCamera(1);
    var raw = camera.expose(slide.transmittance(originUm, originUm, SIDE, SIDE, PIXEL_SIZE_UM, nm));
    Cubes.save(raw, folder.resolve("raw.hdr"));
    Cubes.save(camera.white(raw), folder.resolve("white.hdr"));
    Cubes.save(camera.dark(raw), folder.resolve("dark.hdr"));
    int origin = (int) (originUm / PIXEL_SIZE_UM);
    var truth = new OutlineLabels("truth", slide.truth(PIXEL_SIZE_UM), Optional.empty());
    var labels = truth.rasterize(new Region(origin, origin, SIDE, SIDE), 1);
    Cubes.save(
        Cubes.counts(SIDE, SIDE, 1, (x, y, band) -> labels[y * SIDE + x]),
        folder.resolve("labels.tif"));
    var dataset = folder.resolve("dataset.csv");
    Files.writeString(
        dataset, "image,labels,patient,white,dark\nraw.hdr,labels.tif,A,white.hdr,dark.hdr\n");
    Cli.ok(
        "train",
        "--dataset",
        dataset,
        "--positive",
        1,
        "--epochs",
        2,
        "--output",
        folder.resolve("model.zip"));
  }

  private void detect() {
    try (var model = Model.open(folder.resolve("model.zip"), Progress.NONE)) {
      Timing.report("start_up", 1, model::classifier);
      Timing.report("first_field", 1, () -> map(model));
      Timing.report("probabilities", 41, () -> map(model));
      var kept = new ArrayList<Detection>();
      Timing.report(
          "refined_margin",
          10,
          () -> kept.add(Detection.of(openField(), model, 0.5, true, Progress.NONE)));
      System.gc();
      var runtime = Runtime.getRuntime();
      System.out.println(
          "heap_mb_with_"
              + kept.size()
              + "_results "
              + ((runtime.totalMemory() - runtime.freeMemory()) >> 20));
    }
  }

  /** What each field of the second half adds to the command, with all of its files. */
  private void batch() throws IOException {
    var fields = Files.createTempDirectory(folder, "fields");
    var done = new ArrayList<Long>();
    for (int i = 0; i < FIELDS; i++) {
      Files.createLink(fields.resolve(i + ".img"), folder.resolve("raw.img"));
      Files.copy(folder.resolve("raw.hdr"), fields.resolve(i + ".hdr"));
    }
    Progress clock =
        (task, fraction) -> {
          synchronized (done) {
            if (task.startsWith("Slide " + (done.size() + 1) + " of")) {
              done.add(System.nanoTime());
            }
          }
        };
    var keys = new HashMap<>(Map.of("dataset", fields.toString(), "output", fields + " results"));
    Stream.of("white.hdr", "dark.hdr", "model.zip")
        .forEach(name -> keys.put(FileNames.stem(Path.of(name)), folder.resolve(name).toString()));
    assertThat(Catalog.named("batch").run(keys, () -> clock).complete()).isTrue();
    System.out.println(
        "in_batch " + (System.nanoTime() - done.get(FIELDS / 2)) / 1e6 / (FIELDS / 2.0));
  }

  private void calibrate() {
    var samples = new float[BANDS][SIDE * SIDE];
    var all = new Region(0, 0, SIDE, SIDE);
    Blocks.Visitor store = (region, band, planes) -> region.copy(planes[0], all, samples[band]);
    Timing.report(
        "to_memory", 7, () -> Blocks.forEach(openField(), Progress.Task.NONE, () -> store));
    var times = new double[3];
    for (int run = 0; run < times.length; run++) {
      times[run] = Timing.medianMs(1, () -> Cubes.save(openField(), folder.resolve("out.hdr")));
      Stream.of("out.hdr", "out.img")
          .forEach(name -> assertThat(folder.resolve(name).toFile().delete()).isTrue());
    }
    System.out.println("to_file " + Arrays.stream(times).sorted().toArray()[1]);
  }

  private ClassMap map(Model model) {
    return Mapper.map(
        openField(), model, Optional.of(new Predictor.Boundary(0, 0.5)), null, null, Progress.NONE);
  }

  private Cube openField() {
    Function<String, Cube> open =
        name -> ReferenceFiles.open(folder.resolve(name + ".hdr"), Reading.PLAIN);
    return new FlatField(
            CubeFiles.open(folder.resolve("raw.hdr")), open.apply("white"), open.apply("dark"))
        .transmittance();
  }
}
