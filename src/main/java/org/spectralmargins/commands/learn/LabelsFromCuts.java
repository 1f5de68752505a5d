package org.spectralmargins.commands.learn;

import java.io.File;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.learn.data.CutZones;

@Plugin(
    type = Command.class,
    visible = false,
    name = "zones",
    label = "Labels from Cut Lines...",
    description =
        "Turns diagnoses along parallel cuts into labels. The strip between two neighbouring cuts"
            + " takes the diagnosis that both have there.")
public final class LabelsFromCuts extends MarginsCommand {
  @Parameter(
      label = "Cut lines",
      description =
          "A RoiSet of straight lines, each named after its diagnosis. In Fiji, empty for those in"
              + " the ROI Manager, to which the zones are added for editing.",
      required = false,
      persist = false)
  private @Nullable File cuts;

  @Parameter(
      label = "Save zones as",
      description = "The RoiSet to write, a .zip.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    String source = cuts == null ? "the ROI Manager" : cuts.toString();
    List<Outline> lines =
        Rois.takeAsCuts(
            source,
            cuts == null
                ? session.drawings().rois()
                : RoiSetFile.readRois(session.read(cuts.toPath())));
    if (lines.isEmpty()) {
      throw new BadInputException(
          cuts == null
              ? "There are no cut lines: give \"cuts\" or, in Fiji, add named lines to the ROI"
                  + " Manager."
              : cuts + " holds no lines.");
    }
    CutZones zones = CutZones.of(source, lines);
    if (output != null && FileNames.extension(output.toPath()).equals("zip")) {
      session
          .outputFile(output)
          .write(path -> RoiSetFile.write(zones.zones(), Optional.empty(), path));
    } else if (output != null || !session.frontend().showsResults()) {
      throw new BadInputException("Give \"output\", a .zip file for the zones.");
    }
    Table summary =
        Table.row()
            .with("lines", lines.size())
            .with("cuts", zones.cuts())
            .with("zones", zones.zones().size())
            .with(
                "classes",
                String.join(
                    "; ",
                    ClassNames.distinct(
                        zones.zones().stream().map(zone -> ClassNames.of(zone.name())))))
            .table();
    return Results.of(summary, zones.notes(), new View.Editable(zones.zones()));
  }
}
