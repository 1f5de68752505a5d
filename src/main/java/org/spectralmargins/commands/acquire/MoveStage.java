package org.spectralmargins.commands.acquire;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;

@Plugin(
    type = Command.class,
    visible = false,
    name = "move",
    label = "Move Stage...",
    description =
        "Moves the stage and the focus drive within their limits. Without coordinates it tells"
            + " where they stand.")
public final class MoveStage extends MicroscopeCommand {
  @Parameter(
      label = "Z (um)",
      description = "The same for the focus drive.",
      required = false,
      persist = false)
  private @Nullable Double z;

  @Override
  public Results execute(Session session) {
    return at(session, z, rig -> Results.of(position(rig).table(), List.of()));
  }
}
