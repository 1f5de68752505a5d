package org.spectralmargins.imagej;

import ij.IJ;
import java.awt.GraphicsEnvironment;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.CancellationException;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.ImageJFrontend;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Progress;

/** Adds Fiji's status bar, dialogs and windows to its images and ROIs. */
final class FijiFrontend extends ImageJFrontend {
  private final Display display = new Display(progress());
  private final boolean mayAsk;

  FijiFrontend(boolean mayAsk) {
    this.mayAsk = mayAsk;
  }

  @Override
  public void confirm(String question) {
    if (mayAsk && !IJ.showMessageWithCancel("Spectral Margins", Wording.wrap(question))) {
      throw new CancellationException();
    }
  }

  @Override
  public Progress progress() {
    return new Progress() {
      @Override
      public void announce(String sentence) {
        IJ.log(sentence);
      }

      @Override
      public void update(String task, double fraction) {
        if (IJ.escapePressed()) {
          throw new CancellationException();
        }
        // ImageJ drops updates that come too fast. The "!" shows the status in macros too.
        IJ.showStatus("!" + task + " (Esc stops)");
        IJ.showProgress(Math.min(fraction, 0.999));
      }
    };
  }

  @Override
  public boolean keepsMicroscope() {
    return true;
  }

  @Override
  public boolean opensWindows() {
    return !GraphicsEnvironment.isHeadless();
  }

  @Override
  public void showLive(View view) {
    display.showLive(view);
  }

  @Override
  public void suggest(Class<? extends MarginsCommand> command, String key, Path file) {
    CommandDialog.remember(new CommandSpec(command), key, file.toString());
  }

  void show(CommandSpec command, Results results) {
    boolean onlyDescribes =
        !results.views().isEmpty() && results.views().stream().allMatch(View::onlyShows);
    if (!results.summary().columns().isEmpty()) {
      Tables.showAsResults(command.title(), results.summary(), onlyDescribes);
    }
    results.notes().forEach(note -> IJ.log(command.title() + ": " + note));
    // Pictures come last, so that they lie on top.
    results.views().stream()
        .sorted(Comparator.comparing(view -> !(view instanceof View.Sheet)))
        .forEach(view -> display.show(view, results.input()));
  }
}
