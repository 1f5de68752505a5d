package org.spectralmargins.io.stack;

import ij.ImagePlus;
import ij.measure.Calibration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.Units;
import org.spectralmargins.io.envi.EnviHeader;
import org.spectralmargins.io.envi.EnviMetadata;

/**
 * Keeps {@link Metadata} where ImageJ keeps it up to date as users crop and split a stack: channels
 * in the slice labels, the pixel size in the calibration, and the rest in the Info text.
 */
public final class StackMetadata {
  private static final String BAD = " (bad)";
  private static final String MARK = "spectral margins format";
  private static final String FORMAT_VERSION = "1";
  private static final String TYPE = "sample type";

  private StackMetadata() {}

  public static String label(Channel channel) {
    String name = channel.name();
    double nm = channel.wavelengthNm();
    if (!Double.isNaN(nm) && Units.channel(name).wavelengthNm() != nm) {
      boolean saysNothingElse = name.matches("(?i)(band )?[\\d. ]+(nm|nanometers)?");
      name = Channel.at(nm).name() + (saysNothingElse ? "" : " " + name);
    }
    return channel.usable() ? name : name + BAD;
  }

  /** The text that holds what the samples mean, and the header's other entries. */
  public static String info(Metadata metadata, SampleType type) {
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put(MARK, FORMAT_VERSION);
    entries.put(TYPE, type.toString());
    entries.putAll(EnviMetadata.describeSamples(metadata));
    return new EnviHeader(metadata.name(), entries).format();
  }

  static void attach(Metadata metadata, SampleType type, ImagePlus image) {
    image.setProperty("Info", info(metadata, type));
    if (!Double.isNaN(metadata.pixelSizeUm())) {
      Calibration calibration = image.getCalibration();
      calibration.setUnit("micron");
      calibration.pixelWidth = metadata.pixelSizeUm();
      calibration.pixelHeight = metadata.pixelSizeUm();
    }
  }

  static double pixelSizeUm(Calibration calibration) {
    return Units.believedPixelSizeUm(
        calibration.pixelWidth, calibration.pixelHeight, calibration.getUnit());
  }

  /** The metadata of a stack, from the labels of its slices, its Info text and its pixel size. */
  public static Metadata read(
      String name,
      List<@Nullable String> labels,
      @Nullable String info,
      SampleType type,
      double pixelSizeUm) {
    Metadata metadata = Metadata.of(name, List.of()).withEncoding(Encoding.of(type));
    if (info != null && info.startsWith(MARK)) {
      EnviHeader header = EnviHeader.parse(name, info);
      // After Image > Type the old scale and levels describe samples that are gone.
      boolean sameSamples = header.text(TYPE).equals(type.toString());
      header.entries().keySet().removeAll(Set.of(MARK, TYPE));
      metadata = EnviMetadata.read(header, name, 0, type);
      metadata = sameSamples ? metadata : metadata.withEncoding(Encoding.of(type));
    }
    return metadata.withChannels(channels(labels)).withPixelSizeUm(pixelSizeUm);
  }

  private static List<Channel> channels(List<@Nullable String> labels) {
    List<Channel> channels = new ArrayList<>();
    for (String label : labels) {
      String name = label == null ? "" : label.lines().findFirst().orElse("").strip();
      Channel channel =
          name.isEmpty() ? Channel.numbered(channels.size()) : channel(name.replace(BAD, ""));
      channels.add(channel.withUsable(!name.endsWith(BAD)));
    }
    return channels;
  }

  /** A label that is only a number in the range of cameras is a wavelength too. */
  private static Channel channel(String label) {
    boolean bareWavelength = label.matches("([3-9]\\d\\d|[12]\\d{3})(\\.\\d+)?");
    return bareWavelength ? Channel.at(Double.parseDouble(label)) : Units.channel(label);
  }
}
