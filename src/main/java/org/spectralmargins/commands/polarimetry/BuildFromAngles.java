package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.polarimetry.AngleFiles;
import org.spectralmargins.io.polarimetry.MatrixFiles;
import org.spectralmargins.polarimetry.Arm;
import org.spectralmargins.polarimetry.Frame;
import org.spectralmargins.polarimetry.PairedStates;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.intensities.PolarizationCamera;
import org.spectralmargins.spectral.MeanSpectra;

@Plugin(
    type = Command.class,
    visible = false,
    name = "mueller-angles",
    label = "Build Mueller Matrix from Angles...",
    description =
        "Builds matrices from the angles of rotating retarders, rotating polarisers or a"
            + " polarisation camera. A side without a retarder gives a partial matrix.")
public final class BuildFromAngles extends BuildingCommand {
  private static final String RETARDER = "retarder";
  private static final String LIST =
      " Degrees such as \"0 30 60\" or 0-175:5, unless the files' names hold them.";
  private static final String RETARDANCE = "In degrees: one number, or one for each wavelength.";
  private static final String OFFSET =
      "Where the fast axis, or the turning polariser's, stands when its mount reads 0.";

  /** Noise and a camera's faults stay under this share of the intensities. */
  private static final double MOST_MISFIT = 0.03;

  @Parameter(
      label = "Intensities",
      description =
          "A stack of the exposures, or a name with {g} for the generator's angle and {a} for the"
              + " analyser's, such as scan/g{g}_a{a}.tif."
              + ACTIVE,
      required = false,
      persist = false)
  private @Nullable ImageSource input;

  @Parameter(label = "Dark", description = DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(
      label = "Generator",
      description = "What turns: a retarder behind a fixed polariser, or the polariser alone.",
      choices = {RETARDER, "polarizer"})
  private String generator = RETARDER;

  @Parameter(
      label = "Analyser",
      description =
          "The same; or a polarisation camera, by itself or behind a retarder that turns.",
      choices = {RETARDER, "polarizer", "camera", "retarder-camera"})
  private String analyzer = RETARDER;

  @Parameter(
      label = "Generator's angles",
      description = "Those of its mount." + LIST,
      required = false,
      persist = false)
  private @Nullable String generatorAngles;

  @Parameter(
      label = "Analyser's angles",
      description = "One for each exposure, or each once for all of the generator's." + LIST,
      required = false,
      persist = false)
  private @Nullable String analyzerAngles;

  @Parameter(
      label = "Ratio of the angles",
      description = "In their place: the analyser turns so many times as far, such as 5.",
      required = false,
      persist = false)
  private @Nullable Double ratio;

  @Parameter(label = "Generator's retardance", description = RETARDANCE)
  private String generatorRetardance = "90";

  @Parameter(label = "Analyser's retardance", description = RETARDANCE)
  private String analyzerRetardance = "90";

  @Parameter(
      label = "Generator's offset (degrees)",
      description = OFFSET,
      min = "-360",
      max = "360",
      attrs = @Attr(name = Option.RARE))
  private double generatorOffset = 0;

  @Parameter(
      label = "Analyser's offset (degrees)",
      description = OFFSET,
      min = "-360",
      max = "360",
      attrs = @Attr(name = Option.RARE))
  private double analyzerOffset = 0;

  @Parameter(
      label = "Generator's polariser (degrees)",
      description = "The axis of its fixed polariser.",
      min = "-360",
      max = "360",
      attrs = @Attr(name = Option.RARE))
  private double generatorPolarizer = 0;

  @Parameter(
      label = "Analyser's polariser (degrees)",
      description =
          "The axis of its fixed polariser, by default 0; or a camera's four along the rows of"
              + " their pattern, by default Sony's \"90 45 135 0\".",
      required = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable String analyzerPolarizer;

  /** The exposures of each wavelength, and their angles. */
  private record Series(List<Cube> sets, List<Readings> readings) {}

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    inputs.refuse("normalized");
    boolean isCamera = analyzer.endsWith("camera");
    if ((inputs.hasCamera() && !isCamera) || session.reading().matrices().order() != null) {
      throw new BadInputException(
          "The angles give the exposures' order, and \"analyzer\" says if they have a mosaic; leave"
              + " \"order\" and \"mosaic\" empty.");
    }
    double[] polarizers =
        Readings.parse(
            "analyzer_polarizer",
            Objects.requireNonNullElse(analyzerPolarizer, isCamera ? "90 45 135 0" : "0"));
    if (polarizers.length != (isCamera ? PolarizationCamera.POLARIZERS : 1)) {
      throw new BadInputException(
          "\"analyzer_polarizer\" takes four angles for a camera, and otherwise one.");
    }
    Optional<Path> pattern =
        Optional.ofNullable(input)
            .flatMap(ImageSource::name)
            .map(File::toPath)
            .filter(AngleFiles::isPattern);
    Series series = pattern.map(name -> named(name, session)).orElseGet(() -> stacked(inputs));
    List<PairedStates> designs =
        IntStream.range(0, series.sets().size())
            .mapToObj(set -> design(series, set, polarizers))
            .toList();
    Frames frames = inputs.plainFrames(series.sets(), dark, isCamera);
    Solver solver =
        (light, set, row) -> {
          Cube raw = new Signal(frames.raw().get(set), frames.darks().get(set), 0.0).cube();
          double[] means =
              MeanSpectra.ofAll(raw, session.progress().task("Checking the angles")).means(0);
          double misfit = designs.get(set).misfit(means);
          row.with("condition", designs.get(set).condition()).with("misfit", misfit);
          if (misfit > MOST_MISFIT) {
            inputs.note(
                "No matrix explains %s%% of the intensities of %s; check the angles, their order and the dark frame."
                    .formatted(Numbers.format(100 * misfit, 2), light.name()));
          }
          return designs.get(set).apply(light);
        };
    Frame given = session.reading().matrices().frame();
    return build(
        frames,
        solver,
        given == null ? Frame.AS_MEASURED : given,
        given == Frame.AS_MEASURED,
        session,
        inputs);
  }

  private Series named(Path pattern, Session session) {
    double[] wavelengths =
        pattern.toString().contains(MatrixFiles.WAVELENGTH)
                || session.reading().wavelengths() != null
            ? MatrixFiles.listed(pattern, session.reading().wavelengths())
            : new double[] {Double.NaN};
    if (wavelengths.length > 1 && !pattern.toString().contains(MatrixFiles.WAVELENGTH)) {
      throw new BadInputException(pattern + " needs {nm} to stand for several \"wavelengths\".");
    }
    Series series = new Series(new ArrayList<>(), new ArrayList<>());
    for (double nm : wavelengths) {
      AngleFiles files = AngleFiles.of(MatrixFiles.at(nm, pattern));
      files.files().forEach(session::read);
      Cube stack = files.open();
      series.sets().add(stack.withMetadata(Wavelengths.at(nm, stack.metadata())));
      double[] first = either(files.generatorDeg(), "generator_angles", generatorAngles);
      double[] second = either(files.analyzerDeg(), "analyzer_angles", analyzerAngles);
      Readings readings = readings(first, second, stack.channelCount());
      if (readings.count() != stack.channelCount()) {
        throw new BadInputException(
            "%s files are named like %s, but the angles are those of %s exposures."
                .formatted(stack.channelCount(), pattern, readings.count()));
      }
      series.readings().add(readings);
    }
    return series;
  }

  private static double[] either(double[] inNames, String key, @Nullable String text) {
    if (inNames.length > 0 && text != null) {
      throw new BadInputException(
          "The files' names give \"%s\" already; leave it empty.".formatted(key));
    }
    return inNames.length > 0 ? inNames : Readings.parse(key, text);
  }

  private Series stacked(MatrixInputs inputs) {
    Cube stack = inputs.open(input, false);
    Readings readings =
        readings(
            Readings.parse("generator_angles", generatorAngles),
            Readings.parse("analyzer_angles", analyzerAngles),
            inputs.channelsPerSet(stack));
    if (readings.count() != inputs.channelsPerSet(stack)) {
      throw new BadInputException(
          "%s has %s exposures for each wavelength, but the angles are those of %s."
              .formatted(stack.name(), inputs.channelsPerSet(stack), readings.count()));
    }
    List<Cube> sets = inputs.exposures(stack, readings.count());
    return new Series(sets, Collections.nCopies(sets.size(), readings));
  }

  private Readings readings(double[] first, double[] second, int exposures) {
    int ways = (second.length > 0 ? 1 : 0) + (ratio == null ? 0 : 1);
    if (first.length == 0 || ways > 1 || (ways == 0 && !analyzer.equals("camera"))) {
      throw new BadInputException(
          "Give the generator's angles by {g} or \"generator_angles\", and the analyser's by one of"
              + " {a}, \"analyzer_angles\" and \"ratio\".");
    }
    double factor = Objects.requireNonNullElse(ratio, 0.0);
    return second.length == 0
        ? new Readings(first, Arrays.stream(first).map(angle -> factor * angle).toArray())
        : Readings.of(first, second, exposures);
  }

  private PairedStates design(Series series, int set, double[] polarizers) {
    int sets = series.sets().size();
    Arm first =
        new Arm(
            retardance(generator, "generator_retardance", generatorRetardance, set, sets),
            generatorOffset);
    Arm second =
        new Arm(
            retardance(analyzer, "analyzer_retardance", analyzerRetardance, set, sets),
            analyzerOffset);
    Readings readings = series.readings().get(set);
    List<double[]> analyzers = new ArrayList<>();
    List<double[]> generators = new ArrayList<>();
    for (double polarizer : polarizers) {
      for (int i = 0; i < readings.count(); i++) {
        generators.add(first.generated(readings.generatorDeg()[i], generatorPolarizer));
        analyzers.add(second.analyzed(readings.analyzerDeg()[i], polarizer));
      }
    }
    return new PairedStates(analyzers, generators, Objects.toString(input, "the image"));
  }

  private static double retardance(String optics, String key, String text, int set, int sets) {
    double[] values = Readings.parse(key, text);
    if (values.length != 1 && values.length != sets) {
      throw new BadInputException(
          "\"%s\" has %s values for %s wavelengths.".formatted(key, values.length, sets));
    }
    return optics.startsWith(RETARDER) ? values[set % values.length] : Double.NaN;
  }
}
