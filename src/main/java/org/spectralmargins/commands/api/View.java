package org.spectralmargins.commands.api;

import ij.ImagePlus;
import ij.gui.Roi;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.live.LiveTraining;
import org.spectralmargins.live.NewSlide;
import org.spectralmargins.report.Chart;
import org.spectralmargins.report.Figure;
import org.spectralmargins.scan.live.LiveMicroscope;
import org.spectralmargins.windows.Pictures;

/** Something for Fiji to show in a window. */
public sealed interface View {
  /** None unless it is an image. */
  default Optional<ImagePlus> toImage(Pictures pictures) {
    return Optional.empty();
  }

  /** The values behind {@link #toImage}. */
  default Optional<Cube> toCube() {
    return Optional.empty();
  }

  /** Its outlines, in the pixels of the slide. */
  default Stream<Roi> rois() {
    return Stream.empty();
  }

  /** Whether it is a mere image, with nothing measured in it. */
  default boolean onlyShows() {
    return this instanceof Image;
  }

  /**
   * A cube as a virtual stack, or a colour picture.
   *
   * @param file where it is stored, if anywhere
   */
  record Image(Cube cube, Optional<Path> file) implements View {
    public Image(Cube cube) {
      this(cube, Optional.empty());
    }

    @Override
    public Optional<ImagePlus> toImage(Pictures pictures) {
      return Optional.of(pictures.of(cube, file));
    }

    @Override
    public Optional<Cube> toCube() {
      return Optional.of(cube);
    }
  }

  /** A label image, with a colour for each class. */
  record Classes(Cube labels) implements View {
    @Override
    public Optional<ImagePlus> toImage(Pictures pictures) {
      return Optional.of(pictures.ofClasses(labels));
    }

    @Override
    public Optional<Cube> toCube() {
      return Optional.of(labels);
    }
  }

  /** A picture with an overlay. Its outlines may go to the ROI Manager too. */
  record Annotated(Figure figure, boolean toRoiManager) implements View {
    /** A picture that stands for its cube. */
    public static Annotated picture(Cube picture, Cube of) {
      return new Annotated(
          new Figure(Extent.of(of), new Figure.Layer(picture, 1), null, List.of(), of), false);
    }

    @Override
    public Optional<ImagePlus> toImage(Pictures pictures) {
      return Optional.of(pictures.of(figure));
    }

    @Override
    public Optional<Cube> toCube() {
      return Optional.of(
          Objects.requireNonNullElse(figure.probability(), figure.picture()).image());
    }

    @Override
    public Stream<Roi> rois() {
      return figure.outlines().stream().map(each -> Rois.toRoi(each, Optional.of(figure.extent())));
    }

    @Override
    public boolean onlyShows() {
      return !toRoiManager && figure.outlines().isEmpty();
    }
  }

  /**
   * A stack with an overlay on each slice, as opaque as that channel of {@code tint}, from 0 to 1.
   */
  record Tinted(Cube stack, Cube tint) implements View {
    @Override
    public Optional<ImagePlus> toImage(Pictures pictures) {
      return Optional.of(pictures.tinted(stack, tint));
    }

    @Override
    public Optional<Cube> toCube() {
      return Optional.of(tint);
    }
  }

  /**
   * Labels for the user to edit: in the ROI Manager or, headless, in the active image's overlay.
   */
  record Editable(List<Outline> labels) implements View {
    @Override
    public Stream<Roi> rois() {
      return labels.stream().map(label -> Rois.toRoi(label, Optional.empty()));
    }
  }

  record Curves(Chart chart) implements View {}

  /** A plot of the spectrum under the cursor, in the cube's window or else in a new one. */
  record Probe(Cube cube, @Nullable ImagePlus window) implements View {}

  /** The window of a live microscope. It takes over the starting and the closing of it. */
  record Live(LiveMicroscope microscope, Optional<File> model) implements View {}

  /** A table beside the summary. */
  record Sheet(String title, Table table) implements View {}

  /**
   * The window in which a network is trained by painting. It takes over the closing of it.
   *
   * @param place that of the first slide to show, or -1 if {@code slide} has yet to be added
   * @param window in which that slide is open, if it is
   */
  record Painting(LiveTraining training, int place, NewSlide slide, @Nullable ImagePlus window)
      implements View {}
}
