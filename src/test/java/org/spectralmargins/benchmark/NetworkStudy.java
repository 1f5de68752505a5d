package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.phantom.slide.SimulatedCamera;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.spectral.FlatField;
import org.spectralmargins.testing.Announcements;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/**
 * The study's five rows on simulated patients, and the same patients under other stains.
 *
 * <p>Arguments: a folder to work in, and then any of the rows' names; by default all of them.
 */
public final class NetworkStudy {
  private static final int SIDE_PX = 640;
  private static final double PIXEL_SIZE_UM = 2;
  private static final int BANDS = 12;
  private static final int TRAINING = 8;
  private static final int VALIDATION = 2;
  private static final int TEST = 4;

  private static final Map<String, String> ROWS = new LinkedHashMap<>();

  static {
    ROWS.put("timesformer", "--model timesformer");
    ROWS.put("timesformer-none", "--model timesformer --augment none");
    ROWS.put("convnext", "--model convnext");
    ROWS.put("vit-rgb", "--model vit");
    ROWS.put("convnext-rgb", "--model convnext --bands rgb");
    ROWS.put("timesformer-published", "--model timesformer --augment published");
    ROWS.put("vit-rgb-published", "--model vit --augment published");
    ROWS.put("convnext-rgb-published", "--model convnext --bands rgb --augment published");
    ROWS.put("convnext-none", "--model convnext --augment none");
    ROWS.put("convnext-published", "--model convnext --augment published");
  }

  /** Another laboratory's stain: its absorbance is scaled, and its peaks lie elsewhere. */
  private record Staining(String name, double strength, double shiftNm) {}

  private static final List<Staining> STAININGS =
      List.of(
          new Staining("same", 1, 0),
          new Staining("pale", 0.6, -10),
          new Staining("dark", 1.6, 10));

  private NetworkStudy() {}

  public static void main(String[] arguments) throws IOException {
    var folder = Files.createDirectories(Path.of(arguments[0]));
    for (var staining : STAININGS) {
      if (!Files.exists(folder.resolve(staining.name() + ".csv"))) {
        writeDataset(folder, staining);
      }
    }
    System.out.println("row,seconds,stain," + String.join(",", Metrics.NAMES));
    for (var row :
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : ROWS.keySet()) {
      var model = folder.resolve(row + ".zip");
      var train =
          new ArrayList<>(
              List.of(
                  "train",
                  "--dataset",
                  folder.resolve("same.csv").toString(),
                  "--positive",
                  "Tumour",
                  "--patch",
                  "48",
                  "--output",
                  model.toString()));
      train.addAll(List.of(ROWS.get(row).split(" ")));
      long start = System.nanoTime();
      var announced = new Announcements();
      System.err.println(announced.run(train.toArray()).err() + announced.text());
      long seconds = (System.nanoTime() - start) / 1_000_000_000;
      for (var staining : STAININGS) {
        var scores =
            Cli.ok(
                    "evaluate",
                    "--dataset",
                    folder.resolve(staining.name() + ".csv"),
                    "--model",
                    model,
                    "--refine",
                    false)
                .rows();
        var last = scores.get(scores.size() - 1);
        System.out.printf(
            "%s,%s,%s,%s%n",
            row,
            seconds,
            staining.name(),
            Metrics.NAMES.stream().map(last::get).collect(Collectors.joining(",")));
      }
    }
  }

  private static void writeDataset(Path folder, Staining staining) throws IOException {
    var wavelengths = IntStream.range(0, BANDS).mapToDouble(b -> 467 + 23 * b).toArray();
    var shifted = Arrays.stream(wavelengths).map(nm -> nm - staining.shiftNm()).toArray();
    var camera = new SimulatedCamera(1);
    var rows = new ArrayList<List<Object>>();
    for (int i = staining.strength() == 1 ? 0 : TRAINING + VALIDATION;
        i < TRAINING + VALIDATION + TEST;
        i++) {
      var slide = new SimulatedSlide(500 + i, SIDE_PX * PIXEL_SIZE_UM, SIDE_PX * PIXEL_SIZE_UM);
      var stained =
          slide
              .transmittance(PIXEL_SIZE_UM, shifted)
              .map(
                  slide.transmittance(PIXEL_SIZE_UM, wavelengths).metadata(),
                  (band, samples, count) -> {
                    for (int at = 0; at < count; at++) {
                      samples[at] = (float) Math.pow(samples[at], staining.strength());
                    }
                  });
      var raw = camera.expose(stained);
      var image = staining.name() + i + ".hdr";
      Cubes.save(
          new FlatField(raw, camera.white(raw), camera.dark(raw)).transmittance(),
          folder.resolve(image));
      RoiSetFile.write(slide.truth(PIXEL_SIZE_UM), Optional.empty(), folder.resolve(i + ".zip"));
      rows.add(
          List.of(
              image,
              i + ".zip",
              "patient " + i,
              i < TRAINING ? "train" : i < TRAINING + VALIDATION ? "validation" : "test"));
    }
    new Table(List.of("image", "labels", "patient", "split"), rows)
        .write(folder.resolve(staining.name() + ".csv"));
  }
}
