package org.spectralmargins.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.pixels.PixelData;
import org.spectralmargins.learn.pixels.PixelOptions;
import org.spectralmargins.learn.pixels.Specimens;
import org.spectralmargins.learn.pixels.method.PixelClassifier;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.phantom.cervix.CervixPhantom;

/**
 * Times the classifiers of pixels on simulated specimens, and leaves the same pixels in a folder
 * for {@code scripts/benchmarks/pixels.py} to give to scikit-learn.
 */
public final class PixelBenchmark {
  private static final int PUBLISHED_PIXELS = 172_651;
  private static final int EPOCHS = 3;

  private PixelBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    var dataset =
        DatasetFile.read(Specimens.study(folder, Specimens.STUDY_SIZE, 160, 550), file -> {});
    var options = new PixelOptions(List.of("all"), new double[0], PUBLISHED_PIXELS + 100, 10);
    var data = PixelData.read(dataset, options, 1, Progress.NONE);
    var sample = data.joined().only(i -> i < PUBLISHED_PIXELS);
    var specimen = Specimens.measured(new CervixPhantom(99, 800, 600), 99, 550);
    Cube image = data.input().fit(specimen, "the model").features().inMemory(Progress.Task.NONE);

    for (var method : PixelMethod.values()) {
      var schedule = new PixelMethod.Schedule(10, EPOCHS, 1, Progress.Task.NONE, loss -> {});
      boolean isTree = method == PixelMethod.TREE;
      var fitted = new AtomicReference<PixelClassifier>();
      double ms =
          Timing.medianMs(isTree ? 11 : 3, () -> fitted.set(method.fit(sample, 2, schedule)));
      System.out.println(method.key() + "_fit " + (isTree ? ms : ms / EPOCHS));
      Cube probability =
          requireNonNull(fitted.get())
              .probabilities(image, image.metadata().derive(Channel.allNumbered(2)));
      Timing.report(method.key() + "_predict", 31, () -> probability.load(Progress.Task.NONE));
    }

    write(folder.resolve("sample.f32"), sample.values());
    Files.write(
        folder.resolve("labels.txt"),
        Arrays.stream(sample.labels()).mapToObj(Integer::toString).toList());
    write(folder.resolve("image.f32"), image.load(Progress.Task.NONE));
  }

  private static void write(Path file, float[]... planes) throws IOException {
    var bytes = ByteBuffer.allocate(Float.BYTES * planes.length * planes[0].length);
    Arrays.stream(planes).forEach(bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer()::put);
    Files.write(file, bytes.array());
  }
}
