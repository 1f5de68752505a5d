package org.spectralmargins.commands.api;

import java.awt.Rectangle;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Watch;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.report.Chart;
import org.spectralmargins.report.Figure;

/** One run of a command. It knows every file that was read, so that no output replaces one. */
public final class Session {
  private final Frontend frontend;
  private final Set<Path> inputs = new HashSet<>();
  private final Watch watch = new Watch();

  public Session(Frontend frontend) {
    this.frontend = frontend;
  }

  public Frontend frontend() {
    return frontend;
  }

  public Progress progress() {
    return frontend.progress();
  }

  /** Every file that has been declared as an input. */
  public Set<Path> inputs() {
    return Collections.unmodifiableSet(inputs);
  }

  /** Shows figures while the command runs; none where nobody would see them. */
  public Optional<Consumer<Figure>> liveFigures() {
    return frontend.showsResults()
        ? Optional.of(figure -> frontend.showLive(new View.Annotated(figure, false)))
        : Optional.empty();
  }

  /** Shows a chart while the command runs, in place of an earlier one with the same title. */
  public void showLive(Chart chart) {
    frontend.showLive(new View.Curves(chart));
  }

  /** Runs a command, which fails if one of its inputs changes meanwhile. */
  public Results run(MarginsCommand command) {
    return watch.during(() -> command.execute(this));
  }

  /** Declares a file as an input. */
  public Path read(Path file) {
    protect(file);
    watch.add(file);
    return file;
  }

  /** Declares an input that the command watches by itself. */
  public void protect(Path file) {
    inputs.addAll(CubeFiles.parts(file));
  }

  /**
   * Declares the files in a network's folder as inputs, but not model files that were made of it.
   */
  public Path readFolder(Path folder) {
    FileNames.list(folder).stream()
        .filter(file -> !FileNames.extension(file).equals("zip"))
        .forEach(inputs::add);
    return folder;
  }

  /** The image in a file or in the window of that title; without a name, the active image. */
  public Cube image(@Nullable File name) {
    if (name == null) {
      return use(
          frontend
              .activeImage()
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "There is no image: give \"input\", or open one in Fiji.")));
    }
    Optional<Frontend.OpenImage> window =
        name.exists() ? Optional.empty() : frontend.imageTitled(name.getPath());
    return window.isPresent() ? use(window.get()) : CubeFiles.open(read(name.toPath()));
  }

  /** The labels in a file; without one, what the user has drawn. */
  public Optional<Labels> labels(@Nullable File file) {
    return file == null ? frontend.drawnLabels() : Optional.of(Labels.open(read(file.toPath())));
  }

  /** The areas to measure in an image: its {@link #labels}, or else all of it. */
  public Labels regions(@Nullable File file, Cube image) {
    Labels regions =
        labels(file)
            .orElseGet(
                () -> OutlineLabels.of("image", new Rectangle(image.width(), image.height())));
    regions.requireWithin(image);
    if (regions.classes().isEmpty()) {
      throw new BadInputException(regions.source() + " labels no area.");
    }
    return regions;
  }

  public Output outputFile(File file) {
    return Output.file(file.toPath(), inputs).watching(watch);
  }

  public Output outputFolder(File folder) {
    return Output.folder(folder.toPath(), inputs).watching(watch);
  }

  /** Saves an image that is a command's main result. Only where it is shown may it go unsaved. */
  public void save(Cube cube, @Nullable File output) {
    if (output != null) {
      CubeFiles.save(cube, outputFile(output), progress());
    } else if (!frontend.showsResults()) {
      throw new BadInputException("Give \"output\", the file to write.");
    }
  }

  /** As {@link #save}, with an optional second file that is kept only if the image is saved too. */
  public void saveWith(
      Cube cube, @Nullable File output, @Nullable File second, Output.Content content) {
    if (second == null) {
      save(cube, output);
      return;
    }
    if (output != null && outputFile(output).path().equals(outputFile(second).path())) {
      throw new BadInputException(output + " is named for two results; give each its own file.");
    }
    outputFile(second)
        .write(
            file -> {
              content.writeTo(file);
              if (output != null) {
                save(cube, output);
              }
            });
  }

  private Cube use(Frontend.OpenImage image) {
    image.file().ifPresent(this::read);
    return image.cube();
  }
}
