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
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.Model;

/** Does those slides of a list whose results are missing or out of date. */
public final class Batch {
  private Batch() {}

  /** Writes a folder for each slide, and then the summary and the index page. */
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
    try (Model model = settings.open(progress)) {
      for (SlideTask task : tasks(slides, settings, inputs)) {
        Receipt.earlier(task.folder(), task.fingerprint())
            .ifPresentOrElse(
                outcome -> outcomes.put(task.name(), outcome), () -> pending.add(task));
      }
      if (!pending.isEmpty()) {
        // With the folder in place, every slide is staged inside it.
        Files.createDirectories(output);
        Iterator<Outcome> fresh = runner.run(pending, model, progress).iterator();
        pending.forEach(task -> outcomes.put(task.name(), fresh.next()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(output + " could not be made (" + e.getMessage() + ").", e);
    }
    Output.removeAbandoned(output);
    pending.forEach(task -> Output.removeAbandoned(task.folder()));
    BatchReport report = new BatchReport(slides, outcomes, outcomes.size() - pending.size());
    summary.write(report.table()::write);
    index.write(report.page()::write);
    return report;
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
