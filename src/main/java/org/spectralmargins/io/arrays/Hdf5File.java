package org.spectralmargins.io.arrays;

import io.jhdf.HdfFile;
import io.jhdf.api.Group;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.IOException;
import java.lang.reflect.Array;
import java.net.URI;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.raw.StoredFile;

/** The data sets of an HDF5 file, read lazily. */
public final class Hdf5File {
  private static final int MOST_NODES = 10_000;
  private static final int MOST_DEPTH = 16;
  private static final int MOST_COMPACT_VALUES = 1 << 16;

  private final StoredFile file;
  private final boolean isMatlab;
  private final List<NumericArray> arrays = new ArrayList<>();
  private int nodes;

  private Hdf5File(StoredFile file, boolean isMatlab) {
    this.file = file;
    this.isMatlab = isMatlab;
  }

  public static Cube open(ImageAddress address, Hints hints) throws IOException {
    return new ArrayFile(address, arrays(address.file(), false), false).open(hints);
  }

  /** An attribute that is a list of numbers is among them, as "data set@attribute". */
  static List<NumericArray> arrays(Path path, boolean isMatlab) throws IOException {
    Hdf5File contents = new Hdf5File(StoredFile.of(path), isMatlab);
    // jHDF makes a path of the address, which fails for a drive letter. It reads only the channel.
    contents.collect("", new HdfFile(contents.file.channel(), URI.create("file:/array")), 0);
    return contents.arrays;
  }

  private void collect(String name, io.jhdf.api.Node node, int depth) throws IOException {
    if (++nodes > MOST_NODES || depth > MOST_DEPTH) {
      throw new IOException(
          "it has more than %s entries, or groups more than %s deep"
              .formatted(MOST_NODES, MOST_DEPTH));
    }
    node.getAttributes().values().stream()
        .filter(
            attribute ->
                attribute.getName().matches("(?i).*wave.*")
                    && attribute.getDimensions().length == 1
                    && attribute.getJavaType().isPrimitive())
        .forEach(
            attribute ->
                arrays.add(
                    new NumericArray(
                        name + "@" + attribute.getName(),
                        attribute.getDimensions(),
                        false,
                        SampleType.FLOAT32,
                        inMemory(attribute::getData))));
    if (node instanceof io.jhdf.api.Dataset data) {
      typeOf(data).ifPresent(type -> arrays.add(array(name, data, type)));
    } else if (node instanceof Group group) {
      // Links may lead to other files, and MATLAB keeps its cells under "#refs#".
      for (io.jhdf.api.Node child : group) {
        if (!child.isLink() && !child.getName().startsWith("#")) {
          collect(
              (name.isEmpty() ? "" : name + (isMatlab ? "." : "/")) + child.getName(),
              child,
              depth + 1);
        }
      }
    }
  }

  private static Optional<SampleType> typeOf(io.jhdf.api.Dataset data) {
    String kind =
        data.getDataType() instanceof FixedPoint whole
            ? whole.isSigned() ? "int" : "uint"
            : data.getDataType() instanceof FloatingPoint ? "float" : "";
    return Arrays.stream(SampleType.values())
        .filter(type -> type.toString().equals(kind + 8 * data.getDataType().getSize()))
        .findFirst();
  }

  private NumericArray array(String name, io.jhdf.api.Dataset data, SampleType type) {
    int[] stored = data.getDimensions();
    // HDF5 lists MATLAB's dimensions in reverse.
    int[] shape =
        IntStream.range(0, stored.length)
            .map(i -> stored[isMatlab ? stored.length - 1 - i : i])
            .toArray();
    ByteOrder order = ((OrderedDataType) data.getDataType()).getByteOrder();
    NumericArray.Source source;
    if (data instanceof ContiguousDataset plain && !plain.isEmpty()) {
      source =
          NumericArray.Source.inPlace(
              () -> file, data.getHdfFile().getUserBlockSize() + plain.getDataAddress(), order);
    } else if (data instanceof ChunkedDataset chunked) {
      source =
          (axes, metadata) ->
              new ChunkedArray(file.name(), chunked, type, order).toCube(axes, metadata);
    } else {
      source =
          inMemory(
              () -> data.getSize() <= MOST_COMPACT_VALUES ? data.getDataFlat() : new double[0]);
    }
    return new NumericArray(name, shape, isMatlab, type, source);
  }

  private static NumericArray.Source inMemory(Supplier<Object> flat) {
    return (axes, metadata) -> {
      Object values = flat.get();
      Region bounds = new Region(0, 0, axes.width(), axes.height());
      if (Array.getLength(values)
          < (long) axes.width() * axes.height() * axes.channelOffsets().length) {
        throw new IOException("its array was never written");
      }
      float[][] planes = new float[axes.channelOffsets().length][bounds.area()];
      for (int c = 0; c < planes.length; c++) {
        for (int i = 0; i < bounds.area(); i++) {
          planes[c][i] =
              (float)
                  Array.getDouble(
                      values,
                      (int)
                          (axes.channelOffsets()[c]
                              + bounds.column(i) * axes.columnStride()
                              + bounds.row(i) * axes.rowStride()));
        }
      }
      return Cube.of(axes.width(), axes.height(), metadata, planes);
    };
  }
}
