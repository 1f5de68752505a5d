package org.spectralmargins.phantom.slide;

import java.util.Arrays;
import java.util.BitSet;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.spectral.stain.Absorbance;
import org.spectralmargins.spectral.stain.Stain;

/** Paints the stains of a block, then shines light through them by the Beer-Lambert law. */
final class SlideReader implements BlockReader {
  /** Stained protein also scatters a little light of every colour out of the objective. */
  private static final double SCATTERING = 0.09;

  private final double leftUm;
  private final double topUm;
  private final double pixelSizeUm;
  private final double[] wavelengthsNm;
  private final Rasterizer tissue;
  private final Rasterizer tumour;
  private final Histology histology;
  private final Scratch scratch = new Scratch();

  SlideReader(Patient patient, double leftUm, double topUm, Metadata metadata) {
    this.leftUm = leftUm;
    this.topUm = topUm;
    pixelSizeUm = metadata.pixelSizeUm();
    wavelengthsNm = metadata.wavelengthsNm();
    tissue = new Rasterizer(patient.tissue().polygon(leftUm, topUm, pixelSizeUm));
    tumour = new Rasterizer(patient.tumour().polygon(leftUm, topUm, pixelSizeUm));
    histology = new Histology(patient, pixelSizeUm);
  }

  @Override
  public void read(Region region, int firstChannel, float[][] planes) {
    float[][] amounts = paint(region);
    for (int i = 0; i < planes.length; i++) {
      float[] plane = planes[i];
      Arrays.fill(plane, 0, region.area(), 0);
      for (int s = 0; s < amounts.length; s++) {
        Stain stain = Histology.STAINS.get(s);
        double grey = stain == Stain.HAEMOGLOBIN ? 0 : SCATTERING;
        float absorbance = (float) (stain.absorbance(wavelengthsNm[firstChannel + i]) + grey);
        add(amounts[s], absorbance, plane, region.area());
      }
      Absorbance.toTransmittance(plane, region.area());
    }
  }

  private float[][] paint(Region region) {
    float[][] amounts = scratch.planes(Histology.STAINS.size(), region.area());
    for (float[] plane : amounts) {
      Arrays.fill(plane, 0, region.area(), 0);
    }
    BitSet inTumour = new BitSet(region.area());
    tumour.scan(
        region, 1, (y, from, to) -> inTumour.set(region.index(from, y), region.index(to, y)));
    tissue.scan(
        region,
        1,
        (y, from, to) -> {
          double yUm = topUm + (y + 0.5) * pixelSizeUm;
          for (int x = from; x < to; x++) {
            int i = region.index(x, y);
            histology.paint(leftUm + (x + 0.5) * pixelSizeUm, yUm, inTumour.get(i), amounts, i);
          }
        });
    return amounts;
  }

  private static void add(float[] amounts, float absorbance, float[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += absorbance * amounts[i];
    }
  }
}
