package org.spectralmargins.io.stack;

import static java.util.Objects.requireNonNull;

import ij.ImagePlus;
import ij.VirtualStack;
import ij.io.FileInfo;
import ij.io.FileOpener;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.io.TiffDecoder;
import ij.io.TiffEncoder;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.raw.RawLayout;

/** TIFF stacks as ImageJ reads and writes them. */
public final class TiffStack {
  private static final Map<Integer, SampleType> PLAIN_TYPES =
      Map.of(
          FileInfo.GRAY8, SampleType.UINT8,
          FileInfo.COLOR8, SampleType.UINT8,
          FileInfo.GRAY16_SIGNED, SampleType.INT16,
          FileInfo.GRAY16_UNSIGNED, SampleType.UINT16,
          FileInfo.GRAY32_INT, SampleType.INT32,
          FileInfo.GRAY32_UNSIGNED, SampleType.UINT32,
          FileInfo.GRAY32_FLOAT, SampleType.FLOAT32,
          FileInfo.GRAY64_FLOAT, SampleType.FLOAT64);

  private TiffStack() {}

  /** Why ImageJ cannot decode a TIFF, in words that follow the file's name. */
  public static Optional<String> beyondImageJ(Path file) throws IOException {
    return TiffPages.beyondImageJ(file);
  }

  /** Uncompressed grey planes are read in place. Anything else is decoded into memory. */
  public static Cube open(Path file) throws IOException {
    TiffPages.requireWhole(file);
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    FileInfo[] pages;
    try {
      pages = new TiffDecoder(folder + File.separator, FileNames.name(file)).getTiffInfo();
    } catch (IOException refusal) {
      if (TiffRasters.canReadDespite(refusal)) {
        return TiffRasters.open(file);
      }
      throw refusal;
    }
    if (pages == null || pages.length == 0) {
      throw new IOException("it is not a classic TIFF file");
    }
    FileInfo first = pages[0];
    Limits.requireShape(file, first.width, first.height, Math.max(pages.length, first.nImages));
    for (FileInfo page : pages) {
      if (page.width != first.width
          || page.height != first.height
          || page.fileType != first.fileType) {
        throw new IOException("its pages differ in size or type");
      }
      requireStrips(file, page);
    }
    SampleType type = PLAIN_TYPES.get(first.fileType);
    if (type == null || !Arrays.stream(pages).allMatch(TiffStack::isContiguous)) {
      Limits.requireRoomFor(file, first.width, first.height, Math.max(pages.length, first.nImages));
      return decode(file, pages);
    }
    long row = (long) first.width * type.bytes();
    long[] offsets = new long[pages.length > 1 ? pages.length : first.nImages];
    Arrays.setAll(
        offsets,
        i ->
            pages.length > 1
                ? pages[i].getOffset()
                : first.getOffset() + i * (row * first.height + first.getGap()));
    ByteOrder order = first.intelByteOrder ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    Cube stored =
        new RawLayout(first.width, first.height, type, order, offsets, type.bytes(), row)
            .open(file, metadata(file, first, offsets.length, type));
    return isShiftedUp(first) ? shiftedDown(stored) : stored;
  }

  /**
   * ImageJ saves signed 16-bit samples as unsigned ones, with a calibration that takes 32768 off.
   */
  private static boolean isShiftedUp(FileInfo page) {
    return page.fileType == FileInfo.GRAY16_UNSIGNED
        && page.calibrationFunction == Calibration.STRAIGHT_LINE
        && Arrays.equals(page.coefficients, new double[] {Short.MIN_VALUE, 1});
  }

  private static Cube shiftedDown(Cube stored) {
    Metadata metadata = stored.metadata();
    return stored.map(
        metadata.withEncoding(metadata.encoding().withType(SampleType.INT16)),
        (channel, samples, count) -> {
          for (int i = 0; i < count; i++) {
            samples[i] += Short.MIN_VALUE;
          }
        });
  }

  public static void write(Cube cube, Path file, Progress.Task progress) throws IOException {
    requireExactInImageJ(cube);
    if (TiffPlanes.suits(cube)) {
      TiffPlanes.write(cube, file, progress);
    } else {
      encode(cube, file, progress);
    }
  }

  static void encode(Cube cube, Path file, Progress.Task progress) throws IOException {
    long bytes = Float.BYTES * cube.pixelCount() * cube.channelCount();
    boolean cheaperAtOnce =
        cube.access() == Cube.Access.BY_PIXEL
            && !cube.metadata().isRgb()
            && bytes < Runtime.getRuntime().maxMemory() / 3;
    ImagePlus image =
        ImagePlusCubes.toImage(cheaperAtOnce ? cube.inMemory(progress) : cube, progress);
    FileInfo info = image.getFileInfo();
    info.info = image.getInfoProperty();
    info.description = new FileSaver(image).getDescriptionString();
    if (!cube.metadata().isRgb()) {
      info.sliceLabels =
          cube.metadata().channels().stream().map(StackMetadata::label).toArray(String[]::new);
    }
    if (image.getStack() instanceof CubeStack planes && planes.getSize() > 1) {
      info.virtualStack =
          new VirtualStack(cube.width(), cube.height(), null, null) {
            @Override
            public ImageProcessor getProcessor(int slice) {
              progress.update((double) slice / planes.getSize());
              // The image has computed its first plane already, and a calibration counts every
              // read.
              return slice == 1 ? image.getProcessor() : planes.getProcessor(slice);
            }
          };
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
      new TiffEncoder(info).write(out);
    }
  }

  private static void requireExactInImageJ(Cube cube) {
    if (cube.metadata().encoding().type().fitsFloat()) {
      return;
    }
    BlockReader reader = cube.reader();
    for (Region strip : cube.bounds().strips(1 << 16)) {
      for (int channel = 0; channel < cube.channelCount(); channel++) {
        for (double value : reader.readExactly(strip, channel)) {
          if ((float) value != value && !Double.isNaN(value)) {
            throw new BadInputException(
                "%s holds %s values that an ImageJ TIFF would round; save it as .hdr."
                    .formatted(cube.name(), cube.metadata().encoding().type()));
          }
        }
      }
    }
  }

  /** ImageJ's decoder would fill the missing part of a cut-off file with zeros. */
  private static void requireStrips(Path file, FileInfo page) throws IOException {
    if (page.stripOffsets != null && page.stripLengths != null && page.nImages == 1) {
      int last = Math.min(page.stripOffsets.length, page.stripLengths.length) - 1;
      if (Integer.toUnsignedLong(page.stripOffsets[last]) + page.stripLengths[last]
          > Files.size(file)) {
        throw new BadInputException(file + " is shorter than its header says.");
      }
    }
  }

  private static boolean isContiguous(FileInfo page) {
    int[] offsets = page.stripOffsets;
    for (int i = 1; offsets != null && page.stripLengths != null && i < offsets.length; i++) {
      if (offsets[i] != offsets[i - 1] + page.stripLengths[i - 1]) {
        return false;
      }
    }
    return page.compression == FileInfo.COMPRESSION_NONE && page.samplesPerPixel == 1;
  }

  private static Cube decode(Path file, FileInfo[] pages) throws IOException {
    ImagePlus image =
        pages.length == 1
            ? new FileOpener(pages[0]).openImage()
            : new Opener().openTiffStack(pages);
    if (image == null) {
      throw new IOException("ImageJ cannot decode it");
    }
    image.setTitle(FileNames.name(file));
    Cube cube = ImagePlusCubes.toCube(image);
    if (cube.channelCount() < pages.length * pages[0].samplesPerPixel) {
      throw new IOException(
          "ImageJ would lose some of its %s samples a pixel; save one band a page"
              .formatted(pages[0].samplesPerPixel));
    }
    return cube.withMetadata(
        cube.metadata().withPixelSizeUm(StackMetadata.pixelSizeUm(calibration(pages[0]))));
  }

  private static Metadata metadata(Path file, FileInfo page, int planes, SampleType type) {
    Properties description = new FileOpener(page).decodeDescriptionString(page);
    String[] labels = page.sliceLabels == null ? new String[0] : page.sliceLabels;
    Metadata metadata =
        StackMetadata.read(
            FileNames.name(file),
            Arrays.asList(Arrays.copyOf(labels, planes)),
            page.info,
            type,
            calibration(page));
    if (description != null) {
      ImagePlusCubes.requireOneBandAxis(
          metadata,
          Integer.parseInt(description.getProperty("channels", "1")),
          Integer.parseInt(description.getProperty("slices", "1")),
          Integer.parseInt(description.getProperty("frames", "1")));
    }
    return metadata;
  }

  private static Calibration calibration(FileInfo page) {
    boolean byImageJ = new FileOpener(page).decodeDescriptionString(page) != null;
    Calibration calibration = new Calibration();
    // Without ImageJ's description, a coarse resolution is a printer's and says nothing of the
    // slide.
    if (page.unit != null && (byImageJ || page.pixelWidth < 0.002)) {
      calibration.setUnit(page.unit);
      calibration.pixelWidth = asTyped(page.pixelWidth);
      calibration.pixelHeight = asTyped(page.pixelHeight);
    }
    return calibration;
  }

  /** ImageJ keeps six decimals of a size's inverse. This is the shortest size that gives them. */
  private static double asTyped(double size) {
    return IntStream.rangeClosed(1, 10)
        .mapToDouble(digits -> Numbers.round(size, digits))
        .filter(typed -> Math.abs(1 / typed - 1 / size) < 1.001e-6)
        .findFirst()
        .orElse(size);
  }
}
