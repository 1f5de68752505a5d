package org.spectralmargins.commands.api;

import ij.ImagePlus;
import ij.gui.Overlay;
import ij.measure.ResultsTable;
import java.util.List;
import net.imglib2.RandomAccessibleInterval;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.convert.ConvertService;
import org.scijava.plugin.Parameter;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Reading;
import org.spectralmargins.windows.Pictures;
import org.spectralmargins.windows.ResultsTables;

/**
 * A command whose {@link Parameter} fields give its dialog, macro keys, flags and help.
 *
 * <p>Its {@link Plugin} annotation gives the command line's word as {@code name}, the menu entry as
 * {@code label}, and the help as {@code description}. It is not {@code visible} to SciJava's menus
 * and search, since plugins.config lists it.
 */
public abstract class MarginsCommand implements Command {
  @Parameter(required = false)
  private @Nullable ConvertService converters;

  @Parameter(type = ItemIO.OUTPUT)
  protected Results results;

  /** The summary. */
  @Parameter(type = ItemIO.OUTPUT)
  protected ResultsTable table;

  /** The main image, with any outlines in its overlay. */
  @Parameter(type = ItemIO.OUTPUT)
  protected @Nullable ImagePlus image;

  /** The same as an ImgLib2 image; of a margin, the probability of its class. */
  @Parameter(type = ItemIO.OUTPUT)
  protected @Nullable Cube cube;

  @Parameter(type = ItemIO.OUTPUT)
  protected Overlay rois;

  public abstract Results execute(Session session);

  Reading reading(Session session) {
    return Reading.PLAIN;
  }

  /** Keys that a command inherits are mostly the less usual ones, and come last. */
  protected boolean leadsWithInheritedKeys() {
    return false;
  }

  /** For SciJava's command service, which sets the fields and checks nothing. */
  @Override
  public final void run() {
    new CommandSpec(getClass()).check(this, this::asImagePlus);
    results = new Session(new ImageJFrontend()).run(this);
    table = ResultsTables.of(results.summary());
    rois = new Overlay();
    List<View> views = results.views();
    views.stream().flatMap(View::rois).forEach(rois::add);
    views.stream()
        .filter(view -> view.toCube().isPresent())
        .reduce((earlier, later) -> later)
        .ifPresent(
            main -> {
              cube = main.toCube().orElseThrow();
              image = main.toImage(new Pictures(results.input(), Progress.NONE)).orElseThrow();
            });
  }

  /** ImageJ2 converts a Dataset with its calibration, to the very window that shows it. */
  private ImageSource asImagePlus(ImageSource source) {
    Object given = source.value();
    return given instanceof RandomAccessibleInterval
            && !(given instanceof Cube)
            && converters != null
            && converters.supports(given, ImagePlus.class)
        ? new ImageSource(converters.convert(given, ImagePlus.class))
        : source;
  }
}
