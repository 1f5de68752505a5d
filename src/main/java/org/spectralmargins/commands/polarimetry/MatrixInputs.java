package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.polarimetry.ElementOrder;
import org.spectralmargins.io.polarimetry.FileSeries;
import org.spectralmargins.polarimetry.Wavelengths;

/** Opens one command's images, and puts each wavelength's elements row by row. */
final class MatrixInputs {
  private static final String PLACEHOLDER = "{nm}";

  private final Session session;
  private final @Nullable ElementOrder order;
  private final double[] wavelengthsNm;
  private final @Nullable Integer width;
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean hasReadSeries;

  MatrixInputs(
      Session session,
      @Nullable ElementOrder order,
      double[] wavelengthsNm,
      @Nullable Integer width) {
    this.session = session;
    this.order = order;
    this.wavelengthsNm = wavelengthsNm;
    this.width = width;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  void note(String sentence) {
    notes.add(sentence);
  }

  boolean hasReadSeries() {
    return hasReadSeries;
  }

  /** An image of matrices with so many rows and columns, as one cube for each wavelength. */
  List<Cube> matrices(@Nullable ImageSource name, int rows, int columns) {
    Cube stack = open(name, false);
    if (stack.channelCount() == rows * columns
        && stack.metadata().hasWavelengths()
        && Double.isNaN(Wavelengths.of(stack.metadata()))) {
      note(
          stack.name()
              + " gives each channel another wavelength, as a spectral cube does; they are"
              + " ignored.");
      stack = stack.withMetadata(Wavelengths.at(Double.NaN, stack.metadata()));
    }
    return named(Wavelengths.split(stack, rows * columns)).stream()
        .map(set -> arrange(set, columns))
        .toList();
  }

  /** A, whose states are rows, or W, as one cube for each wavelength. */
  List<Cube> states(ImageSource name, boolean areRows) {
    Cube stack = open(name, true);
    int count = stack.channelCount();
    int size =
        Wavelengths.channelsPerSet(
            stack.metadata(), count == 16 * wavelengthsNm.length ? 16 : count);
    if (size % 4 != 0 || size < 16) {
      throw new BadInputException(
          "%s has %s elements, not four for each of at least four states."
              .formatted(stack.name(), size));
    }
    return Wavelengths.split(stack, size).stream()
        .map(set -> arrange(set, areRows ? 4 : size / 4))
        .toList();
  }

  /** The dark frames for each of the sets, which have so many columns. All null without a file. */
  List<@Nullable Cube> darks(@Nullable ImageSource name, List<Cube> sets, int columns) {
    if (name == null) {
      note("No dark frame was given, so the dark level is taken as 0.");
      return Collections.nCopies(sets.size(), null);
    }
    Cube stack = open(name, false);
    int count = stack.channelCount();
    int size = sets.get(0).channelCount();
    if (count == 1 || count == size) {
      Cube shared = stack.withMetadata(Wavelengths.at(Double.NaN, stack.metadata()));
      return Collections.nCopies(sets.size(), count == 1 ? shared : arrange(shared, columns));
    }
    boolean oneEach = count == sets.size();
    List<Cube> darks = Wavelengths.split(stack, oneEach ? 1 : size);
    List<@Nullable Cube> matched = new ArrayList<>();
    for (int i = 0; i < sets.size(); i++) {
      Cube dark = Wavelengths.match(darks, sets, i);
      matched.add(oneEach ? dark : arrange(dark, columns));
    }
    return matched;
  }

  /** The channels of a file or window as they are stored. */
  Cube open(@Nullable ImageSource source, boolean isStates) {
    File name = source == null ? null : source.name().orElse(null);
    if (name == null) {
      return session.stored(source, Hints.Purpose.MATRICES).cube();
    }
    if (!name.getPath().contains(PLACEHOLDER)) {
      return openOne(name, isStates);
    }
    if (wavelengthsNm.length == 0) {
      throw new BadInputException(name + " needs \"wavelengths\" to take the place of {nm}.");
    }
    List<Cube> sets = new ArrayList<>();
    for (double nm : wavelengthsNm) {
      Cube set =
          openOne(new File(name.getPath().replace(PLACEHOLDER, Numbers.format(nm))), isStates);
      sets.add(set.withMetadata(Wavelengths.at(nm, set.metadata())));
    }
    return Wavelengths.join(sets);
  }

  private Cube openOne(File name, boolean isStates) {
    Optional<List<Path>> series =
        name.isDirectory() ? FileSeries.inFolder(name.toPath()) : FileSeries.around(name.toPath());
    Optional<Cube> planes = series.flatMap(FileSeries::open);
    if (planes.isPresent()) {
      series.orElseThrow().forEach(session::read);
      hasReadSeries = true;
      return planes.get();
    }
    String address =
        name.getPath()
            + (width != null && FileNames.extension(name.toPath()).equals("cod")
                ? "#width=" + width
                : "");
    return session
        .stored(new ImageSource(address), isStates ? Hints.Purpose.STATES : Hints.Purpose.MATRICES)
        .cube();
  }

  /** Gives the sets the wavelengths of the key, which must not contradict the file. */
  private List<Cube> named(List<Cube> sets) {
    if (wavelengthsNm.length == 0) {
      return sets;
    }
    List<Cube> named = new ArrayList<>();
    for (Cube set : sets) {
      if (sets.size() != wavelengthsNm.length
          || Math.abs(Wavelengths.of(set.metadata()) - wavelengthsNm[named.size()]) > 0.5) {
        throw new BadInputException(
            "\"wavelengths\" does not agree with %s, which has %s of them."
                .formatted(set.name(), sets.size()));
      }
      named.add(set.withMetadata(Wavelengths.at(wavelengthsNm[named.size()], set.metadata())));
    }
    return named;
  }

  private Cube arrange(Cube set, int columns) {
    int stated = ElementOrder.statedColumns(set).orElse(columns);
    if (stated != columns) {
      throw new BadInputException(
          "%s holds a matrix of %s columns where %s belong; in B = A M W, A has a row for each state and W a column."
              .formatted(set.name(), stated, columns));
    }
    Optional<Cube> byNames = ElementOrder.byNames(set, columns);
    if (byNames.isPresent()) {
      return byNames.get();
    }
    if (order != null) {
      return order.toRows(set, columns);
    }
    if (ElementOrder.mustBeGiven(set)) {
      throw new BadInputException(
          "%s does not say whether its elements run along rows or columns; set \"order\" to row-major or column-major."
              .formatted(set.name()));
    }
    note(
        set.name()
            + " does not name its elements, so they are read row by row; \"order\" changes that.");
    return set;
  }
}
