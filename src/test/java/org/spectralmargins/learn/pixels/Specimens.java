package org.spectralmargins.learn.pixels;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.stream.Stream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.testing.Cubes;

/** Datasets of simulated Mueller images. */
public final class Specimens {
  public static final int STUDY_SIZE = 23;

  private Specimens() {}

  /** A specimen as the simulated polarimeter measures it, noise and all. */
  public static Cube measured(CervixPhantom specimen, int seed, double... wavelengthsNm) {
    return measured(SimulatedPolarimeter.of(1), specimen, seed, wavelengthsNm);
  }

  private static Cube measured(
      SimulatedPolarimeter instrument, CervixPhantom specimen, int seed, double... wavelengthsNm) {
    var sets = new ArrayList<Cube>();
    for (double nm : wavelengthsNm) {
      var raw = instrument.measure(specimen.mueller(nm), seed);
      int width = raw.width();
      int height = raw.height();
      var signal = new Signal(raw, instrument.dark(width, height, nm), null).cube();
      sets.add(
          Reconstruction.of(
                  instrument.analyzer(width, height, nm),
                  instrument.generator(width, height, nm),
                  true)
              .apply(signal));
    }
    return Wavelengths.join(sets).inMemory(Progress.Task.NONE);
  }

  /**
   * Of every four specimens, one is all healthy (class 1), one all CIN3 (class 2), and two mixed.
   */
  public static CervixPhantom specimen(int number, int width, int height) {
    return number % 4 < 2
        ? new CervixPhantom(number, width, height, number % 4)
        : new CervixPhantom(number, width, height);
  }

  /** Writes s1.hdr, s1_labels.tif and so on, and returns their dataset file. */
  public static Path study(Path folder, int count, int width, double... wavelengthsNm)
      throws IOException {
    return study(folder, SimulatedPolarimeter.of(1), 1, count, width, wavelengthsNm);
  }

  private static Path study(
      Path folder,
      SimulatedPolarimeter instrument,
      int first,
      int count,
      int width,
      double... wavelengthsNm)
      throws IOException {
    var dataset = new StringBuilder("image,labels,patient\n");
    for (int number = first; number < first + count; number++) {
      var specimen = specimen(number, width, width * 3 / 4);
      dataset.append(
          row(
              folder,
              "s" + number,
              measured(instrument, specimen, number, wavelengthsNm),
              specimen.labels()));
    }
    return Files.writeString(folder.resolve("dataset.csv"), dataset);
  }

  /**
   * Saves an image with its labels, and returns its line of a dataset, whose patient is its name.
   */
  public static String row(Path folder, String name, Cube image, Cube labels) {
    Cubes.save(image, folder.resolve(name + ".hdr"));
    Cubes.save(labels, folder.resolve(name + "_labels.tif"));
    return "%1$s.hdr,%1$s_labels.tif,%1$s\n".formatted(name);
  }

  /** A Mueller image from a formula for each of its 16 elements. */
  public static Cube mueller(int width, int height, Cubes.Formula formula) {
    var channels = Elements.MUELLER.stream().map(Channel::named).toList();
    return Cubes.of(width, height, 16, formula).withMetadata(Metadata.of("mueller", channels));
  }

  /**
   * Writes the study for a benchmark: a folder and the width of an image, and then perhaps a factor
   * on the noise, the first specimen's number and the wavelengths.
   */
  public static void main(String[] arguments) throws IOException {
    var more = Stream.of(arguments).skip(2).mapToDouble(Double::parseDouble).toArray();
    var given = more.length == 0 ? new double[] {1, 1, 550} : more;
    study(
        Path.of(arguments[0]),
        new SimulatedPolarimeter(1, LightPath.REFLECTION, given[0], 1),
        (int) given[1],
        STUDY_SIZE,
        Integer.parseInt(arguments[1]),
        Arrays.copyOfRange(given, 2, given.length));
  }
}
