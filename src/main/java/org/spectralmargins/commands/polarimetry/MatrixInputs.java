package org.spectralmargins.commands.polarimetry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.WavelengthList;
import org.spectralmargins.io.polarimetry.ElementOrder;
import org.spectralmargins.io.polarimetry.FileSeries;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.intensities.PolarizationCamera;

/** Opens one command's images, and puts each wavelength's elements row by row. */
final class MatrixInputs {

  private final Session session;
  private final @Nullable ElementOrder order;
  private final double[] wavelengthsNm;
  private final @Nullable Integer width;
  private final Set<String> notes = new LinkedHashSet<>();

  MatrixInputs(Session session, @Nullable Integer width) {
    this.session = session;
    this.order = session.reading().matrices().order();
    this.wavelengthsNm =
        Optional.ofNullable(session.reading().wavelengths())
            .map(WavelengthList::listed)
            .orElse(new double[0]);
    this.width = width;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  void note(String sentence) {
    notes.add(sentence);
  }

  /** A Mueller image, as the elements of each wavelength in the units of m00. */
  List<Cube> mueller(@Nullable ImageSource name) {
    Cube stack = withoutBands(open(name, false), 16);
    List<Cube> sets =
        named(MuellerImages.arranged(stack, order, this::note)).stream()
            .map(session.reading().matrices()::settle)
            .toList();
    boolean isSeries =
        Optional.ofNullable(name)
            .flatMap(ImageSource::name)
            .filter(file -> file.isDirectory() || FileSeries.around(file.toPath()).isPresent())
            .isPresent();
    if (isSeries && !MuellerImages.hasOneScale(sets.get(0))) {
      note(
          "The files of all elements are taken to be in the same units. If the others are divided"
              + " by m00, set \"normalized\" to true.");
    }
    return MuellerImages.checked(sets, this::note);
  }

  /** Refuses keys that concern Mueller images alone. */
  void refuse(String... keys) {
    for (String key : keys) {
      if (session.reading().matrices().cells().containsKey(key)) {
        throw new BadInputException(
            "\"%s\" is for a Mueller image, and has no meaning for intensities.".formatted(key));
      }
    }
  }

  /** Intensities with so many rows and columns, as one cube for each wavelength. */
  List<Cube> matrices(@Nullable ImageSource name, int rows, int columns) {
    Cube stack = withoutBands(open(name, false), rows * columns);
    return named(Wavelengths.split(stack, rows * columns)).stream()
        .map(set -> arrange(set, columns))
        .toList();
  }

  private Cube withoutBands(Cube stack, int size) {
    if (stack.channelCount() != size
        || !stack.metadata().hasWavelengths()
        || !Double.isNaN(Wavelengths.of(stack.metadata()))) {
      return stack;
    }
    note(
        stack.name()
            + " gives each channel another wavelength, as a spectral cube does; they are ignored.");
    return stack.withMetadata(Wavelengths.at(Double.NaN, stack.metadata()));
  }

  /** Whether the user says that the frames are a polarisation camera's. */
  boolean hasCamera() {
    String mosaic = session.reading().mosaic();
    if (mosaic != null && !mosaic.matches("2 *\\D *2")) {
      throw new BadInputException("A polarisation camera's \"mosaic\" is 2x2, not " + mosaic + ".");
    }
    return mosaic != null;
  }

  /** By the stack's own wavelengths, or else by the key's. */
  int channelsPerSet(Cube stack) {
    return Wavelengths.channelsPerSet(
        stack.metadata(), stack.channelCount() / Math.max(1, wavelengthsNm.length));
  }

  /** A plain series of so many exposures, as one cube for each wavelength. */
  List<Cube> exposures(Cube stack, int count) {
    return named(Wavelengths.split(withoutBands(stack, count), count));
  }

  /** Such exposures with their dark frames, both split if they are a polarisation camera's. */
  BuildingCommand.Frames plainFrames(
      List<Cube> sets, @Nullable ImageSource dark, boolean isCamera) {
    List<@Nullable Cube> darks = darks(dark, sets, UnaryOperator.identity());
    if (!isCamera) {
      return new BuildingCommand.Frames(sets, darks, false);
    }
    List<@Nullable Cube> split = new ArrayList<>();
    for (int i = 0; i < sets.size(); i++) {
      Cube own = darks.get(i);
      int[] each = IntStream.range(0, sets.get(i).channelCount()).toArray();
      split.add(
          own == null
              ? null
              : PolarizationCamera.split(
                  own.select(own.channelCount() == 1 ? new int[each.length] : each)));
    }
    return new BuildingCommand.Frames(
        sets.stream().map(PolarizationCamera::split).toList(), split, true);
  }

  /**
   * A, whose states are rows, or W, as one cube for each wavelength. Where a table leaves V out, it
   * is zero.
   */
  List<Cube> states(ImageSource name, boolean areRows) {
    Cube stack = open(name, true);
    int count = stack.channelCount();
    int size =
        Wavelengths.channelsPerSet(
            stack.metadata(), count == 16 * wavelengthsNm.length ? 16 : count);
    int columns = ElementOrder.statedColumns(stack).orElse(areRows ? 4 : size / 4);
    if (columns > 0 && (areRows ? columns : size / columns) == 3) {
      return Wavelengths.split(stack, size).stream().map(set -> withZeroV(set, areRows)).toList();
    }
    if (size % 4 != 0 || size < 12) {
      throw new BadInputException(
          "%s has %s elements, not four for each of at least three states."
              .formatted(stack.name(), size));
    }
    return Wavelengths.split(stack, size).stream()
        .map(set -> arrange(set, areRows ? 4 : size / 4))
        .toList();
  }

  private static Cube withZeroV(Cube set, boolean areRows) {
    int size = set.channelCount();
    Cube zero = Cube.constant(set.width(), set.height(), set.select(0).metadata(), 0);
    return Concatenation.of(List.of(set.values(), zero))
        .select(
            IntStream.range(0, size / 3 * 4)
                .map(k -> areRows ? (k % 4 == 3 ? size : k / 4 * 3 + k % 4) : Math.min(k, size))
                .toArray());
  }

  /** The dark frames for each of the sets, which have so many columns. All null without a file. */
  List<@Nullable Cube> darks(@Nullable ImageSource name, List<Cube> sets, int columns) {
    return darks(name, sets, set -> arrange(set, columns));
  }

  private List<@Nullable Cube> darks(
      @Nullable ImageSource name, List<Cube> sets, UnaryOperator<Cube> inOrder) {
    if (name == null) {
      note("No dark frame was given, so the dark level is taken as 0.");
      return Collections.nCopies(sets.size(), null);
    }
    Cube stack = open(name, false);
    int count = stack.channelCount();
    int size = sets.get(0).channelCount();
    if (count == 1 || count == size) {
      Cube shared = stack.withMetadata(Wavelengths.at(Double.NaN, stack.metadata()));
      return Collections.nCopies(sets.size(), count == 1 ? shared : inOrder.apply(shared));
    }
    boolean oneEach = count == sets.size();
    List<Cube> darks = Wavelengths.split(stack, oneEach ? 1 : size);
    List<@Nullable Cube> matched = new ArrayList<>();
    for (int i = 0; i < sets.size(); i++) {
      Cube dark = Wavelengths.match(darks, sets, i);
      matched.add(oneEach ? dark : inOrder.apply(dark));
    }
    return matched;
  }

  /** The channels of a file or window as they are stored. */
  Cube open(@Nullable ImageSource source, boolean isStates) {
    ImageSource address =
        Optional.ofNullable(source)
            .flatMap(ImageSource::name)
            .filter(name -> width != null && FileNames.extension(name.toPath()).equals("cod"))
            .map(name -> new ImageSource(name + "#width=" + width))
            .orElse(source);
    return session.stored(address, isStates ? Hints.Purpose.STATES : Hints.Purpose.MATRICES).cube();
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
    return ElementOrder.arrange(set, columns, order, this::note);
  }
}
