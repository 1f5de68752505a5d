package org.spectralmargins.commands.hyperspectral;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.report.Figure;

@Plugin(
    type = Command.class,
    visible = false,
    name = "region",
    label = "Open Region...",
    description =
        "Opens a part of a slide at full resolution, with its outlines. In Fiji the part is the"
            + " selection, on an overview or on any other image.")
public final class OpenRegion extends ReadingCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Left",
      description = "The first column, from 0. Empty for the selection's.",
      required = false,
      persist = false,
      min = "0")
  private @Nullable Integer x;

  @Parameter(
      label = "Top",
      description = "The first row, from 0. Empty for the selection's.",
      required = false,
      persist = false,
      min = "0")
  private @Nullable Integer y;

  @Parameter(
      label = "Width",
      description = "In pixels. Empty for the selection's, or else up to the edge.",
      required = false,
      persist = false,
      min = "1")
  private @Nullable Integer width;

  @Parameter(
      label = "Height",
      description = "In pixels. Empty for the selection's, or else up to the edge.",
      required = false,
      persist = false,
      min = "1")
  private @Nullable Integer height;

  @Parameter(
      label = "Outlines",
      description =
          "A RoiSet or GeoJSON of the whole slide, such as margin.zip. Empty for the active image's"
              + " overlay.",
      required = false,
      persist = false)
  private @Nullable File outlines;

  @Parameter(
      label = "Save outlines as",
      description = "A RoiSet (.zip) of the outlines, in the region's own pixels.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File outputOutlines;

  @Parameter(
      label = "Save as",
      description = "The region as .hdr, .tif, .ome.tif or .png. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube slide = session.image(input);
    Region region =
        region(
            slide,
            session.window().isPresent() ? session.drawings().selectedBounds() : Optional.empty());
    Cube part =
        slide
            .crop(region)
            .withName("%s at %s, %s".formatted(slide.metadata().stem(), region.x(), region.y()));
    AffineTransform shift = AffineTransform.getTranslateInstance(-region.x(), -region.y());
    Rectangle frame = new Rectangle(region.width(), region.height());
    List<Outline> inside =
        outlines(session).stream()
            .map(outline -> outline.transformed(shift))
            .filter(outline -> outline.shape().intersects(frame))
            .toList();
    session.saveWith(
        part,
        output,
        outputOutlines,
        file -> RoiSetFile.write(numbered(inside), Optional.empty(), requireZip(file)));
    Table summary =
        Table.row()
            .with("image", slide.name())
            .with("x", region.x())
            .with("y", region.y())
            .with("width", region.width())
            .with("height", region.height())
            .with("outlines", inside.size())
            .table();
    Figure figure = new Figure(Extent.of(part), new Figure.Layer(part, 1), null, inside);
    return Results.of(
        summary,
        List.of(),
        inside.isEmpty() ? new View.Image(part) : new View.Annotated(figure, false));
  }

  private Region region(Cube slide, Optional<Region> selection) {
    Region start = selection.orElse(slide.bounds()).intersect(slide.bounds());
    int left = x == null ? start.x() : x;
    int top = y == null ? start.y() : y;
    int across = width == null ? start.right() - left : width;
    int down = height == null ? start.bottom() - top : height;
    if (across < 1 || down < 1 || across > slide.width() - left || down > slide.height() - top) {
      throw new BadInputException(
          "The region at %s, %s does not lie within %s, which is %s x %s pixels."
              .formatted(left, top, slide.name(), slide.width(), slide.height()));
    }
    return new Region(left, top, across, down);
  }

  private List<Outline> outlines(Session session) {
    if (outlines == null) {
      return session.window().isPresent() ? session.drawings().overlay() : List.of();
    }
    Path file = session.read(outlines.toPath());
    if (FileNames.extension(file).matches("zip|roi")) {
      return RoiSetFile.readRois(file).stream()
          .flatMap(roi -> Rois.toOutline(roi).stream())
          .toList();
    }
    if (Labels.open(file) instanceof OutlineLabels labels) {
      return labels.areas();
    }
    throw new BadInputException(file + " is a label image, which has no outlines.");
  }

  /** The names in a RoiSet must differ. ImageJ's own suffixes make no new class. */
  private static List<Outline> numbered(List<Outline> outlines) {
    Set<String> used = new HashSet<>();
    List<Outline> numbered = new ArrayList<>();
    for (Outline outline : outlines) {
      String name = outline.name();
      for (int number = 1; !used.add(name); number++) {
        name = ClassNames.of(outline.name()) + "-" + number;
      }
      numbered.add(new Outline(name, outline.shape(), outline.color()));
    }
    return numbered;
  }

  private static Path requireZip(Path file) {
    if (!FileNames.extension(file).equals("zip")) {
      throw new BadInputException(FileNames.name(file) + " must end in .zip.");
    }
    return file;
  }
}
