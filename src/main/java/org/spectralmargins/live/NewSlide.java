package org.spectralmargins.live;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.ReferenceFiles;
import org.spectralmargins.learn.data.SlideFiles;
import org.spectralmargins.windows.Source;

/**
 * An image that is to be painted, and how a dataset can name it.
 *
 * @param white with {@code dark}, the files that calibrate it; null if it is taken as it is
 */
public record NewSlide(
    Source source, boolean isEdited, Reading reading, @Nullable File white, @Nullable File dark) {
  /** Another image, to be read and calibrated in the same way. */
  public NewSlide with(Source stored, boolean edited) {
    return new NewSlide(stored.readAs(reading::apply), edited, reading, white, dark);
  }

  /** Its place in a dataset, or -1. */
  public int placeIn(PaintedDataset dataset) {
    return source.file().filter(file -> isItsFile()).map(dataset::indexOf).orElse(-1);
  }

  /** As the network is to see it. */
  public Cube image() {
    return white == null
        ? source.cube()
        : ReferenceFiles.flatField(source.stored(), white, dark, reading).transmittance();
  }

  /** One that no file holds is saved beside the labels. */
  public SlideFiles files(PaintedDataset dataset, Progress progress) {
    boolean isStored = isItsFile();
    Path file = isStored ? source.file().orElseThrow() : dataset.store(base(), progress);
    return new SlideFiles(file.toFile(), white, dark, null, isStored ? reading : Reading.PLAIN);
  }

  private Cube base() {
    return white == null ? source.cube() : source.stored();
  }

  /** A window may have been cropped, converted or given a scale since it was opened. */
  private boolean isItsFile() {
    if (isEdited || source.file().isEmpty() || !base().equals(source.stored())) {
      return false;
    }
    try {
      Cube saved = reading.open(source.file().get());
      return saved.shape().equals(base().shape())
          && Double.compare(saved.metadata().pixelSizeUm(), base().metadata().pixelSizeUm()) == 0
          && Arrays.equals(saved.metadata().wavelengthsNm(), base().metadata().wavelengthsNm());
    } catch (BadInputException onlyImageJReadsIt) {
      return false;
    }
  }
}
