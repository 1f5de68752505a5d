package org.spectralmargins.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.ImageRoi;
import ij.gui.Overlay;
import ij.gui.Roi;
import ij.plugin.frame.RoiManager;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.margin.Margin;

/** Offers a command Fiji's images, ROIs and status bar, and shows its results. */
final class FijiFrontend implements Frontend {
  private final Display display = new Display(progress());
  private final boolean mayAsk;

  FijiFrontend(boolean mayAsk) {
    this.mayAsk = mayAsk;
  }

  @Override
  public void confirm(String question) {
    if (mayAsk && !IJ.showMessageWithCancel("Spectral Margins", CommandDialog.wrap(question))) {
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
  public boolean showsResults() {
    return true;
  }

  @Override
  public Optional<OpenImage> activeImage() {
    return Optional.ofNullable(WindowManager.getCurrentImage()).map(FijiFrontend::open);
  }

  @Override
  public Optional<OpenImage> imageTitled(String title) {
    return Optional.ofNullable(WindowManager.getImage(title)).map(FijiFrontend::open);
  }

  /**
   * Looks in the ROI Manager, then in the overlay, which headless macros use, then at the
   * selection.
   */
  @Override
  public Optional<Labels> drawnLabels() {
    RoiManager manager = roiManager();
    ImagePlus image = WindowManager.getCurrentImage();
    Overlay overlay = image == null ? null : image.getOverlay();
    Roi selection = image == null ? null : image.getRoi();
    return labels("the ROI Manager", manager == null ? new Roi[0] : manager.getRoisAsArray())
        .or(() -> labels("the overlay", overlay == null ? new Roi[0] : overlay.toArray()))
        .or(
            () ->
                Optional.ofNullable(selection)
                    .map(roi -> Rois.toLabels("the selection", List.of(roi))))
        .map(drawn -> image == null ? drawn : Viewport.of(image).toSlide(drawn));
  }

  /**
   * Beside our own outlines, named ROIs are labels for training, and unnamed ones are additions.
   */
  @Override
  public Optional<Labels> drawnMargin() {
    List<Roi> areas =
        drawnRois().stream().filter(roi -> roi.isArea() && !(roi instanceof ImageRoi)).toList();
    List<String> ours = areas.stream().filter(Rois::isResult).map(Roi::getName).toList();
    if (ours.isEmpty()) {
      return drawnLabels();
    }
    if (Set.copyOf(ours).size() < ours.size()) {
      throw new BadInputException(
          "The ROI Manager holds the outlines of several runs; delete those that do not count.");
    }
    List<Roi> margin =
        areas.stream()
            .filter(
                roi -> {
                  String name = ClassNames.of(Objects.toString(roi.getName(), ""));
                  return ClassNames.isAutomatic(name) || Margin.Kind.named(name).isPresent();
                })
            .toList();
    return Optional.ofNullable(WindowManager.getCurrentImage())
        .map(image -> Viewport.of(image).toSlide(Rois.toLabels("the outlines in Fiji", margin)));
  }

  @Override
  public Optional<Labels> selectedArea() {
    return Optional.ofNullable(WindowManager.getCurrentImage())
        .filter(image -> image.getRoi() != null && image.getRoi().isArea())
        .flatMap(
            image ->
                labels("the selection", new Roi[] {image.getRoi()})
                    .map(Viewport.of(image)::toSlide));
  }

  @Override
  public Optional<Region> selection() {
    return Optional.ofNullable(WindowManager.getCurrentImage())
        .filter(image -> image.getRoi() != null && image.getRoi().isArea())
        .map(image -> Viewport.of(image).toSlide(image.getRoi().getBounds()));
  }

  @Override
  public List<Outline> overlay() {
    ImagePlus image = WindowManager.getCurrentImage();
    if (image == null || image.getOverlay() == null) {
      return List.of();
    }
    return Arrays.stream(image.getOverlay().toArray())
        .flatMap(roi -> Rois.toOutline(roi).stream())
        .map(Viewport.of(image)::toSlide)
        .toList();
  }

  @Override
  public List<Roi> drawnRois() {
    RoiManager manager = roiManager();
    ImagePlus image = WindowManager.getCurrentImage();
    if (manager != null && manager.getCount() > 0) {
      return List.of(manager.getRoisAsArray());
    }
    return image == null || image.getOverlay() == null
        ? List.of()
        : List.of(image.getOverlay().toArray());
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
        !results.views().isEmpty()
            && results.views().stream().allMatch(View.Image.class::isInstance);
    Tables.showAsResults(command.title(), results.summary(), onlyDescribes);
    results.notes().forEach(note -> IJ.log(command.title() + ": " + note));
    // Pictures come last, so that they lie on top.
    results.views().stream()
        .sorted(Comparator.comparing(view -> !(view instanceof View.Sheet)))
        .forEach(display::show);
  }

  /** The margins that we drew on earlier slides are no labels of this one. */
  private static Optional<OutlineLabels> labels(String source, Roi[] rois) {
    List<Roi> drawn =
        Arrays.stream(rois)
            .filter(roi -> !Rois.isResult(roi) && !(roi instanceof ImageRoi))
            .toList();
    return drawn.isEmpty() ? Optional.empty() : Optional.of(Rois.toLabels(source, drawn));
  }

  private static OpenImage open(ImagePlus image) {
    Optional<Path> file =
        Optional.ofNullable(image.getOriginalFileInfo())
            .filter(
                info ->
                    info.directory != null && !info.directory.isEmpty() && info.fileName != null)
            .map(info -> new File(info.directory, info.fileName))
            .filter(File::isFile)
            .map(File::toPath);
    return new OpenImage(Viewport.cubeOf(image), file);
  }

  /** In a batch macro, asking for the manager opens one, which fails without a display. */
  private static @Nullable RoiManager roiManager() {
    return GraphicsEnvironment.isHeadless() ? null : RoiManager.getInstance2();
  }
}
