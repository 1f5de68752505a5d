package org.spectralmargins.commands.margins;

import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.margin.EdgeRules;
import org.spectralmargins.report.MarginReport;

/** The keys of every command that measures a margin. */
abstract class MeasuringCommand extends ReadingCommand {
  @Parameter(
      label = "Close under (mm)",
      description =
          "A smaller clearance is close. In mm, and 1 by default; where the pixel size is unknown,"
              + " in pixels, and 1000.",
      required = false,
      min = "0")
  protected @Nullable Double close;

  final EdgeRules edgeRules(@Nullable File edges, Cube image, Session session) {
    if (edges == null) {
      return new EdgeRules(List.of(), close);
    }
    OutlineLabels drawn = Labels.openEdges(session.read(edges.toPath()));
    drawn.requireWithin(image);
    return new EdgeRules(drawn.outlines(), close);
  }

  /** The folder for one slide's results, once the user has given up any that it holds. */
  static Output folderFor(File output, Session session) {
    if (MarginReport.isIn(output.toPath())) {
      session.frontend().confirm(output + " already holds the results of a slide. Replace them?");
    }
    return session.outputFolder(output);
  }
}
