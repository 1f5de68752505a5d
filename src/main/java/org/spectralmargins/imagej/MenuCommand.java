package org.spectralmargins.imagej;

import ij.IJ;
import ij.Macro;
import ij.macro.Interpreter;
import ij.plugin.PlugIn;
import ij.plugin.frame.Recorder;
import java.awt.GraphicsEnvironment;
import java.util.Map;
import java.util.Objects;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.image.Failure;

/** Runs the command that a menu entry names, with its dialog or with a macro's options. */
public final class MenuCommand implements PlugIn {
  @Override
  public void run(String argument) {
    // An entry may fix its command's options, as in "sample name=white".
    String[] words = argument.split(" ", 2);
    CommandSpec command = Catalog.named(words[0]);
    String macroOptions = words.length > 1 ? words[1] : Macro.getOptions();
    boolean scripted = macroOptions != null || GraphicsEnvironment.isHeadless();
    String status = command.title() + " stopped.";
    try {
      Map<String, String> values =
          scripted
              ? MacroOptions.parse(Objects.toString(macroOptions, ""))
              : new CommandDialog(command).ask();
      IJ.resetEscape();
      FijiFrontend fiji = new FijiFrontend(!scripted);
      fiji.show(command, command.run(values, fiji));
      status = command.title() + " is done.";
      if (!scripted) {
        CommandDialog.forgetAttempt(command);
        Offers.remember(command, values);
        MacroOptions.record(command, values);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      report(command, Failure.of(e), scripted);
    } finally {
      IJ.showProgress(1.0);
      IJ.showStatus("!" + status);
    }
  }

  /**
   * A dialog would hang a batch, and an exception would let the macro carry on without a result.
   */
  private static void report(CommandSpec command, Failure failure, boolean scripted) {
    Recorder.setCommand(null);
    failure.defect().ifPresent(IJ::handleException);
    boolean cancelled = failure.kind() == Failure.Kind.CANCELLED;
    if (!cancelled && scripted) {
      IJ.log(command.title() + ": " + failure.message());
    } else if (!cancelled) {
      IJ.error(command.title(), Wording.wrap(Wording.inDialog(failure.message(), command)));
    }
    Interpreter.abort();
    if (scripted) {
      // This is what stops a Groovy or Python script that called IJ.run.
      Macro.abort();
    }
  }
}
