package org.spectralmargins.polarimetry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;

/**
 * Takes apart and puts together images that hold the same set of channels at several wavelengths.
 *
 * <p>In such a stack the channels are called "550 nm m00" and so on. An image of one wavelength has
 * the plain names, and keeps its wavelength as a property.
 */
public final class Wavelengths {
  private static final String KEY = "illumination nm";

  private Wavelengths() {}

  /** The wavelength of an image that has only one; NaN where unknown. */
  public static double of(Metadata set) {
    double[] stated = Arrays.stream(set.wavelengthsNm()).distinct().toArray();
    String property = set.properties().getOrDefault(KEY, "");
    if (property.matches("\\d+(\\.\\d+)?")) {
      return Double.parseDouble(property);
    }
    return stated.length == 1 ? stated[0] : Double.NaN;
  }

  /** The metadata of an image of one wavelength, which may be NaN. */
  public static Metadata at(double nm, Metadata set) {
    Map<String, String> properties = new LinkedHashMap<>(set.properties());
    properties.remove(KEY);
    if (!Double.isNaN(nm)) {
      properties.put(KEY, Numbers.format(nm));
    }
    List<Channel> plain =
        set.channels().stream()
            .map(c -> Channel.named(c.name().replaceFirst("^[\\d.]+ nm (?=\\S)", "")))
            .toList();
    return set.withChannels(plain).withProperties(properties);
  }

  /** For a result on the same pixels and at the same wavelength. */
  public static Metadata derive(Metadata set, List<String> names) {
    return at(of(set), set.derive(names.stream().map(Channel::named).toList()));
  }

  /** The names of a stack's channels without their wavelength or number, each once. */
  public static List<String> plainNames(List<String> names) {
    return names.stream()
        .map(name -> name.replaceFirst("^([\\d.]+ nm |set \\d+ )", ""))
        .distinct()
        .toList();
  }

  /** How many channels in a row share a wavelength, or {@code otherwise} if none is stated. */
  public static int channelsPerSet(Metadata stack, int otherwise) {
    double[] nm = stack.wavelengthsNm();
    int run = (int) Arrays.stream(nm).takeWhile(each -> each == nm[0]).count();
    return run > 1 ? run : otherwise;
  }

  /** The sets of {@code size} channels, one a wavelength. */
  public static List<Cube> split(Cube stack, int size) {
    int count = stack.channelCount();
    if (count % size != 0) {
      throw new BadInputException(
          "%s has %s channels, not %s for each wavelength.".formatted(stack.name(), count, size));
    }
    List<Cube> sets = new ArrayList<>();
    for (int first = 0; first < count; first += size) {
      Cube set =
          count == size ? stack : stack.select(IntStream.range(first, first + size).toArray());
      if (set.metadata().hasWavelengths() && Double.isNaN(of(set.metadata()))) {
        throw new BadInputException(
            "%s is a spectral cube: it does not have %s channels in a row for each wavelength."
                .formatted(stack.name(), size));
      }
      sets.add(set.withMetadata(at(of(set.metadata()), set.metadata())));
    }
    return sets;
  }

  /** One stack of the sets. Those without a wavelength are numbered. */
  public static Cube join(List<Cube> sets) {
    if (sets.size() == 1) {
      return sets.get(0);
    }
    List<Channel> channels = new ArrayList<>();
    for (int i = 0; i < sets.size(); i++) {
      double nm = of(sets.get(i).metadata());
      String prefix = Double.isNaN(nm) ? "set " + (i + 1) : Channel.at(nm).name();
      for (Channel channel : sets.get(i).metadata().channels()) {
        channels.add(new Channel(prefix + " " + channel.name(), nm, true));
      }
    }
    Cube stack = Concatenation.of(sets);
    return stack.withMetadata(at(Double.NaN, stack.metadata()).withChannels(channels));
  }

  /**
   * The one of {@code offered} that goes with set {@code index} of {@code wanted}: by wavelength
   * where both state it, otherwise by place.
   */
  public static Cube match(List<Cube> offered, List<Cube> wanted, int index) {
    double nm = of(wanted.get(index).metadata());
    Cube first = offered.get(0);
    if (!Double.isNaN(nm) && !Double.isNaN(of(first.metadata()))) {
      return find(offered, nm)
          .orElseThrow(
              () ->
                  new BadInputException(
                      "%s has nothing for %s nm, at which %s was taken."
                          .formatted(first.name(), Numbers.format(nm), wanted.get(index).name())));
    }
    if (offered.size() != wanted.size()) {
      throw new BadInputException(
          "%s holds %s wavelengths and %s holds %s; each needs its own, and \"wavelengths\" names them."
              .formatted(wanted.get(index).name(), wanted.size(), first.name(), offered.size()));
    }
    return offered.get(index);
  }

  /** The set that was taken at a wavelength. */
  public static Optional<Cube> find(List<Cube> sets, double nm) {
    return sets.stream().filter(set -> Math.abs(of(set.metadata()) - nm) < 0.5).findFirst();
  }
}
