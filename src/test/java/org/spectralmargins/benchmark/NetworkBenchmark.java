package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.map.Mapper;

/**
 * Prints the seconds that a model file takes for one patch, from Java arrays to probabilities, and
 * the peak memory of this JVM and its engine together. Arguments: the model, and an image to map.
 */
public final class NetworkBenchmark {
  private NetworkBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    try (var model = Model.open(Path.of(arguments[0]), Progress.NONE)) {
      var image = CubeFiles.open(Path.of(arguments[1]));
      // Loading classifies a trial patch, which warms the network up.
      model.classifier();
      long start = System.nanoTime();
      var patches = Mapper.plain(image, model, Progress.NONE).patches();
      System.out.println("seconds " + (System.nanoTime() - start) / 1e9 / patches.size());
      System.out.println("probability " + patches.get(0).probability());
      double gigabytes = peakGigabytes(ProcessHandle.current());
      for (var engine : ProcessHandle.current().children().toList()) {
        gigabytes += peakGigabytes(engine);
      }
      System.out.println("gigabytes " + gigabytes);
    }
  }

  /** Linux only. */
  private static double peakGigabytes(ProcessHandle process) throws IOException {
    var status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
    return Double.parseDouble(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) * 1024 / 1e9;
  }
}
