package org.spectralmargins.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.spectralmargins.testing.Cli;

class CatalogTest {
  @Test
  void theMenuListsEveryCommandInOrder() throws IOException {
    var entries =
        Files.readAllLines(Path.of("plugins.config")).stream()
            .filter(line -> line.matches(".*Margins_Bridge\\(\"\\S*\"\\)"));

    assertThat(entries.map(line -> line.replaceFirst(".*?, \"(.*)\", .*\\(\"(.*)\"\\)", "$2 $1")))
        .containsExactlyElementsOf(
            Catalog.all().stream().map(command -> command.name() + " " + command.label()).toList());
  }

  @Test
  void theReferencePageIsUpToDate() {
    assertThat(Path.of("docs/commands.md"))
        .as("run: scripts/margins --reference > docs/commands.md")
        .hasContent(Cli.ok("--reference").out());
  }

  @Test
  void everyOptionIsExplained() {
    for (var command : Catalog.all()) {
      assertThat(command.options())
          .allMatch(
              option -> !option.label().isBlank() && option.help().endsWith("."), command.name());
    }
  }
}
