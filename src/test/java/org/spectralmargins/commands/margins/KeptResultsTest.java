package org.spectralmargins.commands.margins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.cli.CommandLine;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Output;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

/** No result is lost, or mixed with another. */
class KeptResultsTest {
  @TempDir Path folder;
  private Path slide;
  private Path out;

  @BeforeEach
  void paint() throws IOException {
    slide =
        Cubes.save(
            Painting.forTraining().cube(),
            Files.createDirectory(folder.resolve("in")).resolve("a.hdr"));
    out = folder.resolve("out");
  }

  private List<String> arguments(String command, String key, Path input) throws IOException {
    return List.of(
        command,
        key,
        input.toString(),
        "--model",
        Painting.model().toString(),
        "--output",
        out.toString());
  }

  private static Progress once(Runnable action) {
    var done = new AtomicBoolean();
    return (task, fraction) -> {
      if (task.contains("tissue") && !done.getAndSet(true)) {
        action.run();
      }
    };
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anInputThatChangesFailsTheRun(boolean shrinks) throws IOException {
    var binary = slide.resolveSibling("a.img");
    Files.setLastModifiedTime(binary, FileTime.fromMillis(0));
    Runnable change =
        () -> {
          try (var file = new RandomAccessFile(binary.toFile(), "rw")) {
            file.write(new byte[4096]);
            file.setLength(shrinks ? 4096 : file.length());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    var run = Cli.run(once(change), arguments("detect", "--input", slide));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("a.img changed");
    assertThat(out).doesNotExist();
  }

  @Test
  void aSecondBatchIntoABusyFolderIsRefused() throws IOException {
    var batch = arguments("batch", "--dataset", slide.getParent());
    var second = new ArrayList<Cli>();

    var first = Cli.run(once(() -> second.add(Cli.run(Progress.NONE, batch))), batch);

    assertThat(first.status()).as(first.err()).isZero();
    assertThat(second.get(0).status()).isEqualTo(2);
    assertThat(second.get(0).err()).contains("Another batch");
    assertThat(Cli.run(Progress.NONE, batch).err()).contains("1 up to date");
  }

  @Test
  void aWriteClearsWhatAKillLeftButNotWhatIsBeingWritten() throws IOException {
    var left =
        Files.createDirectories(folder.resolve(".margins-" + UUID.randomUUID()).resolve("stage"));

    Output.file(folder.resolve("outer.txt"), List.of())
        .write(
            outer -> {
              Files.writeString(outer, "outer");
              Output.file(folder.resolve("inner.txt"), List.of())
                  .write(inner -> Files.writeString(inner, "inner"));
            });

    assertThat(left.getParent()).doesNotExist();
    assertThat(folder.resolve("outer.txt")).hasContent("outer");
  }

  @Test
  void aUserAtADialogIsAskedBeforeResultsAreReplaced() throws IOException {
    var refusing =
        new Frontend() {
          @Override
          public Progress progress() {
            return Progress.NONE;
          }

          @Override
          public void confirm(String question) {
            throw new CancellationException(question);
          }
        };
    var keys =
        Map.of(
            "input",
            slide.toString(),
            "model",
            Painting.model().toString(),
            "output",
            out.toString());
    Catalog.named("detect").run(keys, refusing);

    assertThatThrownBy(() -> Catalog.named("detect").run(keys, refusing))
        .hasMessageContaining("Replace them?");
  }

  @Test
  void aFailedWriteToStandardOutputIsAFailure() {
    var closed = new PrintStream(OutputStream.nullOutputStream());
    closed.close();

    assertThat(
            new CommandLine(closed, closed, Progress.NONE)
                .run(List.of("info", "--input", slide.toString())))
        .isEqualTo(1);
  }
}
