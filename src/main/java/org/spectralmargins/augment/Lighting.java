package org.spectralmargins.augment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.spectral.BandAxis;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.stain.Absorbance;

/** What another stain, filter and lamp do to {@link Components}, as one affine map a pixel. */
final class Lighting {

  /** A spectrum's hue is changed by this share of what a picture's is. */
  private static final double SPECTRAL_SHARE = 0.3;

  private final Components components;
  private final Region bounds;
  private final List<Shadow> shadows = new ArrayList<>();
  private final RealVector grey;
  private RealMatrix matrix;
  private RealVector offset;
  private RealVector lamp;

  /** It darkens by {@code depth} times the limited value of {@code a x + b y + c}. */
  private record Shadow(double depth, double a, double b, double c) {}

  /** Takes those of the changes that are {@link Operation#OPTICAL}. */
  Lighting(Components components, Region bounds, List<Change> changes) {
    this.components = components;
    this.bounds = bounds;
    matrix = MatrixUtils.createRealIdentityMatrix(components.count());
    offset = new ArrayRealVector(components.count());
    lamp = new ArrayRealVector(components.count());
    grey = ofBands(band -> 1);
    changes.forEach(this::add);
  }

  /** A cube of transmittances after the changes, lazily. */
  static Cube apply(Cube cube, List<Change> changes) {
    Lighting lighting = new Lighting(Components.of(cube.metadata()), cube.bounds(), changes);
    Cube absorbance = Absorbance.of(cube);
    Supplier<BlockReader> readers =
        () ->
            (region, first, planes) -> {
              float[][] after = new float[cube.channelCount()][region.area()];
              lighting.apply(absorbance.read(region), region, after);
              new Tile(region, after).read(region, first, planes);
            };
    return Absorbance.undone(
        new Cube(cube.width(), cube.height(), cube.metadata(), Cube.Access.BY_PIXEL, readers));
  }

  /** Fills {@code after} with the changed components of a region. */
  void apply(float[][] before, Region region, float[][] after) {
    int count = region.area();
    float[] shade = shadows.isEmpty() ? new float[0] : shade(region);
    for (int to = 0; to < components.count(); to++) {
      Arrays.fill(after[to], 0, count, (float) (offset.getEntry(to) + lamp.getEntry(to)));
      for (int from = 0; from < components.count(); from++) {
        addScaled(before[from], (float) matrix.getEntry(to, from), after[to], count);
      }
      addScaled(shade, (float) grey.getEntry(to), after[to], shade.length);
    }
  }

  private void add(Change change) {
    double amount = change.amount();
    SplittableRandom random = change.random();
    RealMatrix unit = MatrixUtils.createRealIdentityMatrix(components.count());
    switch (change.operation()) {
      case STAIN_STRENGTH -> aboutGlass(unit.scalarMultiply(Math.pow(2, amount)));
      case STAIN_HUE -> changeHue(amount, random);
      case DRIFT ->
          then(
              unit.add(components.drift.scalarMultiply(amount)),
              components.driftAtMean.mapMultiply(amount));
      case LAMP -> lamp = lamp.subtract(grey.mapMultiply(amount * Math.log(2)));
      case LAMP_COLOR -> lamp = lamp.add(tint(random).mapMultiply(amount * Math.log(2)));
      case SHADING -> shadows.add(shadow(amount * Math.log(2), random));
      default -> {}
    }
  }

  /** A picture's colours say little, whereas a spectrum's fine shape must outlast the change. */
  private void changeHue(double amount, SplittableRandom random) {
    boolean isPicture = Colors.isPicture(components.bands);
    int size = isPicture ? components.weights.getColumnDimension() : components.count();
    RealMatrix mixing = MatrixUtils.createRealIdentityMatrix(size);
    RealVector shift = new ArrayRealVector(size);
    double[] spreads = components.spreads;
    for (int to = 0; to < size; to++) {
      for (int from = 0; from < size; from++) {
        double scale = isPicture ? 1 : SPECTRAL_SHARE * spreads[to] / spreads[from];
        mixing.addToEntry(to, from, amount * scale * random.nextGaussian());
      }
      shift.setEntry(
          to, isPicture ? 0 : 2 * SPECTRAL_SHARE * amount * spreads[to] * random.nextGaussian());
    }
    if (isPicture) {
      aboutGlass(components.weights.multiply(mixing).multiply(components.spectra));
    } else {
      then(mixing, shift);
    }
  }

  /** A lamp's spectrum tilts, and a colour camera's white balance goes any way. */
  private RealVector tint(SplittableRandom random) {
    Metadata bands = components.bands;
    if (!bands.hasWavelengths()) {
      return ofBands(band -> random.nextDouble(-0.5, 0.5));
    }
    BandAxis axis = new BandAxis(bands);
    double span = Math.max(1, axis.lastNm() - axis.firstNm());
    return ofBands(
        band -> 0.5 - (bands.channels().get(band).wavelengthNm() - axis.firstNm()) / span);
  }

  private Shadow shadow(double depth, SplittableRandom random) {
    int side = Math.max(bounds.width(), bounds.height());
    double angle = random.nextDouble(2 * Math.PI);
    double blur = Math.pow(side, random.nextDouble());
    double a = Math.cos(angle) / blur;
    double b = Math.sin(angle) / blur;
    double x = bounds.x() + random.nextDouble(bounds.width());
    double y = bounds.y() + random.nextDouble(bounds.height());
    return new Shadow(depth, a, b, 0.5 - a * x - b * y);
  }

  private float[] shade(Region region) {
    float[] shade = new float[region.area()];
    for (Shadow shadow : shadows) {
      for (int y = region.y(), i = 0; y < region.bottom(); y++) {
        for (int x = region.x(); x < region.right(); x++, i++) {
          double ramp = shadow.a * x + shadow.b * y + shadow.c;
          shade[i] += (float) (shadow.depth * (ramp < 0 ? 0 : ramp > 1 ? 1 : ramp));
        }
      }
    }
    return shade;
  }

  /** A linear map of the absorbance, which leaves blank glass as it is. */
  private void aboutGlass(RealMatrix map) {
    then(map, map.operate(components.means).subtract(components.means));
  }

  private void then(RealMatrix map, RealVector shift) {
    matrix = map.multiply(matrix);
    offset = map.operate(offset).add(shift);
  }

  private RealVector ofBands(IntToDoubleFunction absorbance) {
    double[] spectrum = new double[components.weights.getColumnDimension()];
    Arrays.setAll(spectrum, absorbance);
    return new ArrayRealVector(components.weights.operate(spectrum), false);
  }

  private static void addScaled(float[] values, float weight, float[] sums, int count) {
    for (int i = 0; weight != 0 && i < count; i++) {
      sums[i] += weight * values[i];
    }
  }
}
