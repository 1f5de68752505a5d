package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.testing.Cli;

/**
 * Prints the time that an imported network takes for a patch, and the peak memory of this JVM and
 * its engine together. Arguments: a Hugging Face folder with a patch.hdr in it, and the precision.
 */
public final class NetworkBenchmark {
  private NetworkBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    var patch = Path.of(arguments[0], "patch.hdr");
    var file = patch.resolveSibling("model.zip");
    Cli.ok(
        "import-model",
        "--input",
        arguments[0],
        "--like",
        patch,
        "--precision",
        arguments[1],
        "--output",
        file);
    try (var model = Model.open(file, Progress.NONE)) {
      var image = CubeFiles.open(patch);
      // Loading classifies a trial patch, which warms the network up.
      model.classifier();
      long start = System.nanoTime();
      var patches = Mapper.plain(image, model, Progress.NONE).prediction().patches().get().toList();
      System.out.println("ms " + (System.nanoTime() - start) / 1e6 / patches.size());
      System.out.println(
          "probability " + patches.get(0).probabilities()[model.card().positiveIndex()]);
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
