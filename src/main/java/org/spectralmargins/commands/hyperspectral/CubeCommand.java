package org.spectralmargins.commands.hyperspectral;

import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.References;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Cube;

/** A command that reads one cube, and calibrates it first if it is given references. */
abstract class CubeCommand extends ReadingCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "White reference",
      description = Help.OPTIONAL_WHITE,
      required = false,
      persist = false)
  private @Nullable ImageSource white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false, persist = false)
  private @Nullable ImageSource dark;

  @Override
  protected final boolean leadsWithInheritedKeys() {
    return true;
  }

  final Cube cube(Session session) {
    return references().apply(session.image(input), session);
  }

  final References references() {
    return new References(white, dark, null);
  }
}
