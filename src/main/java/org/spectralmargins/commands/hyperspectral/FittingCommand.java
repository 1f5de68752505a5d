package org.spectralmargins.commands.hyperspectral;

import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Cube;

/** A command that fits something to a cube's spectra, and maps it. */
abstract class FittingCommand extends CubeCommand {
  @Parameter(
      label = "Fit on",
      description =
          "Another cube to fit on, so that the results of several slides mean the same. It gets the"
              + " same references.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable ImageSource like;

  final Cube fittedOn(Cube cube, Session session) {
    return like == null ? cube : references().apply(session.other(like), session);
  }
}
