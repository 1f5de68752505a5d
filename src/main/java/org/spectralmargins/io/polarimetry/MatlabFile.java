package org.spectralmargins.io.polarimetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.FileNames;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Struct;

/** MATLAB's files: version 5 to 7 through MFL, and 7.3, which is HDF5, through jHDF. */
final class MatlabFile {
  private static final int MAX_MEGABYTES = 2000;

  private MatlabFile() {}

  /** The fields of a structure are called "structure.field". */
  static Cube open(Path file, String variable) throws IOException {
    FileNames.requireFile(file, MAX_MEGABYTES, "a MATLAB file");
    String banner;
    try (InputStream in = Files.newInputStream(file)) {
      banner = new String(in.readNBytes(10), UTF_8);
    }
    if (!banner.startsWith("MATLAB")) {
      throw new IOException("it is not a MATLAB file of version 5 or later");
    }
    List<NumericArray> arrays = new ArrayList<>();
    if (banner.equals("MATLAB 7.3")) {
      try (HdfFile hdf = new HdfFile(file)) {
        collectGroup("", hdf, arrays);
        return NumericArray.pick(file, arrays, variable);
      } catch (HdfException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
    try (MatFile mat = Mat5.readFromFile(file.toFile())) {
      mat.getEntries().forEach(entry -> collect(entry.getName(), entry.getValue(), arrays));
      return NumericArray.pick(file, arrays, variable);
    }
  }

  private static void collect(
      String name, us.hebi.matlab.mat.types.Array value, List<NumericArray> arrays) {
    if (value instanceof Struct struct && struct.getNumElements() == 1) {
      struct
          .getFieldNames()
          .forEach(field -> collect(name + "." + field, struct.get(field), arrays));
    } else if (value instanceof Matrix matrix && !matrix.isComplex() && !matrix.isLogical()) {
      boolean counts = matrix.getType() == MatlabType.UInt16;
      arrays.add(
          new NumericArray(
              name,
              matrix.getDimensions(),
              true,
              (axes, metadata) -> load(axes, metadata, counts, matrix::getDouble)));
    }
  }

  private static void collectGroup(String prefix, Group group, List<NumericArray> arrays) {
    group.forEach(
        node -> {
          if (node instanceof Group struct && !node.getName().startsWith("#")) {
            collectGroup(prefix + node.getName() + ".", struct, arrays);
          } else if (node instanceof Dataset dataset && dataset.getJavaType().isPrimitive()) {
            // HDF5 lists MATLAB's dimensions in reverse.
            int[] reversed = dataset.getDimensions();
            int[] shape =
                IntStream.range(0, reversed.length)
                    .map(i -> reversed[reversed.length - 1 - i])
                    .toArray();
            boolean counts =
                dataset.getDataType().getSize() == 2 && dataset.getJavaType() == int.class;
            arrays.add(
                new NumericArray(
                    prefix + node.getName(),
                    shape,
                    true,
                    (axes, metadata) ->
                        load(axes, metadata, counts, values(dataset.getDataFlat()))));
          }
        });
  }

  private static IntToDoubleFunction values(Object flat) {
    return flat instanceof double[] doubles ? i -> doubles[i] : i -> Array.getDouble(flat, i);
  }

  private static Cube load(
      NumericArray.Axes axes, Metadata metadata, boolean counts, IntToDoubleFunction values) {
    float[][] planes = new float[axes.channelOffsets().length][axes.width() * axes.height()];
    for (int c = 0; c < planes.length; c++) {
      for (int x = 0; x < axes.width(); x++) {
        long column = axes.channelOffsets()[c] + x * axes.columnStride();
        for (int y = 0; y < axes.height(); y++) {
          planes[c][y * axes.width() + x] =
              (float) values.applyAsDouble((int) (column + y * axes.rowStride()));
        }
      }
    }
    Encoding encoding = Encoding.of(counts ? SampleType.UINT16 : SampleType.FLOAT32);
    return Cube.of(axes.width(), axes.height(), metadata.withEncoding(encoding), planes);
  }
}
