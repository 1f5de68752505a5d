package org.spectralmargins.commands.api;

import static java.util.Objects.requireNonNull;

import ij.ImagePlus;
import java.awt.Rectangle;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import net.imglib2.RandomAccessibleInterval;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.ImgLib2Cubes;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.ReferenceFiles;
import org.spectralmargins.io.Watch;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.report.Chart;
import org.spectralmargins.report.Figure;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.windows.Drawings;
import org.spectralmargins.windows.Source;
import org.spectralmargins.windows.Viewport;

/** One run of a command. It knows every file that was read, so that no output replaces one. */
public final class Session {
  private static final int MOST_REMARKS = 5;

  private final Frontend frontend;
  private final Set<Path> inputs = new HashSet<>();
  private final Watch watch = new Watch();
  private final Set<String> remarks = new LinkedHashSet<>();
  private Reading reading = Reading.PLAIN;
  private @Nullable Source input;
  private @Nullable ImagePlus window;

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
    reading = command.reading(this);
    return watch.during(() -> command.execute(this)).madeOf(input).after(remarks);
  }

  /** What the user has said of the images that their files do not. */
  public Reading reading() {
    return reading;
  }

  /** The slides of a dataset file. */
  public Dataset dataset(File file) {
    Dataset dataset = DatasetFile.read(file.toPath(), reading, this::read);
    dataset.slides().stream()
        .flatMap(slide -> slide.image().metadata().remark().stream())
        .limit(MOST_REMARKS)
        .forEach(remarks::add);
    return dataset;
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

  /** The command's main image. Without a source it is the active one. */
  public Cube image(@Nullable ImageSource source) {
    return input(source).cube();
  }

  /** The same, with where it came from. */
  public Source input(@Nullable ImageSource source) {
    Source stored = stored(source, Hints.Purpose.IMAGE);
    input = reading.equals(Reading.PLAIN) ? stored : stored.readAs(reading::apply);
    return input;
  }

  /** The same as it is stored, for a command that makes sense of its channels by itself. */
  public Source stored(@Nullable ImageSource source, Hints.Purpose purpose) {
    window =
        source == null
            ? frontend
                .activeImage()
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "There is no image: give \"input\", or open one in Fiji."))
            : windowOf(source).orElse(null);
    input = open(window == null ? requireNonNull(source) : new ImageSource(window), purpose);
    return input;
  }

  /** A second image of the same kind. */
  public Cube other(ImageSource source) {
    return reading.apply(open(source, Hints.Purpose.IMAGE).cube());
  }

  /** A white or dark reference. */
  public Cube reference(ImageSource source) {
    if (windowOf(source).isPresent() || source.name().isEmpty()) {
      return reading.applyToReference(open(source, Hints.Purpose.IMAGE).cube());
    }
    Cube cube = ReferenceFiles.open(read(source.name().get().toPath()), reading);
    cube.metadata().remark().ifPresent(remarks::add);
    return cube;
  }

  /** The main image before any calibration, if it is a picture of a calibrated one. */
  Cube asStored(Cube cube) {
    return input != null && input.cube().equals(cube) ? input.stored() : cube;
  }

  /** The colours of the main image's window, if that is a picture which stands for a cube. */
  public Optional<Cube> picture() {
    return Optional.ofNullable(window)
        .map(Viewport::of)
        .filter(Viewport::isPicture)
        .map(
            viewport ->
                viewport.step() == 1
                    ? ImagePlusCubes.toCube(requireNonNull(window))
                    : Colors.picture(requireNonNull(viewport.source()).cube()));
  }

  /** What the user has drawn for the main image's window, or else for the active one. */
  public Drawings drawings() {
    return new Drawings(
        window != null ? window : frontend.activeImage().orElse(null), frontend.collectedRois());
  }

  /** That of the main image, whose selection and overlay therefore concern it. */
  public Optional<ImagePlus> window() {
    return Optional.ofNullable(window);
  }

  /** The labels in a file; without one, what the user has drawn. */
  public Optional<Labels> labels(@Nullable File file) {
    return file == null ? drawings().regions() : Optional.of(Labels.open(read(file.toPath())));
  }

  /** The areas to measure in an image: its {@link #labels}, or else all of it. */
  public Labels regions(@Nullable File file, Cube image) {
    Labels regions =
        labels(file)
            .orElseGet(
                () -> OutlineLabels.of("image", new Rectangle(image.width(), image.height())))
            .on(image);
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
    requireApart(output, second);
    outputFile(second)
        .write(
            file -> {
              content.writeTo(file);
              if (output != null) {
                save(cube, output);
              }
            });
  }

  /** Saves an image, and another if a file is named for that too. */
  public void saveBoth(Cube first, File firstFile, Cube second, @Nullable File secondFile) {
    requireApart(secondFile, firstFile);
    save(first, firstFile);
    if (secondFile != null) {
      save(second, secondFile);
    }
  }

  private void requireApart(@Nullable File one, File other) {
    if (one != null && outputFile(one).path().equals(outputFile(other).path())) {
      throw new BadInputException(one + " is named for two results; give each its own file.");
    }
  }

  /** A file wins over a window of the same name. */
  public Optional<ImagePlus> windowOf(ImageSource source) {
    return source.value() instanceof ImagePlus given
        ? Optional.of(given)
        : source
            .name()
            .filter(name -> !name.exists())
            .flatMap(name -> frontend.imageTitled(name.getPath()));
  }

  private Source open(ImageSource source, Hints.Purpose purpose) {
    Optional<Source> shown = windowOf(source).map(Source::of);
    if (shown.isPresent()) {
      shown.get().file().ifPresent(this::read);
      return shown.get();
    }
    if (source.value() instanceof RandomAccessibleInterval<?> image) {
      return Source.of(ImgLib2Cubes.wrap(image, source.toString()));
    }
    Path file = source.name().orElseThrow().toPath();
    reading.files(file, purpose).forEach(this::read);
    Cube cube = reading.stored(file, purpose);
    cube.metadata().remark().ifPresent(remarks::add);
    return Source.of(cube.withMetadata(cube.metadata().withoutRemark()), file);
  }
}
