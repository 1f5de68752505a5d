package org.spectralmargins.io.ome;

import static org.spectralmargins.io.ome.WrittenLevel.SIDE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.ome.BigTiff.Value;
import org.spectralmargins.io.raw.Samples;

/**
 * Writes tiled, pyramidal OME-TIFF. The cube is read once, a tile at a time; each coarser level is
 * made from the tiles of the one before.
 */
public final class OmeTiff {
  private static final int TAG_SUB_IFDS = 330;
  private static final int MOST_BANDS_AT_ONCE = 128;

  private OmeTiff() {}

  public static boolean isNamed(Path file) {
    return FileNames.name(file).matches("(?is).*\\.ome\\.tiff?");
  }

  public static void write(Cube cube, Path path, Progress.Task progress) throws IOException {
    SampleType type = cube.metadata().encoding().type();
    if (type == SampleType.INT64 || type == SampleType.UINT64) {
      throw new BadInputException(
          "OME-TIFF cannot hold the %s samples of %s; use .hdr.".formatted(type, cube.name()));
    }
    try (BigTiff file = new BigTiff(path)) {
      WrittenLevel level = new WrittenLevel(file, cube.bounds(), cube.metadata());
      copy(cube, level, share -> progress.update(0.8 * share));
      List<WrittenLevel> levels = new ArrayList<>(List.of(level));
      while (level.tiles.size() > 1) {
        Region half =
            new Region(0, 0, (level.bounds.width() + 1) / 2, (level.bounds.height() + 1) / 2);
        WrittenLevel coarse = new WrittenLevel(file, half, cube.metadata());
        double left = 0.2 / Math.pow(4, levels.size() - 1);
        halve(
            level,
            coarse,
            cube.metadata().encoding(),
            share -> progress.update(1 - left * (1 - 0.75 * share)));
        levels.add(coarse);
        level = coarse;
      }
      for (int plane = 0; plane < level.planes(); plane++) {
        Map<Integer, Value> tags = page(file, levels, plane);
        if (plane == 0) {
          tags.put(BaselineTIFFTagSet.TAG_IMAGE_DESCRIPTION, Value.text(OmeXml.of(cube)));
        }
        file.appendPage(tags);
      }
    }
  }

  private static Map<Integer, Value> page(BigTiff file, List<WrittenLevel> levels, int plane)
      throws IOException {
    long[] coarser = new long[levels.size() - 1];
    for (int i = 0; i < coarser.length; i++) {
      Map<Integer, Value> tags = levels.get(i + 1).tags(plane);
      tags.put(
          BaselineTIFFTagSet.TAG_NEW_SUBFILE_TYPE,
          Value.number(BaselineTIFFTagSet.NEW_SUBFILE_TYPE_REDUCED_RESOLUTION));
      coarser[i] = file.appendDirectory(tags);
    }
    Map<Integer, Value> tags = levels.get(0).tags(plane);
    if (coarser.length > 0) {
      tags.put(TAG_SUB_IFDS, Value.offsets(coarser));
    }
    return tags;
  }

  private static void copy(Cube cube, WrittenLevel level, Progress.Task progress) {
    int together = cube.access() == Cube.Access.BY_CHANNEL ? level.samples() : MOST_BANDS_AT_ONCE;
    int count = level.tiles.size();
    boolean fitsFloat = cube.metadata().encoding().type().fitsFloat();
    Workers.forEach(
        Math.multiplyExact(count, Resize.length(cube.channelCount(), together)),
        progress,
        () -> {
          BlockReader reader = cube.reader();
          Scratch scratch = new Scratch();
          double[][] bands = new double[level.samples()][SIDE * SIDE];
          return unchecked(
              job -> {
                Region tile = level.tiles.get(job % count);
                int first = job / count * together;
                float[][] planes =
                    scratch.planes(Math.min(together, cube.channelCount() - first), SIDE * SIDE);
                reader.read(tile, first, planes);
                for (int i = 0; i < planes.length; i++) {
                  int sample = i % bands.length;
                  bands[sample] =
                      fitsFloat
                          ? widen(planes[i], bands[sample])
                          : reader.readExactly(tile, first + i);
                  if (sample == bands.length - 1) {
                    level.put((first + i) / bands.length, job % count, bands);
                  }
                }
              });
        });
  }

  private static double[] widen(float[] samples, double[] wide) {
    for (int i = 0; i < wide.length; i++) {
      wide[i] = samples[i];
    }
    return wide;
  }

  private static void halve(
      WrittenLevel fine, WrittenLevel coarse, Encoding encoding, Progress.Task progress) {
    int count = coarse.tiles.size();
    Workers.forEach(
        count * coarse.planes(),
        progress,
        () ->
            unchecked(
                job -> {
                  Region tile = coarse.tiles.get(job % count);
                  double[][] means = new double[coarse.samples()][tile.area()];
                  Region under =
                      new Region(2 * tile.x(), 2 * tile.y(), 2 * SIDE, 2 * SIDE)
                          .intersect(fine.bounds);
                  for (Region part : under.tiles(SIDE, SIDE)) {
                    average(fine.get(job / count, part.x(), part.y()), part, encoding, tile, means);
                  }
                  coarse.put(job / count, job % count, means);
                }));
  }

  /** The mean of each 2 x 2 pixels that have a value. */
  private static void average(
      ByteBuffer fine, Region part, Encoding encoding, Region tile, double[][] means) {
    SampleType type = encoding.type();
    for (int band = 0; band < means.length; band++) {
      for (int y = 0; y < part.height(); y += 2) {
        for (int x = 0; x < part.width(); x += 2) {
          double sum = 0;
          int count = 0;
          for (int corner = 0; corner < 4; corner++) {
            int pixel =
                Math.min(y + corner / 2, part.height() - 1) * SIDE
                    + Math.min(x + corner % 2, part.width() - 1);
            double value = Samples.get(type, fine, (pixel * means.length + band) * type.bytes());
            if (!Double.isNaN(value) && value != encoding.noData()) {
              sum += value;
              count++;
            }
          }
          means[band][tile.index((part.x() + x) / 2, (part.y() + y) / 2)] =
              count == 0 ? encoding.noData() : sum / count;
        }
      }
    }
  }

  @FunctionalInterface
  private interface Job {
    void run(int number) throws IOException;
  }

  private static IntConsumer unchecked(Job job) {
    return number -> {
      try {
        job.run(number);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }
}
