package org.spectralmargins.network.published;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.network.Architecture;

/**
 * The memory that training takes, counted from the tensors that the backward pass keeps.
 *
 * @param fixedBytes for the two JVMs, the weights with their copies, and the batches in transit
 * @param bytesPerPatch for each patch that is run at once
 */
record Footprint(double fixedBytes, double bytesPerPatch, int batch) {
  private static final double GB = 1e9;
  private static final double JVM_BYTES = 1.1 * GB;

  /** Larger parts of a batch run no faster. */
  private static final double PART_BYTES = 2 * GB;

  /** The weight, its momentum, its gradient and their sum, and three more while it is saved. */
  private static final int WEIGHT_COPIES = 7;

  /** Two batches are under way at a time, and each is copied as it goes. */
  private static final int BATCH_COPIES = 3;

  /** Refuses a run that this computer cannot hold. */
  static Footprint of(Design design, boolean frozen) {
    double weights = 0;
    DoubleStream.Builder blocks = DoubleStream.builder();
    if (design.architecture() instanceof Architecture.Transformer t) {
      double frames = t.frames(design.features().count());
      double places = t.places(design.side()) + 1.0;
      double width = t.width();
      weights = t.depth() * width * ((t.isDivided() ? 9 : 4) * width + 2.0 * t.mlpWidth());
      double perToken =
          (t.isDivided() ? 24 : 14) * width
              + 4.0 * t.mlpWidth()
              + 2.0 * t.heads() * (places + frames);
      IntStream.range(0, t.depth()).forEach(block -> blocks.add(frames * places * perToken));
    } else if (design.architecture() instanceof Architecture.ConvNext c) {
      for (int stage = 0; stage < c.widths().size(); stage++) {
        double width = c.widths().get(stage);
        double pixels = Math.pow((double) design.side() / (c.stemPx() << stage), 2);
        weights += (8.0 * c.depths().get(stage) + 2) * width * width;
        IntStream.range(0, c.depths().get(stage)).forEach(block -> blocks.add(24 * pixels * width));
      }
    }
    // Without a backward pass, a block's tensors are gone before the next one's are made.
    double kept = frozen ? blocks.build().max().orElse(0) : blocks.build().sum();
    double batchBytes = (double) design.batch() * (double) design.patchBytes();
    Footprint footprint =
        new Footprint(
            JVM_BYTES
                + Float.BYTES * weights * (frozen ? 4 : WEIGHT_COPIES)
                + 2 * BATCH_COPIES * batchBytes,
            Float.BYTES * kept + 4.0 * (double) design.patchBytes(),
            design.batch());
    footprint.requireRoom(batchBytes);
    return footprint;
  }

  /** How many patches to run at once. */
  int partSize() {
    double room = Math.min(PART_BYTES, (installedBytes() - fixedBytes) / 2);
    return (int) Math.max(1, Math.min(batch, room / bytesPerPatch));
  }

  String describe() {
    return gigabytes(fixedBytes + partSize() * bytesPerPatch);
  }

  private void requireRoom(double batchBytes) {
    if (fixedBytes + bytesPerPatch > installedBytes()) {
      throw new BadInputException(
          "Training this network needs about %s of memory, and this computer has %s; choose a smaller \"size\" or \"side\", or a frozen backbone."
              .formatted(describe(), gigabytes(installedBytes())));
    }
    double largest =
        Math.min(Integer.MAX_VALUE, (double) Runtime.getRuntime().maxMemory() / (BATCH_COPIES + 1));
    if (batchBytes > largest) {
      throw new BadInputException(
          "A batch of %s patches takes %s, and Java has room for %s; lower \"batch\", or give Java more memory."
              .formatted(batch, gigabytes(batchBytes), gigabytes(largest)));
    }
  }

  /** In a container, its limit. */
  private static double installedBytes() {
    return (double)
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  private static String gigabytes(double bytes) {
    return Numbers.format(bytes / GB, 2) + " GB";
  }
}
