package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.report.Chart;
import org.spectralmargins.spectral.explore.KMeans;

@Plugin(
    type = Command.class,
    visible = false,
    name = "cluster",
    label = "Cluster Spectra...",
    description =
        "Groups a cube's pixels by k-means. The result is a label image, with the most common"
            + " cluster as 1.")
public final class ClusterSpectra extends FittingCommand {
  @Parameter(label = "Clusters", description = "How many to find.", min = "2", max = "255")
  private int count = 6;

  @Parameter(label = "Seed", description = Help.SEED, attrs = @Attr(name = Option.RARE))
  private int seed = 1;

  @Parameter(
      label = "Save spectra as",
      description = "The clusters' mean spectra as .csv, or their plot as .png.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File spectra;

  @Parameter(
      label = "Save as",
      description = "The label image, .tif, .png or .hdr. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    KMeans found = KMeans.of(fittedOn(cube, session), count, seed);
    Cube labels = found.apply(cube);
    Map<String, double[]> centres = new LinkedHashMap<>();
    Arrays.stream(found.centres())
        .forEach(centre -> centres.put("cluster " + (centres.size() + 1), centre));
    Chart chart =
        Chart.ofBands(
            "Clusters of " + found.fitted().stem(), "Mean value", found.fitted(), centres);
    Table table = chart.toTable(found.fitted().hasWavelengths() ? "wavelength_nm" : "band");
    session.saveWith(labels, output, spectra, file -> chart.write(table, file));
    Table summary =
        Table.of(
            IntStream.range(0, count)
                .mapToObj(
                    k -> Table.row().with("cluster", k + 1).with("share", found.shares()[k])));
    return Results.of(summary, List.of(), new View.Curves(chart), new View.Classes(labels));
  }
}
