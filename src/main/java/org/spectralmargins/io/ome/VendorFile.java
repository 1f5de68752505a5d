package org.spectralmargins.io.ome;

import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.Units;
import org.spectralmargins.io.ome.BioFormats.Handle;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.io.stack.StackMetadata;

/** Opens whatever Bio-Formats reads as a lazy cube. */
public final class VendorFile {
  private static final Pattern NAMES =
      Pattern.compile(
          "(?is).*\\.(ome\\.tiff?|btf|tf2|tf8|svs|ndpi|scn|bif|vsi|qptiff|im3|czi|zvi|lsm|nd2|lif|oir|oib|oif|ims|dcm|jp2)");

  /** Slide scanners store these pictures of the glass slide beside the scan. */
  private static final Pattern SIDE_PICTURE =
      Pattern.compile("(?is).*\\b(label|macro|overview|thumbnail)( image)?");

  private VendorFile() {}

  /** Whether the name is that of a common format of slide scanners and microscopes. */
  public static boolean hasKnownName(Path file) {
    return NAMES.matcher(FileNames.name(file)).matches();
  }

  /** Opens an image. {@code why} says, after the file's name, why nothing else can. */
  public static Cube open(ImageAddress address, String why) throws IOException {
    Path file = address.file();
    if (!BioFormats.isInstalled()) {
      throw new BadInputException(file + " " + why + ", so it needs " + BioFormats.advice());
    }
    Handle reader;
    try {
      reader = BioFormats.open(file);
    } catch (IOException e) {
      throw new BadInputException(
          file + " " + why + ", and Bio-Formats cannot read it either (" + e.getMessage() + ").",
          e);
    }
    OpenReaders.Source source = new OpenReaders.Source(file);
    try {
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
    } finally {
      OpenReaders.giveBack(source, reader);
    }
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
    Handle ome = reader.get("getMetadataStore");
    int channels = reader.number("getSizeC");
    int slices = reader.number("getSizeZ");
    int frames = reader.number("getSizeT");
    int samples = reader.number("getRGBChannelCount");
    Limits.requireShape(
        name,
        reader.number("getSizeX"),
        reader.number("getSizeY"),
        (long) channels * slices * frames);
    int bands = channels * slices * frames;
    boolean described =
        bands == channels && samples == 1 && ome.number("getChannelCount", series) == bands;
    List<@Nullable String> labels = new ArrayList<>();
    for (int band = 0; band < bands; band++) {
      labels.add(described ? (String) ome.call("getChannelName", series, band) : null);
    }
    SampleType type = Level.type(reader);
    Metadata metadata =
        StackMetadata.read(
            name,
            labels,
            (String) ome.call("getImageDescription", series),
            type,
            new Calibration());
    ImagePlusCubes.requireOneBandAxis(metadata, channels, slices, frames);
    List<Channel> known = new ArrayList<>(metadata.channels());
    for (int band = 0; described && band < bands; band++) {
      double nm =
          1000 * BioFormats.micrometres(ome.call("getChannelEmissionWavelength", series, band));
      if (nm > 0) {
        known.set(
            band, new Channel(known.get(band).name(), Numbers.round(nm), known.get(band).usable()));
      }
    }
    double width = BioFormats.micrometres(ome.call("getPixelsPhysicalSizeX", series));
    double height = BioFormats.micrometres(ome.call("getPixelsPhysicalSizeY", series));
    metadata = metadata.withChannels(known).withPixelSizeUm(Units.pixelSizeUm(width, height, "um"));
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
      return new TileReader(levels.get(0));
    }

    @Override
    public Cube atLeast(int width) {
      int enough = (int) levels.stream().skip(1).takeWhile(level -> level.width() >= width).count();
      return new Levels(levels.subList(enough, levels.size()), metadata).finest();
    }
  }
}
