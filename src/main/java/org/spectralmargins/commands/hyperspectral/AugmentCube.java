package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.augment.Augmentation;
import org.spectralmargins.augment.Change;
import org.spectralmargins.augment.MatrixAugmentation;
import org.spectralmargins.augment.Operation;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.report.AugmentationPreview;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;

@Plugin(
    type = Command.class,
    visible = false,
    name = "augment",
    label = "RandAugment...",
    description =
        "Changes a cube as training would, by three random operations or by one that you pick."
            + " It shows the picture and the spectrum before and after.")
public final class AugmentCube extends CubeCommand {
  @Parameter(
      label = "Preset",
      description =
          "How far the operations go: the mild default, the published ranges, or not at all.",
      choices = {"default", "published", "none"})
  private String preset = "default";

  @Parameter(
      label = "Operation",
      description =
          "Three at random, or one alone. Those from spectral-noise to stain are for cubes, and"
              + " those from color to equalize for colour pictures. Those from drift on are what"
              + " the default network is trained with. A Mueller image takes rotate, mirror,"
              + " translate and lamp.",
      choices = {
        "random",
        "identity",
        "rotate",
        "mirror",
        "shear",
        "translate",
        "brightness",
        "contrast",
        "sharpen",
        "spectral-noise",
        "spectral-shift",
        "zeroing",
        "stain",
        "color",
        "posterize",
        "solarize",
        "autocontrast",
        "equalize",
        "drift",
        "lamp",
        "lamp-color",
        "shading",
        "stain-strength"
      })
  private String operation = "random";

  @Parameter(
      label = "Strength",
      description = "For one operation: 0 is the low end of the preset's range and 1 the high end.",
      min = "0",
      max = "1")
  private double strength = 0.75;

  @Parameter(label = "Seed", description = Help.SEED)
  private int seed = 1;

  @Parameter(
      label = "Azimuth runs clockwise",
      description = "For a Mueller image: whether its angles grow clockwise on the screen.",
      attrs = @Attr(name = Option.RARE))
  private boolean clockwise = false;

  @Parameter(
      label = "Save preview as",
      description = "The pictures and spectra before and after, as .png.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File preview;

  @Parameter(
      label = "Save as",
      description = "The changed cube, .hdr or .tif. Optional in Fiji, or with a preview.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    boolean isMueller = MuellerImages.areIn(cube);
    Cube before =
        isMueller ? Wavelengths.join(MuellerImages.sets(cube)) : Levels.relativeToWhite(cube);
    Metadata bands = (isMueller ? before : cube).metadata();
    List<Change> changes = changes(new RandAugment(Preset.named(preset), bands, seed), isMueller);
    Cube changed =
        isMueller
            ? MatrixAugmentation.of(before, changes, clockwise)
            : Augmentation.of(before, changes);
    Cube after =
        (cube.metadata().isRgb() ? Colors.picture(changed) : changed)
            .withName(cube.metadata().stem() + " augmented");
    AugmentationPreview montage = new AugmentationPreview(before, changed, changes, clockwise);
    session.saveWith(
        after,
        output,
        preview,
        file -> CubeFiles.write(montage.draw(session.progress()), file, session.progress()));

    List<View> views = new ArrayList<>();
    if (session.frontend().showsResults()) {
      views.add(new View.Image(montage.draw(session.progress())));
      views.add(new View.Image(after));
    }
    List<List<Object>> rows =
        changes.stream()
            .map(change -> List.<Object>of(change.operation().key(), change.amount()))
            .toList();
    return new Results(
        new Table(List.of("operation", "amount"), rows),
        isMueller ? List.of() : Levels.noteOnCounts(cube).stream().toList(),
        views);
  }

  private List<Change> changes(RandAugment augment, boolean isMueller) {
    if (operation.equals("random")) {
      return augment.draw(0);
    }
    if (augment.preset() == Preset.NONE) {
      throw new BadInputException("The preset \"none\" has no range for " + operation + ".");
    }
    // The hue is changed in the components of a training set, which one image does not have.
    List<Operation> offered =
        Stream.concat(
                augment.operations().stream(),
                isMueller ? Stream.empty() : RandAugment.opticalFor(augment.bands()).stream())
            .filter(each -> each != Operation.STAIN_HUE)
            .toList();
    List<String> keys = offered.stream().map(Operation::key).toList();
    if (!keys.contains(operation)) {
      throw new BadInputException(
          "%s has no operation %s; it has %s."
              .formatted(augment.bands().name(), operation, String.join(", ", keys)));
    }
    Operation chosen = offered.get(keys.indexOf(operation));
    return List.of(new Change(chosen, chosen.amount(augment.preset(), strength), seed));
  }
}
