package org.spectralmargins.microscope.micromanager;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.JsonFormat;

/**
 * What switches between bands or polarisation states.
 *
 * @param name the device or the group of presets
 * @param property the device's property, or empty
 * @param values for each state, its label, preset or value
 * @param settleMs the wait after the device says that it is ready
 */
public record Selector(
    Kind kind, String name, String property, List<String> values, double settleMs) {
  private static final Pattern SYNTAX =
      Pattern.compile("(?i)(?:(state|presets):([^=]+)|property:([^=:]+):([^=]+))(?:=(.+))?");
  private static final Pattern WAVELENGTH =
      Pattern.compile("(?<![\\d.])[1-9]\\d{2,3}(\\.\\d+)?(?!\\d)");

  /** How Micro-Manager knows it. */
  public enum Kind {
    @SerializedName("state")
    STATE,
    @SerializedName("presets")
    PRESETS,
    @SerializedName("property")
    PROPERTY
  }

  public Selector {
    JsonFormat.require(
        kind != null && name != null && property != null,
        "a selector lacks its kind, name or property");
    JsonFormat.require(settleMs >= 0, "a settle time is below 0");
    values = List.copyOf(values);
  }

  /**
   * Reads "state:Wheel", "presets:Group" or "property:Device:Name", each with an optional "=a,b".
   */
  public static Selector parse(String text, double settleMs, Core core) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw new BadInputException(
          "\"%s\" names no selector; write state:DEVICE, presets:GROUP or property:DEVICE:NAME."
              .formatted(text));
    }
    List<String> listed =
        parts.group(5) == null ? List.of() : List.of(parts.group(5).strip().split("\\s*,\\s*"));
    Selector selector =
        parts.group(1) == null
            ? new Selector(
                Kind.PROPERTY, parts.group(3).strip(), parts.group(4).strip(), listed, settleMs)
            : new Selector(
                Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
                parts.group(2).strip(),
                "",
                listed,
                settleMs);
    return listed.isEmpty() ? selector.withValues(selector.offered(core)) : selector;
  }

  /** The wavelength in a label such as "BP 550/10"; NaN if there is none. */
  static double wavelengthNm(String label) {
    Matcher number = WAVELENGTH.matcher(label);
    return number.find() ? Double.parseDouble(number.group()) : Double.NaN;
  }

  /** The wavelengths that the labels state, in rising order. */
  List<Double> statedWavelengthsNm() {
    return values.stream().map(Selector::wavelengthNm).filter(Double::isFinite).sorted().toList();
  }

  /** The states that give the wavelengths: by their labels where those tell, otherwise in order. */
  Selector forWavelengths(List<Double> wavelengthsNm) {
    if (values.isEmpty()) {
      return withValues(wavelengthsNm.stream().map(Numbers::format).toList());
    }
    List<String> named =
        wavelengthsNm.stream()
            .flatMap(nm -> values.stream().filter(value -> wavelengthNm(value) == nm).limit(1))
            .toList();
    return !named.isEmpty() && named.size() == wavelengthsNm.size() ? withValues(named) : this;
  }

  /** Refuses states that the devices do not have, or the wrong number of them. */
  void check(Core core, int count, String role) {
    List<String> offered = offered(core);
    for (String value : values) {
      if (kind != Kind.PROPERTY) {
        Vectors.requireAmong(value, offered, "state of " + name);
      }
    }
    if (values.size() != count || count == 0) {
      throw new BadInputException(
          "The %s needs %s states, but %s has %s; list those to use, as in %s=a,b,c."
              .formatted(role, count == 0 ? "some" : count, name, values.size(), name));
    }
  }

  /** Switches, and returns the devices that are now on their way. */
  List<String> select(Core core, int state) {
    String value = values.get(state);
    switch (kind) {
      case STATE -> core.setStateLabel(name, value);
      case PROPERTY -> core.setProperty(name, property, value);
      case PRESETS -> {
        // The core's own wait for a preset swallows time-outs.
        List<String> devices = settings(core, value).map(Core.Setting::getDeviceLabel).toList();
        core.setConfig(name, value);
        return devices;
      }
    }
    return List.of(name);
  }

  /** The shutters to which its presets switch the core. */
  Stream<String> shutters(Core core) {
    return values.stream()
        .filter(value -> kind == Kind.PRESETS)
        .flatMap(preset -> settings(core, preset))
        .filter(
            line ->
                line.getDeviceLabel().equals(Core.ITSELF)
                    && line.getPropertyName().equals("Shutter"))
        .map(Core.Setting::getPropertyValue);
  }

  Selector withSettleMs(double milliseconds) {
    return new Selector(kind, name, property, values, milliseconds);
  }

  private Stream<Core.Setting> settings(Core core, String value) {
    Core.Preset preset = core.getConfigData(name, value);
    return LongStream.range(0, preset.size()).mapToObj(preset::getSetting);
  }

  private List<String> offered(Core core) {
    if (kind == Kind.PRESETS) {
      Vectors.requireAmong(name, core.getAvailableConfigGroups(), "group of presets");
      return Vectors.list(core.getAvailableConfigs(name));
    }
    Vectors.requireAmong(name, core.getLoadedDevices(), "device");
    if (kind == Kind.PROPERTY && !core.hasProperty(name, property)) {
      throw new BadInputException("%s has no property \"%s\".".formatted(name, property));
    }
    return kind == Kind.STATE ? Vectors.list(core.getStateLabels(name)) : List.of();
  }

  private Selector withValues(List<String> newValues) {
    return new Selector(kind, name, property, newValues, settleMs);
  }
}
