package org.spectralmargins.commands.samples;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.io.Installation;
import org.spectralmargins.io.Table;

@Plugin(
    type = Command.class,
    visible = false,
    name = "sample",
    label = "Open Sample...",
    description =
        "Opens one of the simulated images that come with the program, and says where its files"
            + " are.")
public final class OpenSample extends MarginsCommand {
  @Parameter(
      label = "Sample",
      description =
          "A raw slide, its white or dark reference, or the polarimeter's intensities of a cervix.",
      choices = {"slide-1", "slide-2", "slide-3", "slide-4", "white", "dark", "cervix"})
  private String name = "slide-1";

  @Override
  public Results execute(Session session) {
    Path folder = Installation.samples();
    Path file =
        folder.resolve(
            name.equals("cervix")
                ? "simulated-cervix/intensities.tif"
                : "simulated_" + name.replace('-', '_') + ".hdr");
    Table summary =
        Table.row()
            .with("sample", name)
            .with("file", file.toString())
            .with("folder", folder + File.separator)
            .with("simulated", true)
            .table();
    return Results.of(
        summary,
        List.of(),
        new View.Image(session.image(new ImageSource(file)), Optional.of(file)));
  }
}
