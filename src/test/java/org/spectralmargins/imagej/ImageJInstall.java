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

/**
 * A plain ImageJ with the built zip installed over it, run in a JVM of its own. It has TensorFlow 1
 * among its jars, as the users of StarDist and CSBDeep do.
 */
record ImageJInstall(Path home) {
  static ImageJInstall in(Path folder) throws Exception {
    var home = folder.resolve("ImageJ app");
    Files.createDirectories(home.resolve("plugins"));
    Files.copy(Path.of(jarOf("ij.ImageJ")), home.resolve("ij.jar"));
    var jars = Files.createDirectories(home.resolve("jars"));
    for (var jar : Launcher.TARGET.resolve("tensorflow-1").toFile().listFiles()) {
      Files.copy(jar.toPath(), jars.resolve(jar.getName()));
    }
    var install = new ImageJInstall(home);
    install.run(List.of(installer(), home, zip()));
    return install;
  }

  static Path installer() {
    assumeTrue(File.separatorChar == '/', "the tests start the POSIX installer");
    return Path.of("scripts/install-into-fiji").toAbsolutePath();
  }

  static Path zip() throws IOException {
    try (var files = Files.list(Launcher.TARGET)) {
      var zips =
          files.filter(file -> file.toString().matches(".*spectral-margins-[^/]*\\.zip")).toList();
      assumeTrue(zips.size() == 1, "the build made no zip, or several");
      return zips.get(0);
    }
  }

  /**
   * Runs a macro without a display, and returns what it printed. As in Fiji, there is one class
   * path.
   */
  String runHeadless(Path macro, String argument) throws Exception {
    var patcher = jarOf("net.imagej.patcher.LegacyInjector");
    var classPath =
        List.of(
            patcher,
            jarOf("javassist.ClassPool"),
            jarOf("io.github.classgraph.ClassGraph"),
            home + "/jars/*",
            home + "/plugins/*",
            home + "/lib/spectral-margins/base/*");
    var options =
        List.of(
            "-Djava.awt.headless=true",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-javaagent:" + patcher + "=init");
    return runJava(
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
    return runJava(
        List.of(
            "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24 -nolisten tcp"),
        List.of(),
        List.of(
            Launcher.TARGET.resolve("test-classes").toString(),
            jarOf("org.assertj.core.api.Assertions")),
        Stream.concat(Stream.of(main.getName()), Stream.of(arguments)).toArray());
  }

  /** Runs a program that must succeed, and returns what it printed. */
  String run(List<?> command) throws Exception {
    var log = Files.createTempFile(home.getParent(), "log", ".txt");
    var builder =
        new ProcessBuilder(command.stream().map(Object::toString).toList())
            .directory(home.getParent().toFile());
    int status =
        Launcher.finish(builder.redirectErrorStream(true).redirectOutput(log.toFile()).start());
    assertThat(status).as(Files.readString(log)).isZero();
    return Files.readString(log);
  }

  private String runJava(
      List<String> wrapper, List<String> options, List<String> jars, Object... arguments)
      throws Exception {
    var command = new ArrayList<Object>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java"));
    command.addAll(options);
    command.addAll(
        List.of(
            "-Duser.home=" + home,
            "-Djava.io.tmpdir=" + home.getParent(),
            "-Dplugins.dir=" + home,
            "-cp"));
    command.add(
        home.resolve("ij.jar") + File.pathSeparator + String.join(File.pathSeparator, jars));
    command.addAll(List.of(arguments));
    return run(command);
  }

  private static String jarOf(String className) throws Exception {
    var type = Class.forName(className, false, ImageJInstall.class.getClassLoader());
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
