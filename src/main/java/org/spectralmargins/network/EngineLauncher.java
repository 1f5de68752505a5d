package org.spectralmargins.network;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.Installation;

/** Finds TensorFlow's jars, and starts a JVM that has them on its class path. */
final class EngineLauncher {
  /** A system property with more options for the engine's JVM, separated by spaces. */
  private static final String OPTIONS_PROPERTY = "margins.engine.options";

  private static final String MAIN = "org.spectralmargins.network.engine.EngineMain";

  private EngineLauncher() {}

  static Process start() throws IOException {
    Path code = Installation.code();
    List<String> command = new ArrayList<>();
    command.add(EngineJava.here().program().toString());
    command.addAll(
        List.of(
            // Standard output carries the replies, so the JVM must keep off it.
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:ErrorFile="
                + Path.of(System.getProperty("java.io.tmpdir"), "spectral-margins-crash-%p.log"),
            // The work is native. Compiling Java well would only take processor time from it.
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--enable-native-access=ALL-UNNAMED",
            "-Dorg.bytedeco.javacpp.maxPhysicalBytes=0"));
    Pattern.compile("\\s+")
        .splitAsStream(System.getProperty(OPTIONS_PROPERTY, ""))
        .filter(o -> !o.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-cp", code + File.pathSeparator + jars() + File.separator + "*", MAIN));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putIfAbsent("TF_CPP_MIN_LOG_LEVEL", "2");
    if (System.getProperty("os.arch").equals("amd64")) {
      // Left alone, TensorFlow uses oneDNN's fused kernels only with AVX-512. They gain on AVX2
      // too.
      builder.environment().putIfAbsent("TF_ENABLE_ONEDNN_OPTS", "1");
    }
    return builder.start();
  }

  private static Path jars() {
    Path folder = Installation.engineJars();
    if (!Files.isDirectory(folder)) {
      throw new WorkFailedException(
          "TensorFlow is missing from " + folder + "; unpack the Spectral Margins zip again.");
    }
    return folder;
  }
}
