package org.spectralmargins.commands.acquire;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusCurve;
import org.spectralmargins.focus.FocusStack;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.ZStack;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.acquire.Autofocus;
import org.spectralmargins.report.Chart;

@Plugin(
    type = Command.class,
    visible = false,
    name = "focus",
    label = "Brenner Autofocus...",
    description =
        "Focuses the microscope, or finds the sharpest slice of a z-stack. On blank glass, or with"
            + " focus out of range, it fails and puts Z back.")
public final class BrennerAutofocus extends FocusingCommand {
  @Parameter(
      label = "Z-stack",
      description =
          "In place of a microscope, a stack in the order of its heights, or a folder of slices. In"
              + " Fiji with no microscope connected, empty for the active image.",
      required = false,
      persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Measure",
      description =
          "The plain sum is the published one. The normalized measure also looks along columns, and"
              + " is not fooled by brightness.",
      choices = {"normalized", "plain"})
  private String measure = "normalized";

  @Override
  public Results execute(Session session) {
    Brenner brenner = Brenner.valueOf(measure.toUpperCase(Locale.ROOT));
    if (input != null && microscope != null) {
      throw new BadInputException("Give \"microscope\" or \"input\", not both.");
    }
    boolean onActiveImage =
        microscope == null
            && Connected.current(session).isEmpty()
            && session.frontend().activeImage().isPresent();
    return input != null || onActiveImage
        ? onStack(session, brenner)
        : at(session, null, rig -> live(session, rig, brenner));
  }

  private Results live(Session session, Rig rig, Brenner brenner) {
    Autofocus.Outcome outcome =
        new Autofocus(rig, rig.camera().focusBand(), brenner, search()).run();
    FocusCurve curve = outcome.curve();
    plot(session, curve, "Z (um)");
    if (outcome.zUm().isEmpty()) {
      throw new WorkFailedException(
          "No focus found: " + curve.failure() + ". Z is back where it was.");
    }
    return Results.of(
        position(rig)
            .with("brenner", curve.scores()[curve.best()])
            .with("exposures", curve.scores().length)
            .table(),
        List.of());
  }

  private Results onStack(Session session, Brenner brenner) {
    ZStack stack =
        Optional.ofNullable(input)
            .flatMap(ImageSource::name)
            .filter(File::isDirectory)
            .map(folder -> ZStack.inFolder(folder.toPath()))
            .orElseGet(() -> ZStack.of(session.image(input)));
    FocusCurve curve =
        FocusStack.curve(
            stack.slices(),
            stack.heights(),
            brenner,
            session.progress().task("Scoring the slices"));
    plot(session, curve, stack.inMicrometres() ? "Z (um)" : "Slice");
    double peak =
        curve
            .peak()
            .orElseThrow(
                () ->
                    new WorkFailedException(
                        "No focus found in %s: %s."
                            .formatted(stack.slices().name(), curve.failure())));
    return Results.of(
        Table.row()
            .with("image", stack.slices().name())
            .with("best_slice", stack.numbers()[curve.best()])
            .with("z_um", stack.inMicrometres() ? peak : Double.NaN)
            .with("brenner", curve.scores()[curve.best()])
            .table(),
        List.of());
  }

  /** At once, since the curve tells most when the command is about to fail. */
  private static void plot(Session session, FocusCurve curve, String axis) {
    Chart.Series series = new Chart.Series("Brenner", curve.heights(), curve.scores());
    session.showLive(new Chart("Focus curve", axis, "Sharpness", List.of(series)));
  }
}
