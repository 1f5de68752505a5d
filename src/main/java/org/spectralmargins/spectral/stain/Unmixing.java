package org.spectralmargins.spectral.stain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Projection;

/**
 * Three spectra that explain a cube, found by non-negative matrix factorisation of a sample of it.
 *
 * <p>In a stained section the search starts from the known curves, so that the result is the same
 * on every run and comes in the order of {@link Stain}. Immutable and thread safe.
 */
public final class Unmixing {
  /** What adds up in a pixel. */
  public enum Mixing {
    /** Optical densities, as in light that has passed through a section. */
    ABSORBANCE,
    /** The values themselves, as in reflected or emitted light. */
    LINEAR
  }

  private static final List<Stain> STAINS = List.of(Stain.values());
  private static final float LN_10 = (float) Math.log(10);

  /** Values may be this many times the sample's largest before they are cut off. */
  private static final float HEADROOM = 32;

  /** A spectrum further than this from the known curve is mostly something else. */
  private static final double DOUBTFUL_DEGREES = 30;

  private final int[] bands;
  private final double[] wavelengthsNm;
  private final Mixing mixing;
  private final boolean named;

  /** The amount that stands for 1 while it is fitted. */
  private final float unit;

  private final Nmf nmf;
  private final float[][] spectra;

  /**
   * Fits a sample, which is left as it is.
   *
   * @param sample one array for each channel of the metadata
   */
  public Unmixing(Metadata metadata, float[][] sample, Mixing mixing, int rounds) {
    this.mixing = mixing;
    bands = metadata.usableChannels();
    wavelengthsNm = metadata.wavelengthsNm();
    named = mixing == Mixing.ABSORBANCE && metadata.hasWavelengths() && Colors.areTrue(metadata);
    float[][] planes =
        Arrays.stream(bands).mapToObj(b -> sample[b].clone()).toArray(float[][]::new);
    if (mixing == Mixing.ABSORBANCE) {
      Arrays.stream(planes).forEach(plane -> Absorbance.toShareOfMost(plane, plane.length));
    }
    float[][] pixels = pixels(planes);
    unit = mixing == Mixing.ABSORBANCE ? Absorbance.MOST / LN_10 : HEADROOM * largest(pixels);
    nmf = new Nmf(pixels);
    spectra =
        named
            ? nmf.tighten(asStains(nmf.refine(references(), rounds)), references())
            : byCentre(nmf, rounds);
  }

  /** Fits enough pixels for enough rounds that more would change little. */
  public static Unmixing of(Cube values, Mixing mixing) {
    return new Unmixing(values.metadata(), new SparseSample(values, 512, 2).planes(), mixing, 30);
  }

  /** Each component's {@link #spectrum}, by its name. */
  public Map<String, double[]> spectra() {
    Map<String, double[]> byName = new LinkedHashMap<>();
    names().forEach(name -> byName.put(name, spectrum(byName.size())));
    return byName;
  }

  public List<String> names() {
    return IntStream.range(0, Nmf.RANK)
        .mapToObj(
            k -> named ? STAINS.get(k).name().toLowerCase(Locale.ROOT) : "component " + (k + 1))
        .toList();
  }

  /** A value for each channel, with a peak of 1, and 0 at the bands that are flagged as bad. */
  public double[] spectrum(int component) {
    double[] spectrum = new double[wavelengthsNm.length];
    for (int i = 0; i < bands.length; i++) {
      spectrum[bands[i]] = spectra[component][i];
    }
    return spectrum;
  }

  /** The spectral angle to the known curve of the stain that it is named for; NaN if unnamed. */
  public double degreesFromReference(int component) {
    return named ? Nmf.angleDegrees(spectra[component], references()[component]) : Double.NaN;
  }

  public boolean isDoubtful(int component) {
    return degreesFromReference(component) > DOUBTFUL_DEGREES;
  }

  /** The norm of what is left unexplained in the sample, as a share of the sample's. */
  public double residual() {
    return nmf.residual(spectra);
  }

  /** A map of each component: its optical density, or its linear value, at its spectrum's peak. */
  public Cube amounts(Cube values) {
    return amounts(values, bands.length);
  }

  /** As {@link #amounts(Cube)}, from evenly spread bands, of which there are at least so many. */
  public Cube amounts(Cube values, int enoughBands) {
    int stride = Math.max(1, bands.length / enoughBands);
    float[][] basis = new float[Nmf.RANK][bands.length];
    double[][] weights = new double[Nmf.RANK][wavelengthsNm.length];
    for (int k = 0; k < Nmf.RANK; k++) {
      for (int i = 0; i < bands.length; i += stride) {
        basis[k][i] = spectra[k][i];
        weights[k][bands[i]] = unit * spectra[k][i];
      }
    }
    Cube shares = values.map(values.metadata(), this::toShares);
    List<Channel> maps =
        IntStream.range(0, Nmf.RANK)
            .mapToObj(k -> Channel.named(names().get(k) + (isDoubtful(k) ? " (doubtful)" : "")))
            .toList();
    Cube products = new Projection(maps, weights).apply(shares);
    NonNegativeFit fit = new NonNegativeFit(basis);
    Supplier<BlockReader> readers =
        () -> {
          BlockReader source = products.reader();
          Scratch scratch = new Scratch();
          return (region, first, planes) -> {
            float[][] amounts = scratch.planes(Nmf.RANK, region.area());
            source.read(region, 0, amounts);
            fit.solve(amounts, region.area());
            for (int i = 0; i < planes.length; i++) {
              System.arraycopy(amounts[first + i], 0, planes[i], 0, region.area());
            }
          };
        };
    Metadata metadata = products.metadata().withName(values.metadata().stem() + " unmixed");
    return new Cube(values.width(), values.height(), metadata, Cube.Access.BY_PIXEL, readers);
  }

  /** To between 0 and 1, the range of a {@link Projection}. */
  private void toShares(int band, float[] samples, int count) {
    if (mixing == Mixing.ABSORBANCE) {
      Absorbance.toShareOfMost(samples, count);
    } else {
      for (int i = 0; i < count; i++) {
        samples[i] /= unit;
      }
    }
  }

  /** Non-negative spectra. A missing sample repeats the band before, or counts as 0. */
  private static float[][] pixels(float[][] planes) {
    float[][] pixels = new float[planes[0].length][planes.length];
    for (int pixel = 0; pixel < pixels.length; pixel++) {
      float last = 0;
      for (int band = 0; band < planes.length; band++) {
        last = Float.isFinite(planes[band][pixel]) ? Math.max(0, planes[band][pixel]) : last;
        pixels[pixel][band] = last;
      }
    }
    return pixels;
  }

  private static float largest(float[][] pixels) {
    float largest = 1e-20f;
    for (float[] pixel : pixels) {
      for (float value : pixel) {
        largest = Math.max(largest, value);
      }
    }
    return largest;
  }

  private float[][] references() {
    float[][] references = new float[Nmf.RANK][bands.length];
    for (int k = 0; k < Nmf.RANK; k++) {
      for (int i = 0; i < bands.length; i++) {
        references[k][i] = (float) STAINS.get(k).absorbance(wavelengthsNm[bands[i]]);
      }
    }
    return references;
  }

  /** The order in which the spectra are nearest to the known curves. */
  private float[][] asStains(float[][] found) {
    float[][] known = references();
    return IntStream.range(0, 6)
        .mapToObj(
            n ->
                new float[][] {
                  found[n % 3], found[(n + 1 + n / 3) % 3], found[(n + 2 - n / 3) % 3]
                })
        .min(
            Comparator.comparingDouble(
                order ->
                    IntStream.range(0, 3)
                        .mapToDouble(k -> Nmf.angleDegrees(order[k], known[k]))
                        .sum()))
        .orElseThrow();
  }

  /** Unknown spectra, ordered by their centre of mass along the bands. */
  private static float[][] byCentre(Nmf nmf, int rounds) {
    ToDoubleFunction<float[]> centre =
        spectrum ->
            IntStream.range(0, spectrum.length).mapToDouble(b -> b * spectrum[b]).sum()
                / IntStream.range(0, spectrum.length).mapToDouble(b -> spectrum[b]).sum();
    return Arrays.stream(nmf.refine(nmf.purestPixels(), rounds))
        .sorted(Comparator.comparingDouble(centre))
        .toArray(float[][]::new);
  }
}
