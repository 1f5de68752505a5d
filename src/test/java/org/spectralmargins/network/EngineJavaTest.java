package org.spectralmargins.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineJavaTest {
  private static final Path OWN = Path.of("own");

  @TempDir Path shelf;

  private EngineJava on(String os, String arch) {
    return new EngineJava(os, arch, OWN, "", List.of(shelf));
  }

  private Path install(String folder, String arch, String version) throws IOException {
    var home = Files.createDirectories(shelf.resolve(folder).resolve("bin")).getParent();
    Files.writeString(
        home.resolve("release"), "JAVA_VERSION=\"%s\"\nOS_ARCH=\"%s\"\n".formatted(version, arch));
    return Files.createFile(home.resolve("bin/java"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zulu-21.jdk/Contents/Home", "openjdk/libexec/openjdk.jdk/Contents/Home"})
  void anIntelJavaOnAMacFindsAnArmOneThatIsNewEnough(String folder) throws IOException {
    install("a.jdk/Contents/Home", "x86_64", "21.0.1");
    install("b.jdk/Contents/Home", "aarch64", "1.8.0_402");
    var rosetta = on("Mac OS X", "x86_64");
    assertThatThrownBy(rosetta::program).hasMessageContaining("no ARM Java was found");
    assertThat(rosetta.tensorFlowRemedy().orElseThrow())
        .contains("Apple Silicon", EngineJava.PROPERTY);

    var arm = install(folder, "aarch64", "21.0.4");
    assertThat(rosetta.program()).isEqualTo(arm);
  }

  @Test
  void elsewhereTheEngineHasOurOwn() throws IOException {
    install("a.jdk/Contents/Home", "aarch64", "21");
    assertThat(List.of(on("Linux", "amd64"), on("Mac OS X", "aarch64")))
        .allMatch(java -> java.program().equals(OWN.resolve("bin/java")));
    assertThat(on("Mac OS X", "aarch64").microManagerRemedy().orElseThrow()).contains("Intel Java");
    assertThat(on("Linux", "aarch64").microManagerRemedy()).isEmpty();
  }
}
