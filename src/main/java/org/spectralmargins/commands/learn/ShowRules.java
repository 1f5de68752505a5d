package org.spectralmargins.commands.learn;

import java.io.File;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.learn.pixels.method.Tree;
import org.spectralmargins.learn.pixels.method.TreeRules;
import org.spectralmargins.report.TrainingReport;

@Plugin(
    type = Command.class,
    visible = false,
    name = "rules",
    label = "Show Tree Rules...",
    description = "Lists a tree as rules, one for each leaf, with the features by name.")
public final class ShowRules extends MarginsCommand {
  @Parameter(label = "Model", description = "The model file of a tree.")
  private File model;

  @Override
  public Results execute(Session session) {
    try (Model file = Model.open(session.read(model.toPath()), session.progress())) {
      ModelCard card = file.card();
      if (!card.kind().equals(PixelMethod.TREE.key())) {
        throw new BadInputException(
            "%s is of the kind %s; only a tree has rules.".formatted(model, card.kind()));
      }
      TreeRules rules =
          new TreeRules((Tree) file.classifier(), card.input().channels(), card.classes());
      return Results.of(rules.table(), TrainingReport.scaling(card));
    }
  }
}
