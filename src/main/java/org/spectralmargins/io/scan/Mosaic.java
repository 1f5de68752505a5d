package org.spectralmargins.io.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Binning;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.ReferenceFiles;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.spectral.FlatField;

/**
 * A scan as one lazy cube, in the camera's own orientation so that no field is resampled.
 *
 * <p>Seams run along the middle of each overlap. A blank field is glass, with a transmittance of 1.
 * Whatever is out of focus or was not scanned is NaN.
 */
public final class Mosaic {
  private static final int OPEN_READERS = 16;

  private final ScanFolder folder;
  private final Manifest manifest;
  private final List<Piece> pieces = new ArrayList<>();
  private final STRtree index = new STRtree();
  private final Map<Path, Cube> files = new ConcurrentHashMap<>();
  private final Map<Field, Cube> cubes = new ConcurrentHashMap<>();

  /** A part of a field. Where pieces overlap, the first one shows. */
  private record Piece(Region region, Field field) {}

  private Mosaic(ScanFolder folder, Manifest manifest) {
    this.folder = folder;
    this.manifest = manifest;
    Camera camera = manifest.camera();
    int rim = (int) (Math.min(camera.width(), camera.height()) * manifest.overlap() / 2);
    add(Field.Status.TAKEN, rim);
    add(Field.Status.TAKEN, 0);
    add(Field.Status.OUT_OF_FOCUS, 0);
    add(Field.Status.BLANK, 0);
    index.build();
  }

  /** The scan as far as the given manifest has come. */
  public static Cube of(ScanFolder folder, Manifest manifest) {
    Mosaic mosaic = new Mosaic(folder, manifest);
    Metadata counts = manifest.camera().metadata(folder.name());
    Extent extent = manifest.extent();
    return new Cube(
        extent.width(),
        extent.height(),
        counts.withEncoding(
            manifest.calibrated()
                ? Encoding.FLOAT
                : counts.encoding().withType(SampleType.FLOAT32)),
        Cube.Access.BY_CHANNEL,
        () ->
            BlockReader.binning(
                mosaic.new Painter(1, cube -> cube),
                (side, ceiling) ->
                    Optional.of(
                        mosaic.new Painter(side, cube -> Binning.of(cube, side, ceiling)))));
  }

  private void add(Field.Status status, int rim) {
    for (Field field : manifest.fields(status)) {
      Region region = field.bounds(manifest.camera()).grow(-rim);
      index.insert(envelope(region), pieces.size());
      pieces.add(new Piece(region, field));
    }
  }

  private static Envelope envelope(Region region) {
    return new Envelope(region.x(), region.right() - 1, region.y(), region.bottom() - 1);
  }

  private Cube load(Field field) {
    Camera camera = manifest.camera();
    if (field.status() != Field.Status.TAKEN) {
      float value = field.status() == Field.Status.BLANK ? 1 : Float.NaN;
      return Cube.constant(camera.width(), camera.height(), camera.metadata(""), value);
    }
    Cube counts = CubeFiles.open(folder.files(field).header());
    if (!counts.bounds().equals(camera.bounds()) || counts.channelCount() != camera.bands()) {
      throw new BadInputException(
          folder.files(field).header() + " does not have the size that the scan states.");
    }
    if (!manifest.calibrated()) {
      return counts;
    }
    Cube white = reference(folder.white());
    Cube dark = reference(folder.dark());
    return new FlatField(counts, white, dark).transmittance();
  }

  private Cube reference(Path file) {
    return files.computeIfAbsent(file, absent -> ReferenceFiles.open(file, Reading.PLAIN));
  }

  /**
   * Paints squares of so many pixels. Each field is binned by itself, and starts at a whole square.
   */
  private final class Painter implements BlockReader {
    private final int side;
    private final UnaryOperator<Cube> binning;
    private final Map<Field, BlockReader> readers = new HashMap<>();
    private final Scratch scratch = new Scratch();

    Painter(int side, UnaryOperator<Cube> binning) {
      this.side = side;
      this.binning = binning;
    }

    private Region squares(Region pixels) {
      int x = Resize.length(pixels.x(), side);
      int y = Resize.length(pixels.y(), side);
      return new Region(
          x, y, Resize.length(pixels.right(), side) - x, Resize.length(pixels.bottom(), side) - y);
    }

    @Override
    public void read(Region region, int first, float[][] planes) {
      List<Region> bare = List.of(region);
      List<?> near = index.query(envelope(region.scaled(side)));
      for (int rank : near.stream().mapToInt(i -> (Integer) i).sorted().toArray()) {
        Piece piece = pieces.get(rank);
        List<Region> left = new ArrayList<>();
        for (Region gap : bare) {
          Region part = gap.intersect(squares(piece.region()));
          if (part.area() == 0) {
            left.add(gap);
          } else {
            paint(piece.field(), part, region, first, planes);
            left.addAll(around(part, gap));
          }
        }
        bare = left;
      }
      for (Region gap : bare) {
        for (float[] plane : planes) {
          for (int y = gap.y(); y < gap.bottom(); y++) {
            Arrays.fill(plane, region.index(gap.x(), y), region.index(gap.right(), y), Float.NaN);
          }
        }
      }
    }

    private void paint(Field field, Region part, Region region, int first, float[][] planes) {
      if (readers.size() > OPEN_READERS) {
        readers.clear();
      }
      BlockReader reader =
          readers.computeIfAbsent(
              field, f -> binning.apply(cubes.computeIfAbsent(f, Mosaic.this::load)).reader());
      Region origin = squares(field.bounds(manifest.camera()));
      Region inField =
          new Region(part.x() - origin.x(), part.y() - origin.y(), part.width(), part.height());
      float[][] band = scratch.planes(1, part.area());
      for (int i = 0; i < planes.length; i++) {
        reader.read(inField, first + i, band);
        part.copy(band[0], region, planes[i]);
      }
    }

    /** What a hole leaves of a rectangle. */
    private static List<Region> around(Region hole, Region whole) {
      return Stream.of(
              new Region(whole.x(), whole.y(), whole.width(), hole.y() - whole.y()),
              new Region(whole.x(), hole.bottom(), whole.width(), whole.bottom() - hole.bottom()),
              new Region(whole.x(), hole.y(), hole.x() - whole.x(), hole.height()),
              new Region(hole.right(), hole.y(), whole.right() - hole.right(), hole.height()))
          .filter(rest -> rest.area() > 0)
          .toList();
    }
  }
}
