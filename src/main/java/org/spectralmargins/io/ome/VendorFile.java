package org.spectralmargins.io.ome;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Handles;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.ome.BioFormats.Handle;

/** Opens whatever Bio-Formats reads as a lazy cube. */
public final class VendorFile {
  /**
   * The formats whose resolution Bio-Formats takes for a pixel size, though it is mostly a
   * screen's.
   */
  private static final Pattern PLAIN_PICTURE =
      Pattern.compile("Tagged Image File Format|.*(JPEG|PNG|Photoshop|Bitmap|PICT).*");

  /** Slide scanners store these pictures of the glass slide beside the scan. */
  private static final Pattern SIDE_PICTURE =
      Pattern.compile("(?is).*\\b(label|macro|overview|thumbnail)( image)?");

  private VendorFile() {}

  /** Opens an image. {@code why} says, after the file's name, why nothing else can. */
  public static Cube open(ImageAddress address, String why) throws IOException {
    Path file = address.file();
    if (!BioFormats.isInstalled()) {
      throw new BadInputException(file + " " + why + ", so it needs " + BioFormats.advice());
    }
    Level.Source source = new Level.Source(file);
    try {
      Handles.use(source, reader -> reader);
    } catch (IOException e) {
      throw new BadInputException(
          file + " " + why + ", and Bio-Formats cannot read it either (" + e.getMessage() + ").",
          e);
    }
    return Handles.use(source, reader -> open(address, source, reader));
  }

  private static Cube open(ImageAddress address, Level.Source source, Handle reader)
      throws IOException {
    Path file = address.file();
    int series = chooseSeries(reader, address);
    reader.call("setSeries", series);
    int resolutions = reader.number("getResolutionCount");
    if (address.resolution() > resolutions) {
      throw new BadInputException(
          "%s has no resolution %s, only %s.".formatted(file, address.resolution(), resolutions));
    }
    Metadata metadata = metadata(reader, series, address.name());
    List<Level> levels = new ArrayList<>();
    for (int resolution = 0; resolution < resolutions; resolution++) {
      levels.add(Level.of(source, reader, series, resolution));
    }
    double shrink = (double) levels.get(0).width() / levels.get(address.resolution() - 1).width();
    Metadata scaled = metadata.withPixelSizeUm(metadata.pixelSizeUm() * shrink);
    return new Levels(levels.subList(address.resolution() - 1, resolutions), scaled).finest();
  }

  /** A file with several scans is refused, since taking the first would leave tissue unseen. */
  private static int chooseSeries(Handle reader, ImageAddress address) throws IOException {
    int count = reader.number("getSeriesCount");
    List<Integer> scans = new ArrayList<>();
    for (int series = 0; series < count; series++) {
      reader.call("setSeries", series);
      Object name = reader.get("getMetadataStore").call("getImageName", series);
      if (count == 1
          || !(reader.is("isThumbnailSeries")
              || SIDE_PICTURE.matcher(String.valueOf(name)).matches())) {
        scans.add(series);
      }
    }
    if (address.series() > count || (address.series() == 0 && scans.size() != 1)) {
      throw new BadInputException(
          "%1$s holds %2$s series; name one as %3$s#series=1, up to %2$s."
              .formatted(address.file(), count, FileNames.name(address.file())));
    }
    return address.series() == 0 ? scans.get(0) : address.series() - 1;
  }

  private static Metadata metadata(Handle reader, int series, String name) throws IOException {
    long planes =
        (long) reader.number("getSizeC") * reader.number("getSizeZ") * reader.number("getSizeT");
    Limits.requireShape(name, reader.number("getSizeX"), reader.number("getSizeY"), planes);
    int bands = (int) planes;
    int samples = reader.number("getRGBChannelCount");
    SampleType type = Level.type(reader);
    Metadata metadata =
        OmeDescription.parse(
                (String) reader.get("getMetadataStore").get("dumpXML").target(), series)
            .metadata(name, bands, type);
    if (PLAIN_PICTURE.matcher(String.valueOf(reader.call("getFormat"))).matches()) {
      metadata = metadata.withPixelSizeUm(Double.NaN);
    }
    return samples == 3 && bands == 3 && type == SampleType.UINT8 ? metadata.deriveRgb() : metadata;
  }

  /** Some resolutions of a series, from the finest down. */
  private record Levels(List<Level> levels, Metadata metadata) implements Overview.Pyramid {
    Cube finest() {
      Level level = levels.get(0);
      Cube.Access access = level.samples() > 1 ? Cube.Access.BY_PIXEL : Cube.Access.BY_CHANNEL;
      return new Cube(level.width(), level.height(), metadata, access, this);
    }

    @Override
    public BlockReader get() {
      return BlockReader.binning(new TileReader(levels.get(0)), this::binned);
    }

    /**
     * From the coarsest level that is twice as fine as wanted, since JPEG keeps colours at half of
     * its resolution. Only for pictures: a level hides samples that are saturated or missing.
     */
    private Optional<BlockReader> binned(int side, float ceiling) {
      Level finest = levels.get(0);
      for (int i = levels.size() - 1;
          i > 0 && metadata.isRgb() && ceiling == Float.POSITIVE_INFINITY;
          i--) {
        Level level = levels.get(i);
        int factor = Math.round((float) finest.width() / level.width());
        if (2 * factor <= side
            && Math.abs(level.width() * factor - finest.width()) < 2 * factor
            && Math.abs(level.height() * factor - finest.height()) < 2 * factor) {
          Cube stored = new Levels(List.of(level), metadata).finest();
          // Its maker may have dropped the last, partial pixels.
          Region whole = Resize.grid(finest.width(), finest.height(), factor);
          Cube padded =
              new Cube(
                  whole.width(),
                  whole.height(),
                  metadata,
                  stored.access(),
                  () -> Mirror.reader(stored));
          return Optional.of(Resize.of(padded, (double) side / factor).reader());
        }
      }
      return Optional.empty();
    }

    @Override
    public Cube atLeast(int width) {
      int enough = (int) levels.stream().skip(1).takeWhile(level -> level.width() >= width).count();
      return new Levels(levels.subList(enough, levels.size()), metadata).finest();
    }
  }
}
