package org.spectralmargins.io.tiff;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.ome.BioFormats;
import org.spectralmargins.io.ome.VendorFile;
import org.spectralmargins.io.raw.RawLayout;
import org.spectralmargins.io.raw.StoredFile;
import org.spectralmargins.io.stack.Rasters;

/**
 * Opens a TIFF in the one way that its tags call for. Uncompressed samples are read in place,
 * pyramids and what else outgrows the memory go to Bio-Formats, and the rest is decoded whole.
 */
public final class TiffFile {
  /** As tifffile notes the array that it was given. */
  private static final Pattern ARRAY_SHAPE =
      Pattern.compile("\\{\"shape\": \\[(\\d+), (\\d+), (\\d+)]}");

  private static final long MOST_TILED_SAMPLES = 1 << 24;

  private final StoredFile file;
  private final ByteOrder order;
  private final List<TiffPage> all;
  private final TiffPage first;

  /** The places of the pages that are bands, and no thumbnails. */
  private final int[] bands;

  private final TiffMetadata described;

  private TiffFile(Path path) throws IOException {
    file = StoredFile.of(path);
    ImageInputStream in = file.stream(true);
    CompoundDirectory pages = (CompoundDirectory) new TIFFReader().read(in);
    order = in.getByteOrder();
    all =
        IntStream.range(0, pages.directoryCount())
            .mapToObj(pages::getDirectory)
            .map(TiffPage::new)
            .toList();
    first =
        all.stream()
            .max(Comparator.comparingLong(page -> (long) page.width() * page.height()))
            .orElseThrow(() -> new IOException("it has no pages"));
    bands = IntStream.range(0, all.size()).filter(i -> !isThumbnail(all.get(i))).toArray();
    described = new TiffMetadata(all.get(0), first, order);
  }

  public static Cube open(ImageAddress address, Hints hints) throws IOException {
    TiffFile tiff = new TiffFile(address.file());
    Optional<String> obstacle =
        address.isPlain() ? tiff.obstacle() : Optional.of("is to give one of several images");
    if (obstacle.isPresent() || (tiff.isSlide() && BioFormats.isInstalled())) {
      Cube cube = VendorFile.open(address, obstacle.orElse("is a tiled TIFF"));
      return !Double.isNaN(cube.metadata().pixelSizeUm()) || !address.isPlain()
          ? cube
          : cube.withMetadata(cube.metadata().withPixelSizeUm(tiff.described.pixelSizeUm()));
    }
    return EnviFile.withSideHeader(address.file(), tiff.read(hints));
  }

  private boolean isThumbnail(TiffPage page) {
    return 2L * page.width() <= first.width() + 1
        || (page.number(TIFF.TAG_SUBFILE_TYPE, 0) != first.number(TIFF.TAG_SUBFILE_TYPE, 0)
            && !page.shape().equals(first.shape()));
  }

  /** Why only Bio-Formats can read it, in words that follow its name. */
  private Optional<String> obstacle() {
    if (!first.hasKnownCompression()
        || (first.bits() > 32 && !first.isRaw() && first.has(TIFF.TAG_PREDICTOR))) {
      return Optional.of("is a TIFF of compression " + first.compression());
    }
    if (described.needsOme(bands.length * first.samples())) {
      return Optional.of("is an OME-TIFF of several images or files");
    }
    boolean fits =
        first.isRaw()
            || Limits.hasRoomFor(
                first.width(), first.height(), (long) bands.length * first.samples());
    return fits ? Optional.empty() : Optional.of("is a TIFF too large to decode in memory");
  }

  /** It has coarser copies, or is best read tile by tile. */
  private boolean isSlide() {
    return first.isTiled()
        && (first.has(TIFF.TAG_SUB_IFD)
            || bands.length < all.size()
            || (long) first.width() * first.height() * first.samples() * bands.length
                > MOST_TILED_SAMPLES);
  }

  private Cube read(Hints hints) throws IOException {
    List<TiffPage> pages = Arrays.stream(bands).mapToObj(all::get).toList();
    int planes = Math.max(pages.size(), described.planes());
    Limits.requireShape(
        file.name(), first.width(), first.height(), (long) planes * first.samples());
    for (TiffPage page : pages) {
      if (!page.shape().equals(first.shape())) {
        throw new IOException("its pages differ in size or type");
      }
      long[] offsets = page.offsets();
      long[] lengths = page.lengths();
      if (!page.isRaw()
          && IntStream.range(0, Math.min(offsets.length, lengths.length))
              .anyMatch(i -> offsets[i] + lengths[i] > file.size())) {
        throw new BadInputException(file.name() + " is shorter than its header says.");
      }
    }
    Cube samples = pages.stream().allMatch(TiffPage::isRaw) ? inPlace(pages, planes) : decoded();
    Cube cube = described.describe(hasBandsLast(hints) ? BandsLast.of(samples) : samples);
    return pages.size() == 1 ? colours(cube, hints) : cube;
  }

  /** Past 4 GB ImageJ lists only the first page, and the others follow it without a gap. */
  private Cube inPlace(List<TiffPage> pages, int planes) throws IOException {
    SampleType type = first.type().orElseThrow();
    int samples = first.samples();
    RawLayout page =
        RawLayout.packed(
            first.width(),
            first.height(),
            samples,
            type,
            order,
            first.isPlanar() ? RawLayout.Interleave.BSQ : RawLayout.Interleave.BIP,
            0);
    long[] starts =
        IntStream.range(0, planes)
            .mapToLong(
                i ->
                    pages.size() > 1
                        ? pages.get(i).offsets()[0]
                        : first.offsets()[0] + i * page.end())
            .toArray();
    long[] offsets = new long[planes * samples];
    Arrays.setAll(offsets, c -> starts[c / samples] + page.channelOffsets()[c % samples]);
    return new RawLayout(
            first.width(),
            first.height(),
            type,
            order,
            offsets,
            page.columnStride(),
            page.rowStride())
        .open(
            file,
            Metadata.of(FileNames.name(file.name()), Channel.allNumbered(offsets.length))
                .withEncoding(Encoding.of(type)));
  }

  /**
   * Java's own decoder lacks the predictors, and TwelveMonkeys' lacks doubles and many samples a
   * pixel.
   */
  private Cube decoded() throws IOException {
    boolean isUnusual =
        first.bits() > 32 || (first.samples() > 4 && first.number(TIFF.TAG_PREDICTOR, 1) == 1);
    boolean isJpeg = first.compression() == 7 || first.photometric() == 6;
    ImageReader decoder =
        isUnusual ? javasDecoder() : new TIFFImageReaderSpi().createReaderInstance();
    try {
      decoder.setInput(file.stream(false));
      List<Cube> pages = new ArrayList<>();
      for (int page : bands) {
        Raster samples =
            isUnusual || isJpeg ? decoder.read(page).getRaster() : decoder.readRaster(page, null);
        SampleType type =
            first
                .type()
                .orElse(
                    first.holdsFloats()
                        ? SampleType.FLOAT32
                        : first.isSigned()
                            ? SampleType.INT16
                            : first.bits() > 8 ? SampleType.UINT16 : SampleType.UINT8);
        pages.add(
            Rasters.toCube(
                FileNames.name(file.name()), samples, type, first.isSigned() && first.bits() == 8));
      }
      Cube stack = Concatenation.of(pages);
      return stack.withMetadata(
          stack.metadata().withChannels(Channel.allNumbered(stack.channelCount())));
    } finally {
      decoder.dispose();
    }
  }

  /** Other decoders may have registered themselves before it. */
  private static ImageReader javasDecoder() {
    Iterator<ImageReader> all = ImageIO.getImageReadersByFormatName("tiff");
    return Stream.generate(all::next)
        .filter(each -> each.getClass().getModule().equals(ImageIO.class.getModule()))
        .findFirst()
        .orElseThrow();
  }

  private boolean hasBandsLast(Hints hints) {
    boolean isArray =
        ARRAY_SHAPE.matcher(first.description()).matches() || hints.layout() != Hints.Layout.AUTO;
    return isArray
        && first.samples() == 1
        && bands.length > 1
        && hints.layoutOf(bands.length, first.height(), first.width(), 0) == Hints.Layout.BANDS_LAST
        && (hints.layout() != Hints.Layout.AUTO
            || hints.bands() > 0
            || first.width() < Math.min(bands.length, first.height()));
  }

  private Cube colours(Cube cube, Hints hints) {
    boolean hasAlpha = first.number(TIFF.TAG_EXTRA_SAMPLES, 0) != 0;
    return switch (first.photometric()) {
      case 2, 6 -> Rasters.withColours(cube, 3, hasAlpha);
      case 3 -> {
        // ImageJ's palette is a way of showing values.
        long[] map = first.numbers(TIFF.TAG_COLOR_MAP);
        int count = map.length / 3;
        int[] argb =
            IntStream.range(0, count)
                .map(
                    i ->
                        (int)
                            (0xff000000L
                                | map[i] >> 8 << 16
                                | map[count + i] >> 8 << 8
                                | map[2 * count + i] >> 8))
                .toArray();
        yield described.isByImageJ() ? cube : Rasters.withPalette(cube.select(0), argb, hints);
      }
      case 5 -> Rasters.fromCmyk(cube);
      default -> Rasters.withColours(cube, 1, hasAlpha);
    };
  }
}
