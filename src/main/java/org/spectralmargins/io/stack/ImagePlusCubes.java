package org.spectralmargins.io.stack;

import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ColorProcessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.polarimetry.Wavelengths;

/** Cubes as {@link ImagePlus} images, and back. */
public final class ImagePlusCubes {
  private ImagePlusCubes() {}

  /** A colour picture for an RGB cube; otherwise a virtual stack, which opens at once. */
  public static ImagePlus toImage(Cube cube, Progress.Task progress) {
    if (cube.pixelCount() > Integer.MAX_VALUE - 8) {
      throw new BadInputException(
          "%s is %s, more pixels than an ImageJ plane holds; save it as .ome.tif or .hdr."
              .formatted(cube.name(), cube.shape()));
    }
    ImagePlus image =
        cube.metadata().isRgb()
            ? new ImagePlus(cube.name(), colors(cube, progress))
            : new ImagePlus(cube.name(), new CubeStack(cube));
    if (image.getStackSize() == 1 && !cube.metadata().isRgb()) {
      image.setProp("Slice_Label", StackMetadata.label(cube.metadata().channels().get(0)));
    }
    int count = cube.channelCount();
    int perSet = Wavelengths.channelsPerSet(cube.metadata(), count);
    if (perSet < count && count % perSet == 0) {
      image.setDimensions(perSet, count / perSet, 1);
      image.setOpenAsHyperStack(true);
    }
    StackMetadata.attach(cube.metadata(), CubeStack.typeInImageJ(cube), image);
    return image;
  }

  /** A cube over an image's own pixels, whose slices, channels or frames are the bands. */
  public static Cube toCube(ImagePlus image) {
    ImageStack stack = image.getStack();
    double pixelSizeUm = StackMetadata.pixelSizeUm(image.getCalibration());
    if (stack instanceof CubeStack ours && stack.getSize() > 1) {
      Metadata metadata = ours.cube().metadata();
      return ours.cube()
          .withMetadata(metadata.withName(image.getTitle()).withPixelSizeUm(pixelSizeUm));
    }

    List<@Nullable String> labels = new ArrayList<>();
    for (int slice = 1; slice <= stack.getSize(); slice++) {
      labels.add(stack.getSliceLabel(slice));
    }
    Metadata metadata =
        StackMetadata.read(
            image.getTitle(), labels, image.getInfoProperty(), type(image), pixelSizeUm);
    requireOneBandAxis(metadata, image.getNChannels(), image.getNSlices(), image.getNFrames());
    if (image.getBitDepth() == 24) {
      if (stack.getSize() > 1) {
        throw new BadInputException(
            image.getTitle() + " is a stack of colour pictures; a cube has one value a band.");
      }
      metadata = metadata.deriveRgb();
    }
    StackPixels pixels = new StackPixels(stack, image.getCalibration().isSigned16Bit());
    return new Cube(
        image.getWidth(), image.getHeight(), metadata, Cube.Access.BY_CHANNEL, pixels::reader);
  }

  /** Channels are no axis of their own where the labels give all of them one wavelength. */
  public static void requireOneBandAxis(Metadata stack, int channels, int slices, int frames) {
    int bands = Wavelengths.channelsPerSet(stack, 1) == channels ? 1 : channels;
    if (bands * slices * frames != Math.max(bands, Math.max(slices, frames))) {
      throw new BadInputException(
          "%s has %s channels, %s slices and %s frames; duplicate just the axis that holds the bands."
              .formatted(stack.name(), channels, slices, frames));
    }
  }

  private static SampleType type(ImagePlus image) {
    return switch (image.getBitDepth()) {
      case 16 -> image.getCalibration().isSigned16Bit() ? SampleType.INT16 : SampleType.UINT16;
      case 32 -> SampleType.FLOAT32;
      default -> SampleType.UINT8;
    };
  }

  private static ColorProcessor colors(Cube rgb, Progress.Task progress) {
    int[] pixels = new int[rgb.bounds().area()];
    Cube together =
        new Cube(rgb.width(), rgb.height(), rgb.metadata(), Cube.Access.BY_PIXEL, rgb.readers());
    Blocks.forEach(
        together,
        progress,
        () ->
            (region, first, planes) -> {
              int start = rgb.bounds().index(region.x(), region.y());
              for (int i = 0; i < region.area(); i++) {
                pixels[start + i] =
                    0xff000000
                        | (int) (planes[0][i] + 0.5f) << 16
                        | (int) (planes[1][i] + 0.5f) << 8
                        | (int) (planes[2][i] + 0.5f);
              }
            });
    return new ColorProcessor(rgb.width(), rgb.height(), pixels);
  }
}
