package org.spectralmargins.image;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Everything about a cube but its size and samples.
 *
 * @param name what messages and windows call it, usually the file's name
 * @param pixelSizeUm NaN where unknown
 * @param properties the other entries of its header, with lower-case keys, kept for writing
 */
public record Metadata(
    String name,
    List<Channel> channels,
    double pixelSizeUm,
    Encoding encoding,
    Map<String, String> properties) {

  private static final String SIMULATED = "simulated";
  private static final String EXPOSURE = "exposure ms";
  private static final String QUANTITY = "derived quantity";

  /** In capitals, so that no file can state it. */
  private static final String REMARK = "REMARK";

  private static final List<Channel> RGB =
      Stream.of("red", "green", "blue").map(Channel::named).toList();

  public Metadata {
    channels = List.copyOf(channels);
    properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
  }

  /** Float samples of unknown pixel size. */
  public static Metadata of(String name, List<Channel> channels) {
    return new Metadata(name, channels, Double.NaN, Encoding.FLOAT, Map.of());
  }

  /** For a result on the same pixels: it keeps the pixel size and whether it is simulated. */
  public Metadata derive(List<Channel> newChannels) {
    Metadata derived = of(name, newChannels).withPixelSizeUm(pixelSizeUm);
    return isSimulated() ? derived.asSimulated() : derived;
  }

  /** For an 8-bit colour picture of the same pixels. */
  public Metadata deriveRgb() {
    return derive(RGB).withEncoding(Encoding.of(SampleType.UINT8).withScaleFactor(255));
  }

  public boolean isRgb() {
    return channels.equals(RGB) && encoding.type() == SampleType.UINT8;
  }

  public boolean isSimulated() {
    return Boolean.parseBoolean(properties.get(SIMULATED));
  }

  public Metadata asSimulated() {
    return withProperty(SIMULATED, "true");
  }

  /** The exposure that the header states, in our words or a camera maker's; NaN if it does not. */
  public double exposureMs() {
    return Stream.of(EXPOSURE, "tint", "shutter", "integration time", "exposure time", "exposure")
        .mapToDouble(
            key -> Numbers.parse(properties.getOrDefault(key, "").replaceAll("[{}]|\\s*ms$", "")))
        .filter(time -> time > 0)
        .findFirst()
        .orElse(Double.NaN);
  }

  /** What the user should be told of how its file was read. */
  public Optional<String> remark() {
    return Optional.ofNullable(properties.get(REMARK));
  }

  public Metadata withRemark(String sentence) {
    return withProperty(REMARK, remark().map(earlier -> earlier + " ").orElse("") + sentence);
  }

  public Metadata withoutRemark() {
    return withoutProperty(REMARK);
  }

  /** What its values are, if they are not light: such as "absorbance". */
  public Optional<String> quantity() {
    return Optional.ofNullable(properties.get(QUANTITY));
  }

  public Metadata withQuantity(String quantity) {
    return withProperty(QUANTITY, quantity.replaceAll("[{}\\s]+", " ").strip());
  }

  public Metadata withoutProperty(String key) {
    Map<String, String> fewer = new LinkedHashMap<>(properties);
    fewer.remove(key);
    return withProperties(fewer);
  }

  public Metadata withExposureMs(double milliseconds) {
    return withProperty(EXPOSURE, Numbers.format(milliseconds));
  }

  public List<String> channelNames() {
    return channels.stream().map(Channel::name).toList();
  }

  public boolean hasWavelengths() {
    return channels.stream().noneMatch(channel -> Double.isNaN(channel.wavelengthNm()));
  }

  public double[] wavelengthsNm() {
    return channels.stream().mapToDouble(Channel::wavelengthNm).toArray();
  }

  /** The places of the channels that are not flagged as bad, from the shortest wavelength up. */
  public int[] usableChannels() {
    return IntStream.range(0, channels.size())
        .filter(c -> channels.get(c).usable())
        .boxed()
        .sorted(Comparator.comparingDouble(c -> channels.get(c).wavelengthNm()))
        .mapToInt(c -> c)
        .toArray();
  }

  /** The name without a file's extension, for naming results. */
  public String stem() {
    return name.replaceFirst("(?<=.)\\.\\p{Alpha}\\w{1,3}$", "");
  }

  public Metadata withName(String newName) {
    return new Metadata(newName, channels, pixelSizeUm, encoding, properties);
  }

  public Metadata withChannels(List<Channel> newChannels) {
    return new Metadata(name, newChannels, pixelSizeUm, encoding, properties);
  }

  public Metadata withPixelSizeUm(double size) {
    return new Metadata(name, channels, size, encoding, properties);
  }

  public Metadata withEncoding(Encoding newEncoding) {
    return new Metadata(name, channels, pixelSizeUm, newEncoding, properties);
  }

  public Metadata withProperties(Map<String, String> newProperties) {
    return new Metadata(name, channels, pixelSizeUm, encoding, newProperties);
  }

  public Metadata withProperty(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(properties);
    more.put(key, value);
    return withProperties(more);
  }
}
