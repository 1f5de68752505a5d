package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Table;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;

@Plugin(
    type = Command.class,
    visible = false,
    name = "decompose",
    label = "Decompose Mueller Matrix...",
    description =
        "Maps retardance, azimuth, depolarization, diattenuation and the coherency eigenvalues. A"
            + " value that the matrix does not define is NaN.")
public final class DecomposeMueller extends MatrixCommand {
  private static final int MAX_TABLE_ROWS = 100_000;

  @Parameter(label = "Mueller image", description = MUELLER, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Method",
      description =
          "Lu and Chipman's order of factors, its reverse, the symmetric or the logarithmic"
              + " decomposition, or the nearest physical matrix.",
      choices = {
        Decomposer.LU_CHIPMAN,
        "reverse",
        "symmetric",
        "differential",
        Decomposer.PHYSICAL
      })
  private String method = Decomposer.LU_CHIPMAN;

  @Parameter(
      label = "Negative determinant",
      description =
          "For lu-chipman and reverse: flip the smallest singular value, which noise does not"
              + " upset, or all three as in the paper of 1996.",
      choices = {"smallest", "1996"},
      attrs = @Attr(name = Option.RARE))
  private String negativeDeterminant = "smallest";

  @Parameter(
      label = "Azimuth spread radius",
      description = "Above 0, adds the circular spread of the azimuth within this many pixels.",
      min = "0",
      max = "100")
  private int spread = 0;

  @Parameter(
      label = "Save as",
      description =
          "The maps as .hdr or .tif, or as .csv with a line for each pixel. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    NegativeDeterminant rule =
        negativeDeterminant.equals("1996")
            ? NegativeDeterminant.FLIP_ALL
            : NegativeDeterminant.FLIP_SMALLEST;
    Decomposer decomposer = new Decomposer(method, rule, spread);
    Progress.Task task = session.progress().task("Decomposing");
    List<Cube> sets =
        inputs.mueller(input).stream().map(set -> hold(decomposer.maps(set, task), task)).toList();
    Cube maps = decomposer.joined(sets);
    if (output != null && FileNames.extension(output.toPath()).equals("csv")) {
      session.outputFile(output).write(pixelTable(maps)::write);
    } else {
      session.save(maps, output);
    }
    List<Table.Row> rows =
        sets.stream().map(set -> MapSummary.of(set, session.progress()).row()).toList();
    return Results.of(Table.of(rows.stream()), inputs.notes(), new View.Image(maps));
  }

  private static Table pixelTable(Cube maps) {
    if (maps.pixelCount() > MAX_TABLE_ROWS) {
      throw new BadInputException(
          "%s has more than the %s pixels that a table may list; save it as .hdr or .tif."
              .formatted(maps.name(), MAX_TABLE_ROWS));
    }
    List<String> columns = new ArrayList<>(List.of("x", "y"));
    columns.addAll(maps.metadata().channelNames());
    float[][] planes = maps.load(Progress.Task.NONE);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < planes[0].length; i++) {
      List<Object> row = new ArrayList<>(List.of(i % maps.width(), i / maps.width()));
      for (float[] plane : planes) {
        row.add(plane[i]);
      }
      rows.add(row);
    }
    return new Table(columns, rows);
  }
}
