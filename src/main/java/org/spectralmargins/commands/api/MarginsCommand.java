package org.spectralmargins.commands.api;

import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;

/**
 * A command whose {@link Parameter} fields give its dialog, macro keys, flags and help.
 *
 * <p>Its {@link Plugin} annotation gives the command line's word as {@code name}, the menu entry as
 * {@code label}, and the help as {@code description}.
 */
public abstract class MarginsCommand implements Command {
  @Parameter(type = ItemIO.OUTPUT)
  protected Results results;

  public abstract Results execute(Session session);

  /** Keys that a command inherits are mostly the less usual ones, and come last. */
  protected boolean leadsWithInheritedKeys() {
    return false;
  }

  /** For SciJava's command service, which has no progress bar or open image to offer. */
  @Override
  public final void run() {
    results = new Session(Frontend.SILENT).run(this);
  }
}
