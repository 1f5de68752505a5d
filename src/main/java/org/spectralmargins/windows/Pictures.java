package org.spectralmargins.windows;

import static java.util.Objects.requireNonNull;

import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.ImageRoi;
import ij.gui.Overlay;
import ij.gui.Roi;
import ij.gui.StackWindow;
import ij.io.FileInfo;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Rois;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.report.Figure;

/** Makes the images that ImageJ shows. Each knows the slide that it was made of. */
public record Pictures(@Nullable Source input, Progress progress) {
  /** A cube as a virtual stack, or a colour picture as itself. */
  public ImagePlus of(Cube cube, Optional<Path> file) {
    Source source = new Source(cube, cube, file, slideOf(cube, file));
    Viewport viewport = Viewport.fitting(source, false);
    ImagePlus image = toImage(viewport.shown(cube));
    if (image.getStackSize() > 1 && holdsMaps(cube.metadata())) {
      image = withRangeForEachChannel(image);
    } else if (image.getStackSize() > 1) {
      // The end bands are usually the darkest and the noisiest.
      image.setSlice((image.getStackSize() + 1) / 2);
      image.resetDisplayRange();
    }
    viewport.attachTo(image);
    source.adopt(image);
    file.map(Path::toAbsolutePath).map(Pictures::origin).ifPresent(image::setFileInfo);
    return image;
  }

  /** With the classes in the colours of their curves, and black for none. */
  public ImagePlus ofClasses(Cube labels) {
    ImagePlus image = of(labels, Optional.empty());
    int[] colours =
        IntStream.range(0, 256)
            .map(value -> value == 0 ? 0 : Palette.ofClass(value - 1).getRGB())
            .toArray();
    image
        .getProcessor()
        .setColorModel(
            new IndexColorModel(8, colours.length, colours, 0, false, -1, DataBuffer.TYPE_BYTE));
    image.setDisplayRange(0, 255);
    return image;
  }

  /** A picture with its tint and outlines in the overlay. It stands for the figure's slide. */
  public ImagePlus of(Figure figure) {
    Extent whole = figure.extent();
    Cube picture = atFullSize(figure.picture(), whole);
    Cube slide = Objects.requireNonNullElse(figure.slide(), picture);
    Source source =
        isOnInput(slide)
            ? requireNonNull(input).as(slide)
            : new Source(slide, slide, Optional.empty(), slideOf(slide, Optional.empty()));
    Viewport viewport = Viewport.fitting(source, !slide.metadata().isRgb());
    ImagePlus image = toImage(viewport.shown(picture));
    Overlay overlay = new Overlay();
    if (figure.probability() != null) {
      Cube probability = Overview.of(atFullSize(figure.probability(), whole), viewport.step());
      ImageRoi tint = new ImageRoi(0, 0, Figure.tint(probability));
      tint.setName("probability");
      overlay.add(tint);
    }
    Extent extent =
        new Extent(image.getWidth(), image.getHeight(), whole.pixelSizeUm() * viewport.step());
    for (Outline outline : figure.outlines()) {
      Roi roi = Rois.toRoi(viewport.toWindow(outline), Optional.of(extent));
      roi.setUnscalableStrokeWidth(2);
      overlay.add(roi);
    }
    overlay.selectable(false);
    image.setOverlay(overlay.size() == 0 ? null : overlay);
    viewport.attachTo(image);
    source.adopt(image);
    return image;
  }

  /** A stack with an overlay on each slice, as opaque as that channel of a tint, from 0 to 1. */
  public ImagePlus tinted(Cube stack, Cube tints) {
    ImagePlus image = toImage(stack);
    Overlay overlay = new Overlay();
    for (int slice = 1; slice <= image.getStackSize(); slice++) {
      ImageRoi tint = new ImageRoi(0, 0, Figure.tint(tints.select(slice - 1)));
      tint.setPosition(slice);
      overlay.add(tint);
    }
    overlay.selectable(false);
    image.setOverlay(overlay);
    image.setDisplayRange(0, 1);
    return image;
  }

  /** Opens a window. A new one's slider starts at the first slice, whichever it shows. */
  public static void show(ImagePlus image) {
    image.show();
    if (image.getWindow() instanceof StackWindow window) {
      window.updateSliceSelector();
    }
    Viewport viewport = Viewport.of(image);
    if (viewport.step() > 1) {
      IJ.log(
          "%s is too large for one window, so this is an overview. Select an area and use Open Region to see every pixel."
              .formatted(requireNonNull(viewport.source()).cube().name()));
    }
  }

  private boolean isOnInput(Cube cube) {
    return input != null && input.cube().bounds().equals(cube.bounds());
  }

  private String slideOf(Cube cube, Optional<Path> file) {
    return isOnInput(cube)
        ? requireNonNull(input).slide()
        : file.map(Source::nameOf).orElseGet(() -> UUID.randomUUID().toString());
  }

  /** Named quantities, as against the bands of a spectrum, which share one scale. */
  private static boolean holdsMaps(Metadata stack) {
    return stack.hasWavelengths()
        ? Wavelengths.channelsPerSet(stack, 1) > 1
        : !stack.channels().get(0).equals(Channel.numbered(0));
  }

  private static ImagePlus withRangeForEachChannel(ImagePlus stack) {
    if (stack.getNChannels() == 1) {
      stack.setDimensions(stack.getStackSize(), 1, 1);
    }
    CompositeImage channels = new CompositeImage(stack, IJ.GRAYSCALE);
    for (int channel = channels.getNChannels(); channel > 0; channel--) {
      channels.setC(channel);
      channels.resetDisplayRange();
    }
    return channels;
  }

  private static Cube atFullSize(Figure.Layer layer, Extent extent) {
    return Resize.nearest(layer.image(), layer.step(), extent.width(), extent.height());
  }

  private ImagePlus toImage(Cube cube) {
    ImagePlus image = ImagePlusCubes.toImage(cube, progress.task("Drawing " + cube.name()));
    image.setTitle(WindowManager.makeUniqueName(image.getTitle()));
    return image;
  }

  private static FileInfo origin(Path file) {
    FileInfo info = new FileInfo();
    info.directory = file.getParent() + File.separator;
    info.fileName = FileNames.name(file);
    return info;
  }
}
