package org.spectralmargins.windows;

import ij.ImagePlus;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.stack.ImagePlusCubes;

/**
 * An image that a command was given.
 *
 * @param stored the cube as it was opened. It differs from {@code cube} for a picture of a cube
 *     that was calibrated on the way.
 * @param file that of the stored cube
 * @param slide the same for all images on the same pixels, such as a cube and its picture
 */
public record Source(Cube cube, Cube stored, Optional<Path> file, String slide) {
  private static final String SLIDE = "spectral-margins-slide";

  private record Family(String slide, int width, int height) {}

  public static Source of(Cube cube, Path file) {
    return new Source(cube, cube, Optional.of(file), nameOf(file));
  }

  /** One that has neither a file nor a window. */
  public static Source of(Cube cube) {
    return new Source(cube, cube, Optional.empty(), cube.name());
  }

  /** What a window stands for: its own pixels, unless it is a picture or an overview of a cube. */
  public static Source of(ImagePlus window) {
    Source behind = Viewport.of(window).requireTrueTo(window).source();
    if (behind != null) {
      return behind;
    }
    Cube cube = ImagePlusCubes.toCube(window);
    return new Source(cube, cube, fileOf(window), slideOf(window));
  }

  /** The {@link #slide} of a window, at no cost. */
  public static String slideOf(ImagePlus window) {
    return window.getProperty(SLIDE) instanceof Family family
            && family.width == window.getWidth()
            && family.height == window.getHeight()
        ? family.slide
        : fileOf(window).map(Source::nameOf).orElse(window.getID() + " " + window.getClass());
  }

  public static String nameOf(Path file) {
    return file.toAbsolutePath().normalize().toString();
  }

  /** The same slide, as an operator has changed it. */
  public Source as(Cube changed) {
    return new Source(changed, stored, file, slide);
  }

  /** The same, with what the user says of it applied to both of its cubes. */
  public Source readAs(UnaryOperator<Cube> reading) {
    Cube read = reading.apply(cube);
    return new Source(read, cube.equals(stored) ? read : reading.apply(stored), file, slide);
  }

  void adopt(ImagePlus window) {
    window.setProperty(SLIDE, new Family(slide, window.getWidth(), window.getHeight()));
  }

  private static Optional<Path> fileOf(ImagePlus window) {
    return Optional.ofNullable(window.getOriginalFileInfo())
        .filter(
            info -> info.directory != null && !info.directory.isEmpty() && info.fileName != null)
        .map(info -> new File(info.directory, info.fileName))
        .filter(File::exists)
        .map(File::toPath);
  }
}
