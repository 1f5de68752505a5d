package org.spectralmargins.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.ScanFolder;

/** Scan folders cut from a cube of transmittance, without a microscope. */
public final class Scans {
  private static final int WHITE = 4000;

  private Scans() {}

  /**
   * Writes a calibrated scan of square fields that do not overlap.
   *
   * @param fields gives the field at a column and row. Fields that are the same object share a
   *     file.
   */
  public static Path write(
      Path path,
      int columns,
      int rows,
      java.util.function.BiFunction<Integer, Integer, Cube> fields)
      throws IOException {
    var first = fields.apply(0, 0);
    var nm = Arrays.stream(first.metadata().wavelengthsNm()).boxed().toList();
    int side = first.width();
    var camera =
        new Camera(side, side, 12, nm.size(), nm, first.metadata().pixelSizeUm(), 0, false, true);
    var scan = new ScanFolder(path);
    var counts = camera.metadata("");
    Cubes.save(Cube.constant(1, 1, counts, WHITE), scan.white());
    Cubes.save(Cube.constant(1, 1, counts, 0), scan.dark());
    var taken = new ArrayList<Field>();
    var written = new java.util.IdentityHashMap<Cube, Field>();
    for (int i = 0; i < columns * rows; i++) {
      var field =
          new Field(
              i + 1, i % columns * side, i / columns * side, 0, 0, 0, Field.Status.TAKEN, 0, 0, 0);
      var cube = fields.apply(i % columns, i / columns);
      var twin = written.putIfAbsent(cube, field);
      if (twin == null) {
        Cubes.save(cube.map(counts, Scans::toCounts), scan.files(field).header());
      } else {
        Files.createLink(scan.files(field).header(), scan.files(twin).header());
        Files.createLink(scan.files(field).binary(), scan.files(twin).binary());
      }
      taken.add(field);
    }
    scan.write(new Manifest(Map.of(), camera, 0, true, 1, taken));
    return path;
  }

  /** The cube cut into fields. */
  public static Path of(Cube cube, int side, Path path) throws IOException {
    return write(
        path,
        cube.width() / side,
        cube.height() / side,
        (x, y) -> cube.crop(new Region(x * side, y * side, side, side)));
  }

  private static void toCounts(int band, float[] samples, int count) {
    for (int i = 0; i < count; i++) {
      samples[i] = Math.min(WHITE + 50, Math.round(samples[i] * WHITE));
    }
  }
}
