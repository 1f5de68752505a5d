package org.spectralmargins.scan;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.microscope.Rig;

/** Looks at a finished field again, to notice a slide that has moved or a lamp that has changed. */
record ResumeCheck(
    Rig rig, ScanSettings settings, ScanFolder folder, Manifest manifest, FieldFocus focus) {
  private static final double MOST_LAMP_CHANGE = 0.03;
  private static final double LEAST_CORRELATION = 0.5;

  /** Stages return to within about half of this. */
  private static final double SHIFT_UM = 6;

  private static final int LEAST_SHIFT_PX = 4;
  private static final int SAMPLES_ACROSS = 200;

  /** Nothing that it takes is kept. */
  void run() {
    rig.report("Checking the slide and the lamp", 0);
    Field field =
        manifest.fields().stream()
            .filter(Field::wasVisited)
            .max(Comparator.comparingDouble(Field::sharpness))
            .orElseThrow();
    Path stored = field.hasImage() ? folder.files(field).header() : folder.white();
    focus.visit(field);
    int[] bands = settings.bands(rig.camera());
    int focusBand = manifest.camera().focusBand();
    double[] levels = new double[bands.length];
    short[][] now = new short[1][];
    rig.capture(
        bands,
        () -> {},
        (index, frame) -> {
          levels[index] = mean(frame);
          now[0] = index == focusBand ? frame : now[0];
        });
    short[] before = ScanReferences.frame(stored, focusBand);
    if (focus.tissueIn(before).isPresent() && !isInPlace(before, now[0])) {
      throw refusal(field, "the slide has moved or is another one");
    }
    for (int band = 0; band < bands.length; band++) {
      double dark = manifest.calibrated() ? mean(ScanReferences.frame(folder.dark(), band)) : 0;
      double then = mean(ScanReferences.frame(stored, band));
      // A count of slack, for bands that get almost no light.
      if (Math.abs(levels[band] - then) > MOST_LAMP_CHANGE * Math.abs(then - dark) + 1) {
        throw refusal(
            field,
            "the lamp has changed, or the slide has moved: band %s has %s%% of its light"
                .formatted(band + 1, Math.round(100 * (levels[band] - dark) / (then - dark))));
      }
    }
  }

  /** The frames must match, and better as they are than with any shift. */
  private boolean isInPlace(short[] before, short[] now) {
    int shift = (int) Math.max(LEAST_SHIFT_PX, SHIFT_UM / manifest.camera().pixelSizeUm());
    double[] reference = sample(before, shift, 0, 0);
    PearsonsCorrelation pearson = new PearsonsCorrelation();
    double inPlace = pearson.correlation(reference, sample(now, shift, 0, 0));
    return inPlace >= LEAST_CORRELATION
        && IntStream.range(0, 9)
            .mapToObj(i -> sample(now, shift, i % 3 - 1, i / 3 - 1))
            .noneMatch(shifted -> pearson.correlation(reference, shifted) > inPlace);
  }

  private double[] sample(short[] frame, int shift, int right, int down) {
    Region all = manifest.camera().bounds();
    Region inner = all.grow(-Math.min(shift, Math.min(all.width(), all.height()) / 4));
    int stride = Math.max(1, all.width() / SAMPLES_ACROSS);
    return inner.tiles(stride, stride).stream()
        .mapToDouble(
            p -> frame[all.index(p.x() + right * inner.x(), p.y() + down * inner.y())] & 0xffff)
        .toArray();
  }

  private static double mean(short[] frame) {
    return IntStream.range(0, frame.length).map(i -> frame[i] & 0xffff).average().orElseThrow();
  }

  private BadInputException refusal(Field field, String cause) {
    String look = "field %s looks different now: %s".formatted(field.number(), cause);
    return new BadInputException(
        manifest.fields(Field.Status.PENDING).isEmpty()
            ? "%s holds a finished scan, and %s; scan into a fresh folder such as %s."
                .formatted(folder.path(), look, folder.fresh())
            : "%s is not resumed, because %s.".formatted(folder.path(), look));
  }
}
