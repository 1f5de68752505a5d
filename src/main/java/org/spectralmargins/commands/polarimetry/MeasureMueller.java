package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.spectral.MeanSpectra;

@Plugin(
    type = Command.class,
    visible = false,
    name = "matrix",
    label = "Measure Mueller Matrix...",
    description =
        "Gives the mean Mueller matrix of each class of ROI as a table. The elements are averaged"
            + " first, then divided by the mean m00.")
public final class MeasureMueller extends MatrixCommand {
  private static final List<String> STOKES = List.of("I", "Q", "U", "V");

  @Parameter(label = "Mueller image", description = MUELLER, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(label = "Labels", description = Help.REGIONS, required = false, persist = false)
  private @Nullable File labels;

  @Parameter(
      label = "Save as",
      description = "The table as .csv.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    List<Cube> sets = inputs.mueller(input);
    Labels regions = session.regions(labels, sets.get(0));
    List<Table.Row> rows = new ArrayList<>();
    for (Cube measured : sets) {
      Cube set = MatrixShape.of(measured).padded(measured, Float.NaN);
      MeanSpectra means =
          MeanSpectra.of(
              set,
              regions.classes().size(),
              strip -> regions.rasterize(strip, 1),
              session.progress().task("Measuring"));
      for (int index = 0; index < regions.classes().size(); index++) {
        String name = regions.classes().get(index);
        for (int i = 0; i < 4; i++) {
          Table.Row row =
              Table.row()
                  .with("region", name.isEmpty() ? "unnamed" : name)
                  .with("wavelength_nm", Wavelengths.of(set.metadata()))
                  .with("pixels", means.count(index, 0))
                  .with("m00", means.mean(index, 0))
                  .with("row", STOKES.get(i));
          for (int j = 0; j < 4; j++) {
            row.with(STOKES.get(j), means.mean(index, 4 * i + j) / means.mean(index, 0));
          }
          rows.add(row);
        }
      }
    }
    Table table = Table.of(rows.stream());
    if (output != null) {
      session.outputFile(output).write(table::write);
    }
    return Results.of(table, inputs.notes());
  }
}
