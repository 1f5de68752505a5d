package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.Arrays;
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
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.report.Chart;
import org.spectralmargins.spectral.explore.PrincipalComponents;

@Plugin(
    type = Command.class,
    visible = false,
    name = "components",
    label = "Principal Components...",
    description =
        "Maps the directions in which a cube's spectra vary most, by PCA or by the minimum noise"
            + " fraction.")
public final class FindComponents extends FittingCommand {
  @Parameter(
      label = "Method",
      description = "MNF first evens out the noise, so it ranks the components by signal to noise.",
      choices = {"pca", "mnf"})
  private String method = "pca";

  @Parameter(label = "Components", description = "How many to keep.", min = "1", max = "16384")
  private int count = 6;

  @Parameter(
      label = "Save as",
      description = "The components, .hdr or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    Cube fitted = fittedOn(cube, session);
    PrincipalComponents found =
        method.equals("mnf") ? PrincipalComponents.mnf(fitted) : PrincipalComponents.pca(fitted);
    Cube maps = found.apply(cube, count);
    session.save(maps, output);
    double total = Arrays.stream(found.variances()).sum();
    Map<String, double[]> weights = new LinkedHashMap<>();
    maps.metadata()
        .channelNames()
        .forEach(name -> weights.put(name, found.weights()[weights.size()]));
    Table summary =
        Table.of(
            IntStream.range(0, maps.channelCount())
                .mapToObj(
                    k ->
                        Table.row()
                            .with("component", k + 1)
                            .with("variance", found.variances()[k])
                            .with("share", found.variances()[k] / total)));
    Chart chart =
        Chart.ofBands(
            "Components of " + fitted.metadata().stem(), "Weight", found.fitted(), weights);
    return Results.of(summary, List.of(), new View.Curves(chart), new View.Image(maps));
  }
}
