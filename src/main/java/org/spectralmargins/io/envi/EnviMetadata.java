package org.spectralmargins.io.envi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.Units;

/** Translates between header entries and {@link Metadata}. TIFF stacks carry the same entries. */
public final class EnviMetadata {
  private static final String SCALE = "reflectance scale factor";
  private static final String NO_DATA = "data ignore value";
  private static final String SATURATION = "saturation value";
  private static final String FWHM = "fwhm";
  private static final Pattern NO_WAVELENGTH =
      Pattern.compile(
          "(?i)index|wave ?number|cm\\W{0,3}1|1/cm|cm\u207b|raman|hz\\b|\\bk?ev\\b|m/z");

  /** Entries that describe the binary or that {@link Metadata} has fields for. */
  private static final Set<String> UNDERSTOOD =
      Set.of(
          "samples",
          "lines",
          "bands",
          "header offset",
          "file type",
          "data type",
          "interleave",
          "byte order",
          "file compression",
          "major frame offsets",
          "minor frame offsets",
          "data file",
          "wavelength",
          "wavelength units",
          "band names",
          "bbl",
          "pixel size",
          SCALE,
          NO_DATA,
          "no data value",
          SATURATION);

  private EnviMetadata() {}

  public static Metadata read(EnviHeader header, String name, int bands, SampleType type) {
    Map<String, String> properties = new LinkedHashMap<>(header.entries());
    properties.keySet().removeAll(UNDERSTOOD);
    double nmPerUnit = nanometresPerUnit(header);
    if (nmPerUnit != 1 && properties.containsKey(FWHM)) {
      DoubleStream widths = Arrays.stream(header.numbers(FWHM)).map(width -> width * nmPerUnit);
      properties.put(FWHM, EnviHeader.formatList(widths.mapToObj(Numbers::format)));
    }
    Metadata metadata =
        new Metadata(
            name, channels(header, bands), pixelSizeUm(header), encoding(header, type), properties);
    if (Double.isNaN(nmPerUnit) && !header.text("wavelength").isEmpty()) {
      return metadata.withRemark(
          name + " lists its bands in another unit than a wavelength, so they have none.");
    }
    return header.text("pixel size").isEmpty() || !Double.isNaN(metadata.pixelSizeUm())
        ? metadata
        : metadata.withRemark(
            name
                + " gives its pixel size without a unit, or for oblong pixels, so it counts as"
                + " unknown.");
  }

  /** The entries for all but the channels and the pixel size, which TIFF keeps in its own way. */
  public static Map<String, String> describeSamples(Metadata metadata) {
    Map<String, String> entries = new LinkedHashMap<>(metadata.withoutRemark().properties());
    Encoding encoding = metadata.encoding();
    if (encoding.scaleFactor() != 1) {
      entries.put(SCALE, Numbers.format(encoding.scaleFactor(), 17));
    }
    if (!Double.isNaN(encoding.noData())) {
      entries.put(NO_DATA, Numbers.format(encoding.noData(), 17));
    }
    if (!Double.isNaN(encoding.saturation())) {
      entries.put(SATURATION, Numbers.format(encoding.saturation(), 17));
    }
    return entries;
  }

  static Map<String, String> describe(Metadata metadata) {
    Map<String, String> entries = describeSamples(metadata);
    List<Channel> channels = metadata.channels();
    if (!Double.isNaN(metadata.pixelSizeUm())) {
      String size = Numbers.format(metadata.pixelSizeUm());
      entries.put("pixel size", "{" + size + ", " + size + ", units=Micrometers}");
    }
    if (metadata.hasWavelengths()) {
      entries.put("wavelength units", "Nanometers");
      entries.put(
          "wavelength",
          EnviHeader.formatList(Arrays.stream(metadata.wavelengthsNm()).mapToObj(Numbers::format)));
    }
    entries.put("band names", EnviHeader.formatList(channels.stream().map(Channel::name)));
    if (!channels.stream().allMatch(Channel::usable)) {
      entries.put("bbl", EnviHeader.formatList(channels.stream().map(c -> c.usable() ? "1" : "0")));
    }
    return entries;
  }

  /** The given bands of a cube, with the header's other per-band lists cut to match. */
  public static Cube selectBands(Cube cube, int[] bands) {
    EnviHeader header = new EnviHeader(cube.name(), cube.metadata().properties());
    Map<String, String> kept = new LinkedHashMap<>(header.entries());
    if (bands.length < cube.channelCount()) {
      kept.remove("default bands");
      for (String key : List.copyOf(kept.keySet())) {
        List<String> items = header.list(key);
        if (items.size() == cube.channelCount() && key.matches("fwhm|data .* values|solar .*")) {
          kept.put(key, EnviHeader.formatList(Arrays.stream(bands).mapToObj(items::get)));
        }
      }
    }
    Cube selected = cube.select(bands);
    return selected.withMetadata(selected.metadata().withProperties(kept));
  }

  private static List<Channel> channels(EnviHeader header, int bands) {
    double[] wavelengths = perBand(header, "wavelength", bands);
    double[] flags = perBand(header, "bbl", bands);
    double nmPerUnit = nanometresPerUnit(header);
    List<String> names = header.list("band names");
    List<Channel> channels = new ArrayList<>();
    for (int band = 0; band < bands; band++) {
      Channel channel =
          names.size() == bands ? Units.channel(names.get(band)) : Channel.numbered(band);
      if (wavelengths.length > 0 && !Double.isNaN(nmPerUnit)) {
        double nm = Numbers.round(wavelengths[band] * nmPerUnit);
        channel = names.size() == bands ? new Channel(channel.name(), nm, true) : Channel.at(nm);
      }
      channels.add(channel.withUsable(flags.length == 0 || flags[band] != 0));
    }
    return channels;
  }

  private static double[] perBand(EnviHeader header, String key, int bands) {
    double[] values = header.numbers(key);
    if (values.length != 0 && values.length != bands) {
      throw new BadInputException(
          "%s has %s bands but lists %s values in \"%s\"."
              .formatted(header.source(), bands, values.length, key));
    }
    return values;
  }

  /** NaN if the header's "wavelengths" are something else, such as band numbers. */
  private static double nanometresPerUnit(EnviHeader header) {
    String unit = header.text("wavelength units");
    String axis = header.list("z plot titles").stream().findFirst().orElse("");
    if (NO_WAVELENGTH.matcher(unit.matches("(?i)|unknown") ? axis : unit).find()) {
      return Double.NaN;
    }
    double stated = Units.micrometres(unit) * 1000;
    if (!Double.isNaN(stated)) {
      return stated;
    }
    // No camera works below 100 nm, so smaller numbers without a unit are micrometres.
    double longest = Arrays.stream(header.numbers("wavelength")).max().orElse(100);
    return longest < 100 ? 1000 : 1;
  }

  private static double pixelSizeUm(EnviHeader header) {
    List<String> items = header.list("pixel size");
    if (items.isEmpty()) {
      return Double.NaN;
    }
    String last = items.get(items.size() - 1);
    // ENVI's default unit is the metre, which is not what a microscopist means.

    String unit = last.matches("(?i)(units\\s*=)?[^\\d]+") ? last.replaceFirst(".*=", "") : "";
    try {
      double width = Double.parseDouble(items.get(0));
      boolean hasHeight = items.size() > 1 && items.get(1).matches("[\\d.].*");
      double height = hasHeight ? Double.parseDouble(items.get(1)) : width;
      return Units.pixelSizeUm(width, height, unit);
    } catch (NumberFormatException e) {
      throw header.invalid("pixel size", "like {0.5, 0.5, units=Micrometers}");
    }
  }

  private static Encoding encoding(EnviHeader header, SampleType type) {
    double scale = header.number(SCALE);
    if (scale <= 0) {
      throw header.invalid(SCALE, "above zero");
    }
    double stated = header.number(SATURATION);
    double bits = header.number("bit depth", "bitdepth", "bits per pixel");
    return new Encoding(
        type,
        Double.isNaN(scale) ? 1 : scale,
        header.number(NO_DATA, "no data value"),
        Double.isNaN(stated) ? Math.pow(2, bits) - 1 : stated);
  }
}
