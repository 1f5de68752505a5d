package org.spectralmargins.imagej;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.testing.Mutations;

class MacroOptionsMutationTest {
  @Test
  void damagedOptionsAreParsedOrRefused(@TempDir Path folder) throws IOException {
    var file =
        Files.writeString(
            folder.resolve("options"),
            "input=[my slides [2]/a.hdr] model='m 1.zip' threshold=0.5 refine");
    Mutations.check(
        file,
        () -> {
          try {
            MacroOptions.parse(Files.readString(file, StandardCharsets.ISO_8859_1));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
