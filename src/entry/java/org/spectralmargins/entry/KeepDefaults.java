package org.spectralmargins.entry;

import java.util.stream.Stream;
import org.scijava.Priority;
import org.scijava.module.Module;
import org.scijava.module.process.AbstractPreprocessorPlugin;
import org.scijava.module.process.PreprocessorPlugin;
import org.scijava.plugin.Plugin;

/**
 * Keeps SciJava's other preprocessors off our commands. They would fill every empty number with 0,
 * and bring back the values of the last call.
 */
@Plugin(type = PreprocessorPlugin.class, priority = Priority.EXTREMELY_HIGH)
public final class KeepDefaults extends AbstractPreprocessorPlugin {
  @Override
  public void process(Module module) {
    if (module.getInfo().getDelegateClassName().startsWith("org.spectralmargins.commands.")) {
      module.getInfo().inputs().forEach(input -> module.resolveInput(input.getName()));
      // Fiji has a display for the image alone, and would warn of the others.
      Stream.of("results", "table", "cube", "rois").forEach(module::resolveOutput);
    }
  }
}
