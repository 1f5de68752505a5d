package org.spectralmargins.batch;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Watch;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.data.SlideFiles;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.map.TileJob;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.spectral.FlatField;

/**
 * One slide to do, with all that another machine needs to know.
 *
 * @param guarded the inputs of the batch that lie in this slide's folder of results
 */
public record SlideTask(
    String name, SlideFiles files, Settings settings, String fingerprint, List<File> guarded)
    implements Serializable {

  /** Detects and saves. Whatever goes wrong, short of being stopped, becomes the outcome. */
  public Outcome run(Model model, TileJob.@Nullable Runner runner, Progress progress) {
    try {
      Watch watch = new Watch();
      files.paths().forEach(watch::add);
      return watch.during(() -> save(detect(model, runner, progress), watch, progress));
    } catch (CancellationException stopped) {
      throw stopped;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (e instanceof WorkFailedException) {
        // The engine may have died, and the next slide then needs a new one.
        model.close();
      }
      return Outcome.failed(e);
    }
  }

  Path folder() {
    return settings.output().toPath().resolve(name);
  }

  private MarginReport detect(Model model, TileJob.@Nullable Runner runner, Progress progress) {
    Cube stored = files.stored();
    Optional<FlatField> flatField = files.flatField(stored);
    Cube image = flatField.map(FlatField::transmittance).orElse(stored);
    return MarginReport.of(
        Detection.of(image, model, settings.choices(), runner, progress), flatField, progress);
  }

  private Outcome save(MarginReport report, Watch watch, Progress progress) {
    List<Path> inputs = guarded.stream().map(File::toPath).toList();
    Output receipt = Output.file(Receipt.in(folder()), inputs);
    List<String> written =
        Output.folder(folder(), inputs)
            .watching(watch)
            .produce(
                stage -> {
                  report.write(stage, progress);
                  Files.deleteIfExists(receipt.path());
                  return FileNames.list(stage).stream().map(FileNames::name).toList();
                });
    Outcome outcome = Outcome.of(report.summary());
    receipt.write(new Receipt(fingerprint, written, outcome.summary())::write);
    return outcome;
  }
}
