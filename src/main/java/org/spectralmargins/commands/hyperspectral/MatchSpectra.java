package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.SpectralLibrary;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.spectral.MeanSpectra;
import org.spectralmargins.spectral.explore.SpectralAngles;

@Plugin(
    type = Command.class,
    visible = false,
    name = "match",
    label = "Match Spectra...",
    description =
        "Maps the spectral angle, in radians, to the mean spectrum of each class of ROI, or to each"
            + " spectrum of a library.")
public final class MatchSpectra extends CubeCommand {
  @Parameter(
      label = "Labels",
      description =
          "Any file of labels. In Fiji, empty for the ROI Manager, or else the selection.",
      required = false,
      persist = false)
  private @Nullable File labels;

  @Parameter(
      label = "Library",
      description =
          "In place of labels, a table with the wavelengths and a column for each spectrum, or an"
              + " ENVI spectral library.",
      required = false,
      persist = false)
  private @Nullable File library;

  @Parameter(
      label = "Largest angle (radians)",
      description = "A pixel that is further than this from every spectrum matches none.",
      min = "0",
      max = "3.1416")
  private double maxAngle = 0.2;

  @Parameter(
      label = "Save matches as",
      description = "A label image of each pixel's nearest spectrum, .tif or .png.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File matches;

  @Parameter(
      label = "Save angles as",
      description = "A map for each spectrum, .hdr or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    if (library != null && labels != null) {
      throw new BadInputException("Give \"labels\" or \"library\", not both.");
    }
    Map<String, double[]> spectra =
        library == null
            ? ofRegions(cube, session)
            : SpectralLibrary.read(session.read(library.toPath()), cube.metadata());
    Cube angles = SpectralAngles.of(cube, spectra);
    Cube nearest = SpectralAngles.nearest(angles, maxAngle);
    if (matches != null && !FileNames.extension(matches.toPath()).matches("tiff?|png")) {
      throw new BadInputException(matches + " must end in .tif or .png.");
    }
    session.saveWith(
        angles, output, matches, file -> CubeFiles.write(nearest, file, session.progress()));
    List<String> names = List.copyOf(spectra.keySet());
    Table summary =
        Table.of(
            IntStream.range(0, names.size())
                .mapToObj(i -> Table.row().with("spectrum", names.get(i)).with("value", i + 1)));
    return Results.of(summary, List.of(), new View.Classes(nearest), new View.Image(angles));
  }

  private Map<String, double[]> ofRegions(Cube cube, Session session) {
    Labels regions =
        session
            .labels(labels)
            .filter(drawn -> !drawn.classes().isEmpty())
            .orElseThrow(
                () ->
                    new BadInputException(
                        "There is nothing to match: give \"labels\" or \"library\" or, in Fiji,"
                            + " draw ROIs."))
            .on(cube);
    MeanSpectra means =
        MeanSpectra.of(
            cube,
            regions.classes().size(),
            strip -> regions.rasterize(strip, 1),
            session.progress().task("Measuring"));
    Map<String, double[]> spectra = new LinkedHashMap<>();
    regions
        .classes()
        .forEach(
            name -> spectra.put(name.isEmpty() ? "unnamed" : name, means.means(spectra.size())));
    return spectra;
  }
}
