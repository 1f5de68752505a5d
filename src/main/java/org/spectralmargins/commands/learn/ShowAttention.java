package org.spectralmargins.commands.learn;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.References;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.Model;
import org.spectralmargins.network.AttentionMap;
import org.spectralmargins.report.AttentionReport;

@Plugin(
    type = Command.class,
    visible = false,
    name = "attention",
    label = "Show Attention...",
    description =
        "Shows where a TimeSformer or ViT looks, by attention rollout: a map for each wavelength,"
            + " and a curve over wavelength.")
public final class ShowAttention extends ReadingCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(label = "Model", description = "A model file of a timesformer or vit.")
  private File model;

  @Parameter(label = "White reference", description = Help.OPTIONAL_WHITE, required = false)
  private @Nullable ImageSource white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(
      label = "Save maps as",
      description = "A .tif or .hdr file for the maps, in which 1 is a patch's mean attention.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = new References(white, dark, null).apply(session.image(input), session);
    Path file = session.read(model.toPath());
    Optional<Output> maps = Optional.ofNullable(output).map(session::outputFile);
    AttentionMap attention;
    List<String> notes;
    try (Model network = Model.open(file, session.progress())) {
      attention = AttentionMap.of(cube, network, session.progress());
      notes = network.card().input().notes(cube);
    }
    maps.ifPresent(target -> CubeFiles.save(attention.rollout(), target, session.progress()));
    AttentionReport report = new AttentionReport(attention);
    List<View> views =
        new ArrayList<>(List.of(new View.Tinted(report.background(), report.tint())));
    report.curve().map(View.Curves::new).ifPresent(views::add);
    return new Results(report.table(), notes, views);
  }
}
