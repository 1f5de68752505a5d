package org.spectralmargins.io.arrays;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.Limits;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Struct;

/** MATLAB's files: versions 5 to 7, which are read into memory, and 7.3, which is HDF5. */
public final class MatlabFile {
  private static final int MAX_MEGABYTES = 2000;
  private static final Map<MatlabType, SampleType> TYPES =
      Map.of(
          MatlabType.UInt8,
          SampleType.UINT8,
          MatlabType.UInt16,
          SampleType.UINT16,
          MatlabType.Int16,
          SampleType.INT16);

  private MatlabFile() {}

  /** The fields of a structure are called "structure.field". */
  public static Cube open(ImageAddress address, Hints hints) throws IOException {
    Path file = address.file();
    String banner;
    try (InputStream in = Files.newInputStream(file)) {
      banner = new String(in.readNBytes(10), UTF_8);
    }
    if (!banner.startsWith("MATLAB")) {
      throw new IOException("it is not a MATLAB file of version 5 or later");
    }
    if (banner.equals("MATLAB 7.3")) {
      return new ArrayFile(address, Hdf5File.arrays(file, true), true).open(hints);
    }
    byte[] bytes =
        Files.readAllBytes(
            FileNames.requireFile(file, MAX_MEGABYTES, "a MATLAB file before version 7.3"));
    try (MatFile mat = Mat5.newReader(Sources.wrap(bytes)).readMat()) {
      List<NumericArray> arrays = new ArrayList<>();
      mat.getEntries().forEach(entry -> collect(entry.getName(), entry.getValue(), arrays));
      return new ArrayFile(address, arrays, true).open(hints);
    }
  }

  private static void collect(
      String name, us.hebi.matlab.mat.types.Array value, List<NumericArray> arrays) {
    if (value instanceof Struct struct && struct.getNumElements() == 1) {
      struct
          .getFieldNames()
          .forEach(field -> collect(name + "." + field, struct.get(field), arrays));
    } else if (value instanceof Matrix matrix && !matrix.isComplex()) {
      SampleType type = TYPES.getOrDefault(matrix.getType(), SampleType.FLOAT32);
      arrays.add(
          new NumericArray(
              name,
              matrix.getDimensions(),
              true,
              type,
              (axes, metadata) -> load(axes, metadata, matrix)));
    }
  }

  private static Cube load(NumericArray.Axes axes, Metadata metadata, Matrix matrix) {
    Limits.requireRoomFor(
        metadata.name(), axes.width(), axes.height(), axes.channelOffsets().length);
    float[][] planes = new float[axes.channelOffsets().length][axes.width() * axes.height()];
    Workers.forEach(
        planes.length,
        Progress.Task.NONE,
        () ->
            c -> {
              for (int x = 0; x < axes.width(); x++) {
                long column = axes.channelOffsets()[c] + x * axes.columnStride();
                for (int y = 0; y < axes.height(); y++) {
                  planes[c][y * axes.width() + x] =
                      (float) matrix.getDouble((int) (column + y * axes.rowStride()));
                }
              }
            });
    return Cube.of(axes.width(), axes.height(), metadata, planes);
  }
}
