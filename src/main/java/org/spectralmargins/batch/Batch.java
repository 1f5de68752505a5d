package org.spectralmargins.batch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Claim;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.Model;

/** Does those slides of a list whose results are missing or out of date. */
public final class Batch {
  private Batch() {}

  /** Writes a folder for each slide, and then the summary and the index page. */
  @SuppressWarnings("try") // A claim is only held.
  public static BatchReport run(
      SlideList slides,
      Settings settings,
      Collection<Path> inputs,
      Runner runner,
      Progress progress) {
    Path output = settings.output().toPath();
    Output summary = Output.file(output.resolve(BatchReport.SUMMARY), inputs);
    Output index = Output.file(output.resolve(BatchReport.INDEX), inputs);
    Map<String, Outcome> outcomes = new HashMap<>();
    List<SlideTask> pending = new ArrayList<>();
    // With the folder in place, every slide is staged inside it.
    try (Model model = settings.open(progress);
        Claim unused =
            Claim.on(Files.createDirectories(output))
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "Another batch is writing to "
                                + output
                                + "; wait for it, or choose another folder."))) {
      for (SlideTask task : tasks(slides, settings, inputs)) {
        Receipt.earlier(task.folder(), task.fingerprint())
            .ifPresentOrElse(
                outcome -> outcomes.put(task.name(), outcome), () -> pending.add(task));
      }
      if (!pending.isEmpty()) {

        Iterator<Outcome> fresh = runner.run(pending, model, progress).iterator();
        pending.forEach(task -> outcomes.put(task.name(), fresh.next()));
      }
      BatchReport report = new BatchReport(slides, outcomes, outcomes.size() - pending.size());
      summary.write(report.table()::write);
      index.write(report.page()::write);
      return report;
    } catch (IOException e) {
      throw new UncheckedIOException(output + " could not be made (" + e.getMessage() + ").", e);
    }
  }

  private static List<SlideTask> tasks(
      SlideList slides, Settings settings, Collection<Path> inputs) {
    String ofSettings = Receipt.fingerprint(settings);
    Map<File, List<File>> byFolder =
        inputs.stream()
            .map(input -> input.toAbsolutePath().normalize().toFile())
            .filter(input -> input.getParentFile() != null)
            .collect(Collectors.groupingBy(File::getParentFile));
    List<SlideTask> tasks = new ArrayList<>();
    for (SlideList.Entry slide : slides.entries()) {
      File folder = settings.output().toPath().resolve(slide.name()).normalize().toFile();
      List<File> guarded = new ArrayList<>(byFolder.getOrDefault(folder, List.of()));
      slide.files().paths().forEach(path -> guarded.add(path.toFile()));
      tasks.add(
          new SlideTask(
              slide.name(),
              slide.files(),
              settings,
              Receipt.fingerprint(ofSettings, slide.files()),
              guarded));
    }
    return tasks;
  }
}
