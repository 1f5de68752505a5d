package org.spectralmargins.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.envi.EnviHeader;
import org.spectralmargins.io.polarimetry.NumberTable;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.spectral.BandAxis;

/** Named spectra from a file: a table with a column for each, or ENVI's spectral library. */
public final class SpectralLibrary {
  private static final int MOST_SPECTRA = 1000;

  private SpectralLibrary() {}

  /** Each with a value for every channel of an image: interpolated, or else band for band. */
  public static Map<String, double[]> read(Path file, Metadata image) {
    Cube library =
        FileNames.extension(file).matches("csv|tsv|txt|xlsx")
            ? table(file)
            : CubeFiles.open(file).values();
    if (library.width() != 1 || library.height() > MOST_SPECTRA) {
      throw new BadInputException(
          "%s is no library of up to %s spectra.".formatted(file, MOST_SPECTRA));
    }
    List<String> names = new EnviHeader("", library.metadata().properties()).list("spectra names");
    double[][] weights = weights(library.metadata(), image);
    Map<String, double[]> spectra = new LinkedHashMap<>();
    for (int i = 0; i < library.height(); i++) {
      double[] own = Elements.at(library, 0, i);
      String name =
          i < names.size() && !spectra.containsKey(names.get(i))
              ? names.get(i)
              : "spectrum " + (i + 1);
      spectra.put(
          name,
          Arrays.stream(weights)
              .mapToDouble(
                  row ->
                      IntStream.range(0, own.length)
                          .filter(b -> row[b] != 0)
                          .mapToDouble(b -> row[b] * own[b])
                          .sum())
              .toArray());
    }
    return spectra;
  }

  private static double[][] weights(Metadata library, Metadata image) {
    int count = library.channels().size();
    if (!library.hasWavelengths() || !image.hasWavelengths()) {
      if (count != image.channels().size()) {
        throw new BadInputException(
            "%s and %s differ in their number of bands, and do not both have wavelengths."
                .formatted(library.name(), image.name()));
      }
      return MatrixUtils.createRealIdentityMatrix(count).getData();
    }
    BandAxis axis = new BandAxis(library);
    double[] wanted = new BandAxis(image).wavelengthsNm();
    if (!Arrays.stream(wanted).allMatch(axis::reaches)) {
      throw new BadInputException(
          "%s has %s, which do not cover the %s of %s; cut that down with Convert Cube."
              .formatted(
                  library.name(),
                  BandAxis.describe(axis.wavelengthsNm()),
                  BandAxis.describe(wanted),
                  image.name()));
    }
    return Arrays.stream(image.wavelengthsNm())
        .mapToObj(nm -> axis.fold(new double[] {nm}, new double[] {1}))
        .toArray(double[][]::new);
  }

  /** The first column holds the wavelengths. Plot Spectra's deviations are passed over. */
  private static Cube table(Path file) {
    List<CsvFile.Row> all =
        CsvFile.read(file, row -> !row.cell(1).isEmpty() && !row.cell(0).matches("(?s).*[;\t].*"));
    int first = (int) all.stream().takeWhile(row -> Double.isNaN(row.number(0))).count();
    if (first == all.size()) {
      throw new BadInputException(
          file + " has no rows of a wavelength and the values of its spectra.");
    }
    // A title above it is shorter, and a row of units comes after it.
    CsvFile.Row header =
        all.subList(0, first).stream()
            .filter(row -> !row.cell(all.get(first).cells().size() - 1).isEmpty())
            .findFirst()
            .orElse(first == 0 ? new CsvFile.Row(0, List.of()) : all.get(first - 1));
    List<CsvFile.Row> rows = all.subList(first, all.size());
    int[] columns =
        IntStream.range(1, rows.get(0).cells().size())
            .filter(c -> !header.cell(c).endsWith("_sd") && !rows.get(0).cell(c).isEmpty())
            .toArray();
    float[][] bands = new float[rows.size()][columns.length];
    for (int band = 0; band < bands.length; band++) {
      for (int i = 0; i < columns.length; i++) {
        bands[band][i] = (float) NumberTable.number(file, rows.get(band), columns[i]);
      }
    }
    double[] nm =
        WavelengthList.inNanometres(
            rows.stream().mapToDouble(row -> NumberTable.number(file, row, 0)).toArray());
    boolean areCounted = rows.get(0).number(0) % 1 == 0 && rows.get(0).number(0) <= 1;
    Metadata metadata =
        Metadata.of(
            FileNames.name(file),
            areCounted
                ? Channel.allNumbered(nm.length)
                : Arrays.stream(nm).mapToObj(Channel::at).toList());
    String names =
        EnviHeader.formatList(
            Arrays.stream(columns)
                .mapToObj(
                    c ->
                        header.cell(c).isEmpty()
                            ? "spectrum " + c
                            : header.cell(c).replaceFirst("_mean$", "")));
    return Cube.of(1, columns.length, metadata.withProperty("spectra names", names), bands);
  }
}
