package org.spectralmargins.commands.margins;

import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;

/** The keys of every command that finds a margin with a model. */
abstract class DetectingCommand extends MeasuringCommand {
  @Parameter(
      label = "Positive class",
      description = Help.POSITIVE,
      required = false,
      persist = false)
  protected @Nullable String positive;

  @Parameter(label = "Threshold", description = Help.THRESHOLD, min = "0", max = "1")
  protected double threshold = 0.5;

  @Parameter(label = "Refine the boundary", description = Help.REFINE)
  protected boolean refine = true;

  @Parameter(
      label = "Saturation level",
      description = Help.SATURATION,
      attrs = @Attr(name = Option.RARE),
      required = false,
      min = "0")
  protected @Nullable Double saturation;
}
