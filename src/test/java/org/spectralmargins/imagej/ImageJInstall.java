package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.testing.Launcher;

/** A plain ImageJ with the built plugin installed as the manual says, run in a JVM of its own. */
record ImageJInstall(Path home) {
  static ImageJInstall in(Path folder) throws IOException {
    var home = Files.createDirectories(folder.resolve("ImageJ app"));
    var plugins = Files.createDirectories(home.resolve("plugins"));
    Files.copy(
        Launcher.TARGET.resolve("Spectral_Margins.jar"), plugins.resolve("Spectral_Margins.jar"));
    var engine = Files.createDirectories(home.resolve("spectral-margins-engine"));
    try (var jars = Files.list(Launcher.TARGET.resolve(engine.getFileName()))) {
      for (var jar : jars.toList()) {
        Files.copy(jar, engine.resolve(jar.getFileName()));
      }
    }
    return new ImageJInstall(home);
  }

  /**
   * Runs a macro without a display, and returns what it printed. The patcher, like Fiji, wants
   * plugins on the class path.
   */
  String runHeadless(Path macro, String argument) throws Exception {
    var patcher = jarOf("net.imagej.patcher.LegacyInjector");
    var classPath =
        List.of(
            patcher,
            jarOf("javassist.ClassPool"),
            jarOf("io.github.classgraph.ClassGraph"),
            home.resolve("plugins") + "/*");
    var options =
        List.of(
            "-Djava.awt.headless=true",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-javaagent:" + patcher + "=init");
    return run(
        List.of(),
        options,
        classPath,
        "ij.ImageJ",
        "-ijpath",
        home,
        "-batch",
        macro.toAbsolutePath(),
        argument);
  }

  /**
   * Runs a test's main class on a virtual screen. It has ImageJ, but our code only as the plugin.
   */
  String runOnDesktop(Class<?> main, Object... arguments) throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/bin/xvfb-run")), "the desktop test needs xvfb-run");
    return run(
        List.of(
            "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1100x1000x24 -nolisten tcp"),
        List.of(),
        List.of(
            Launcher.TARGET.resolve("test-classes").toString(),
            jarOf("org.assertj.core.api.Assertions")),
        Stream.concat(Stream.of(main.getName()), Stream.of(arguments)).toArray());
  }

  private String run(
      List<String> wrapper, List<String> options, List<String> jars, Object... arguments)
      throws Exception {
    var command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-Duser.home=" + home, "-Dplugins.dir=" + home, "-cp"));
    command.add(
        String.join(File.pathSeparator, jars)
            + File.pathSeparator
            + Launcher.TARGET.resolve("lib")
            + "/*");
    Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
    var log = home.resolve("log.txt");
    var process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    int status = Launcher.finish(process);
    assertThat(status).as(Files.readString(log)).isZero();
    return Files.readString(log);
  }

  private static String jarOf(String className) throws Exception {
    var type = Class.forName(className, false, ImageJInstall.class.getClassLoader());
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
