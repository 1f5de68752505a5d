package org.spectralmargins.report;

import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.margin.Assessment;
import org.spectralmargins.spectral.BandAxis;
import org.spectralmargins.spectral.Colors;

/** Pictures of a slide that are fine enough for a page, and cost little to read. */
record PagePictures(MarginReport report) {

  private static final long MOST_SAMPLES_READ = 1L << 27;

  /** Stains have no narrower features, so bands this far apart give the same colours. */
  private static final double BAND_SPACING_NM = 20;

  /** One of the whole image, in which a part of it is at least so many pixels long if it can be. */
  Figure.Layer of(Region part, int leastSide) {
    Assessment subject = report.subject();
    int side = Math.max(part.width(), part.height());
    Cube image = fewerBands(subject.image());
    if (subject.isMueller()
        || side / subject.cellPx() >= leastSide
        || (double) part.width() * part.height() * image.channelCount() > MOST_SAMPLES_READ) {
      return report.overview();
    }
    // References are kept for each step, so there should be few.
    int step = Math.max(1, Integer.highestOneBit(side / leastSide));
    return new Figure.Layer(Colors.picture(image, step), step);
  }

  private static Cube fewerBands(Cube image) {
    if (!image.metadata().hasWavelengths() || !Colors.areTrue(image.metadata())) {
      return image;
    }
    int[] bands = image.metadata().usableChannels();
    BandAxis axis = new BandAxis(image.metadata());
    int count =
        Math.min(
            bands.length,
            1 + Resize.length((int) (axis.lastNm() - axis.firstNm()), BAND_SPACING_NM));
    return image.select(
        IntStream.range(0, count)
            .map(i -> bands[Math.round((float) i * (bands.length - 1) / (count - 1))])
            .toArray());
  }
}
