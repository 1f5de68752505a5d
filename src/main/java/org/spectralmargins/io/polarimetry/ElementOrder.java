package org.spectralmargins.io.polarimetry;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.polarimetry.Elements;

/** How a flat list of channels makes up a matrix. */
public enum ElementOrder {
  ROW_MAJOR,
  COLUMN_MAJOR;

  private static final String UNSTATED = "element order unstated";
  private static final String COLUMNS = "matrix columns";
  private static final Pattern INDEX = Pattern.compile("^(?:.*\\D)?(\\d)[_ ,]?(\\d)(\\.\\w+)?");

  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The channels of one wavelength row by row: by their names, or else by the order given. */
  public static Cube arrange(
      Cube set, int columns, @Nullable ElementOrder order, Consumer<String> notes) {
    Optional<Cube> byNames = byNames(set, columns);
    if (byNames.isPresent()) {
      return byNames.get();
    }
    if (order != null) {
      return order.toRows(set, columns);
    }
    if (mustBeGiven(set)) {
      throw new BadInputException(
          "%s does not say whether its elements run along rows or columns; set \"order\" to row-major or column-major."
              .formatted(set.name()));
    }
    notes.accept(
        set.name()
            + " does not name its elements, so they are read row by row; \"order\" changes that.");
    return set;
  }

  /** The channels of one wavelength, which are in this order, row by row. */
  public Cube toRows(Cube set, int columns) {
    int rows = set.channelCount() / columns;
    return this == ROW_MAJOR
        ? set
        : set.select(
            IntStream.range(0, rows * columns)
                .map(k -> k % columns * rows + k / columns)
                .toArray());
  }

  /** The channels row by row, if their names give each a row and column, from 0 or from 1. */
  static Optional<Cube> byNames(Cube set, int columns) {
    List<String> names = set.metadata().channelNames();
    return places(names, set.channelCount() / columns, columns).map(set::select);
  }

  /** Where each element, row by row, stands among names such as m00 or MM_11.dat. */
  static Optional<int[]> places(List<String> names, int rows, int columns) {
    List<String> indices =
        names.stream().map(name -> INDEX.matcher(name).replaceFirst("$1$2")).toList();
    return IntStream.of(0, 1)
        .mapToObj(
            base ->
                IntStream.range(0, rows * columns)
                    .map(k -> indices.indexOf((k / columns + base) + "" + (k % columns + base)))
                    .toArray())
        .filter(places -> Arrays.stream(places).allMatch(place -> place >= 0))
        .findFirst();
  }

  /** Whether the format is written in both orders so often that neither may be assumed. */
  private static boolean mustBeGiven(Cube set) {
    return set.metadata().properties().containsKey(UNSTATED);
  }

  /** How many columns the file gives its matrix; none for a flat list. */
  public static Optional<Integer> statedColumns(Cube set) {
    return Optional.ofNullable(set.metadata().properties().get(COLUMNS)).map(Integer::valueOf);
  }

  /** For channels that the format itself puts row by row. */
  public static Metadata markShape(Metadata metadata, int rows, int columns) {
    List<Channel> channels =
        Elements.names("e", rows, columns).stream().map(Channel::named).toList();
    return metadata.withChannels(channels).withProperty(COLUMNS, Integer.toString(columns));
  }

  public static Metadata unmarked(Metadata metadata) {
    return metadata.withoutProperty(UNSTATED).withoutProperty(COLUMNS);
  }

  public static Metadata markUnstated(Metadata metadata) {
    return metadata.withProperty(UNSTATED, "true");
  }
}
