package org.spectralmargins.image;

import java.util.Arrays;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.blocks.PrimitiveBlocks;
import net.imglib2.converter.Converters;
import net.imglib2.converter.RealTypeConverters;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.cell.Cell;
import net.imglib2.img.cell.CellGrid;
import net.imglib2.img.cell.LazyCellImg;
import net.imglib2.type.numeric.ARGBType;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;

/** Cubes as ImgLib2 images with the axes x, y and channel, and back. Nothing is copied up front. */
public final class ImgLib2Cubes {
  private static final int CELL_SIDE = 64;

  private ImgLib2Cubes() {}

  /** The same for an image of which nothing else is known. Three 8-bit channels are a picture. */
  @SuppressWarnings("unchecked")
  public static Cube wrap(RandomAccessibleInterval<?> image, String name) {
    if (image instanceof Cube cube) {
      return cube;
    }
    Object type = image.getType();
    if (type instanceof ARGBType) {
      return wrap(
          Converters.argbChannels((RandomAccessibleInterval<ARGBType>) image, 1, 2, 3), name);
    }
    if (!(type instanceof RealType)) {
      throw new BadInputException(name + " holds neither real numbers nor colours.");
    }
    int channels = image.numDimensions() > 2 ? Math.toIntExact(image.dimension(2)) : 1;
    SampleType stored =
        type instanceof UnsignedByteType
            ? SampleType.UINT8
            : type instanceof UnsignedShortType ? SampleType.UINT16 : SampleType.FLOAT32;
    Metadata plain =
        Metadata.of(name, Channel.allNumbered(channels)).withEncoding(Encoding.of(stored));
    return wrap(
        (RandomAccessibleInterval<? extends RealType<?>>) image,
        channels == 3 && stored == SampleType.UINT8 ? plain.deriveRgb() : plain);
  }

  /** A cube over any real-valued image of two or three dimensions. */
  public static Cube wrap(
      RandomAccessibleInterval<? extends RealType<?>> image, Metadata metadata) {
    RandomAccessibleInterval<FloatType> floats =
        Views.zeroMin(RealTypeConverters.convert(image, new FloatType()));
    RandomAccessibleInterval<FloatType> xyc =
        floats.numDimensions() == 2 ? Views.addDimension(floats, 0, 0) : floats;
    if (xyc.numDimensions() != 3 || xyc.dimension(2) != metadata.channels().size()) {
      throw new BadInputException(
          "%s measures %s, which is not x, y and %s channels."
              .formatted(
                  metadata.name(),
                  Arrays.toString(image.dimensionsAsLongArray()),
                  metadata.channels().size()));
    }
    PrimitiveBlocks<FloatType> blocks =
        PrimitiveBlocks.of(xyc, PrimitiveBlocks.OnFallback.ACCEPT).threadSafe();
    BlockReader reader =
        (region, first, planes) -> {
          int[] size = {region.width(), region.height(), 1};
          for (int i = 0; i < planes.length; i++) {
            blocks.copy(new int[] {region.x(), region.y(), first + i}, planes[i], size);
          }
        };
    return new Cube(
        Math.toIntExact(xyc.dimension(0)),
        Math.toIntExact(xyc.dimension(1)),
        metadata,
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }

  /** A read-only image whose cells are computed when they are first visited. */
  public static RandomAccessibleInterval<FloatType> view(Cube cube) {
    Cube cached = TileCache.of(cube, CELL_SIDE, CELL_SIDE);
    CellGrid grid =
        new CellGrid(
            new long[] {cube.width(), cube.height(), cube.channelCount()},
            new int[] {CELL_SIDE, CELL_SIDE, 1});
    return new LazyCellImg<>(
        grid,
        new FloatType(),
        index -> {
          long[] min = new long[3];
          int[] size = new int[3];
          grid.getCellDimensions(index, min, size);
          Region region = new Region((int) min[0], (int) min[1], size[0], size[1]);
          float[][] plane = new float[1][region.area()];
          cached.reader().read(region, (int) min[2], plane);
          return new Cell<>(size, min, new FloatArray(plane[0]));
        });
  }
}
