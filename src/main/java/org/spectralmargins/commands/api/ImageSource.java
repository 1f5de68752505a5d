package org.spectralmargins.commands.api;

import ij.ImagePlus;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import net.imglib2.RandomAccessibleInterval;
import org.spectralmargins.image.Cube;

/**
 * The value of a key that takes an image: a file, a window's title, an {@link ImagePlus} or any
 * ImgLib2 image. SciJava's command service finds these constructors by itself.
 */
public final class ImageSource {
  private final Object value;

  public ImageSource(File file) {
    this.value = file;
  }

  public ImageSource(String name) {
    this(Path.of(name));
  }

  public ImageSource(Path file) {
    this(new File(file.toString()));
  }

  public ImageSource(ImagePlus window) {
    this.value = window;
  }

  /** With the axes x, y and perhaps channel. */
  public ImageSource(RandomAccessibleInterval<?> image) {
    this.value = image;
  }

  /** The file or title; none for an image in memory. */
  public Optional<File> name() {
    return value instanceof File file ? Optional.of(file) : Optional.empty();
  }

  Object value() {
    return value;
  }

  @Override
  public String toString() {
    return value instanceof ImagePlus window
        ? window.getTitle()
        : value instanceof Cube cube ? cube.name() : name().map(File::getPath).orElse("the image");
  }
}
