package org.spectralmargins.commands.acquire;

import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.focus.FocusSearch;

/** The keys of a search for focus. */
abstract class FocusingCommand extends MicroscopeCommand {
  @Parameter(
      label = "Focus range (um)",
      description = "The span to search, half of it to each side. It ends at the limits of Z.",
      min = "0.1")
  protected double range = FocusSearch.Settings.DEFAULT.rangeUm();

  @Parameter(
      label = "Focus step (um)",
      attrs = @Attr(name = Option.RARE),
      description = "About the objective's depth of field.",
      min = "0.01")
  protected double step = FocusSearch.Settings.DEFAULT.stepUm();

  final FocusSearch.Settings search() {
    return new FocusSearch.Settings(range, step);
  }
}
