package org.spectralmargins.network.published;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.network.Features;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.spectral.Tissue;

/**
 * The patches at some sites, as a network takes them. None is held in memory. They are cut once
 * into a scratch file if the disk has room, and otherwise from the slides each time. Thread safe.
 */
final class PatchStore implements AutoCloseable {
  private static final long MOST_SCRATCH_BYTES = 32L << 30;

  /** Patches that are enlarged take more room than their slides, and are quick to cut again. */
  private static final long MOST_ENLARGED_BYTES = 1L << 30;

  private static final int MEASURED_PATCHES = 64;
  private static final double LEAST_DEVIATION = 0.01;

  private final List<Sites.Site> sites;
  private final Design design;
  private final long mostBytes;
  private final IdentityHashMap<Slide, Cube> features = new IdentityHashMap<>();
  private @Nullable FileChannel scratch;

  PatchStore(List<Sites.Site> sites, Design design, ModelInput input) {
    this.sites = sites;
    this.design = design;
    this.mostBytes = design.side() > input.patchPx() ? MOST_ENLARGED_BYTES : MOST_SCRATCH_BYTES;
    for (Sites.Site site : sites) {
      features.computeIfAbsent(
          site.slide(),
          slide ->
              input.fit(slide.image(), "the network").features(design.features().projection()));
    }
  }

  int size() {
    return sites.size();
  }

  int label(int index) {
    return sites.get(index).label();
  }

  /** Fills the scratch file, if there is room for one. It is gone even if the JVM is killed. */
  void cutAhead(Progress.Task progress) throws IOException {
    File folder = new File(System.getProperty("java.io.tmpdir"));
    if (size() * design.patchBytes() > Math.min(mostBytes, folder.getUsableSpace() / 2)) {
      return;
    }
    FileChannel file =
        FileChannel.open(
            Files.createTempFile("spectral-margins", ".patches"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    scratch = file;
    Workers.forEach(
        size(),
        progress,
        () -> {
          ByteBuffer bytes = buffer();
          return index -> {
            Arrays.stream(cut(index)).forEach(bytes.clear().asFloatBuffer()::put);
            transfer(bytes, index, file::write);
          };
        });
  }

  /** For one thread. It gives a patch's planes, which the next call may overwrite. */
  IntFunction<float[][]> reader() {
    FileChannel file = scratch;
    if (file == null) {
      return this::cut;
    }
    ByteBuffer bytes = buffer();
    float[][] planes = new float[design.features().count()][design.side() * design.side()];
    return index -> {
      transfer(bytes.clear(), index, file::read);
      Arrays.stream(planes).forEach(bytes.flip().asFloatBuffer()::get);
      return planes;
    };
  }

  /** Each channel's mean and deviation, over patches from all through the store. */
  Normalisation measure() {
    int count = Math.min(size(), MEASURED_PATCHES);
    int channels = design.features().count();
    double[] sums = new double[channels];
    double[] squares = new double[channels];
    IntFunction<float[][]> reader = reader();
    for (int i = 0; i < count; i++) {
      float[][] planes = reader.apply((int) ((long) i * size() / count));
      for (int c = 0; c < channels; c++) {
        for (double value : planes[c]) {
          sums[c] += value;
          squares[c] += value * value;
        }
      }
    }
    double samples = (double) count * design.side() * design.side();
    Normalisation measured = Normalisation.none(channels);
    for (int c = 0; c < channels; c++) {
      double mean = sums[c] / samples;
      measured.means()[c] = (float) mean;
      measured.deviations()[c] =
          (float)
              Math.sqrt(
                  Math.max(LEAST_DEVIATION * LEAST_DEVIATION, squares[c] / samples - mean * mean));
    }
    return measured;
  }

  @Override
  public void close() throws IOException {
    if (scratch != null) {
      scratch.close();
    }
  }

  private float[][] cut(int index) {
    Sites.Site site = sites.get(index);
    Cube slide = requireNonNull(features.get(site.slide()));
    int cellSide = design.side() / Tissue.CELLS_PER_PATCH;
    Patches patch = Patches.blank(1, design.side(), design.features().count());
    patch.cut(
        0,
        slide.reader(),
        slide.bounds(),
        site.cells().x() * cellSide,
        site.cells().y() * cellSide);
    patch.fillGaps(0);
    return (design.features().linearRgb() ? Features.encoded(patch) : patch).planes(0);
  }

  private ByteBuffer buffer() {
    return ByteBuffer.allocate((int) design.patchBytes()).order(ByteOrder.nativeOrder());
  }

  @FunctionalInterface
  private interface Transfer {
    int move(ByteBuffer bytes, long position) throws IOException;
  }

  private void transfer(ByteBuffer bytes, int index, Transfer transfer) {
    try {
      while (bytes.hasRemaining()) {
        if (transfer.move(bytes, index * design.patchBytes() + bytes.position()) < 0) {
          throw new EOFException("it is cut short");
        }
      }
    } catch (IOException e) {
      throw new WorkFailedException(
          "The temporary file of patches failed (" + e.getMessage() + ").", e);
    }
  }
}
