package org.spectralmargins.microscope.acquire;

import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusCurve;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.Region;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.Travel;

/** Focuses a microscope on the field that it shows. */
public record Autofocus(Rig rig, int band, Brenner measure, FocusSearch.Settings settings) {
  /**
   * The result of a search.
   *
   * @param zUm none if no focus was found
   */
  public record Outcome(OptionalDouble zUm, FocusCurve curve) {}

  /** Sweeps the range about the present height. It ends in focus, or else where it began. */
  public Outcome run() {
    return run(frame -> {});
  }

  /** The same, for one who watches the frames. */
  public Outcome run(Consumer<short[]> watcher) {
    double startUm = rig.drives().position().zUm();
    rig.report("Focusing", 0);
    FocusSearch search =
        search(
            startUm,
            rig.camera().bounds(),
            z -> {
              short[] frame = frameAt(z);
              watcher.accept(frame);
              return frame;
            });
    OptionalDouble found = search.sweep(startUm);
    rig.drives().moveFocus(found.orElse(startUm));
    return new Outcome(found, search.curve());
  }

  /** A search that judges one window of the frames, within the drive's limits. */
  public FocusSearch search(double nearUm, Region window, DoubleFunction<short[]> frames) {
    Travel.Limits limits = rig.drives().checkFocus(nearUm);
    return new FocusSearch(
        z -> measure.score(frames.apply(z), rig.camera().width(), window),
        limits.minUm(),
        limits.maxUm(),
        settings,
        Brenner.noise(window));
  }

  public short[] frameAt(double zUm) {
    rig.drives().moveFocus(zUm);
    return rig.frame(band);
  }
}
