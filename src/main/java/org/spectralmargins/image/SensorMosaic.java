package org.spectralmargins.image;

import java.util.function.Supplier;

/** The frame of a camera with a repeating pattern of filters, as a channel for each filter. */
public final class SensorMosaic {
  private SensorMosaic() {}

  /**
   * The filters count along the pattern's rows. Each pattern is one pixel; a broken one is dropped.
   */
  public static Cube of(Cube frame, int columns, int rows) {
    if (frame.channelCount() != 1 || frame.width() < columns || frame.height() < rows) {
      throw new BadInputException(
          "%s is %s, not one grey frame with a mosaic of %s x %s."
              .formatted(frame.name(), frame.shape(), columns, rows));
    }
    return ofEach(frame, columns, rows);
  }

  /** The same for each of several frames in turn. */
  public static Cube ofEach(Cube frames, int columns, int rows) {
    int filters = columns * rows;
    Supplier<BlockReader> readers =
        () -> {
          BlockReader source = frames.reader();
          Scratch scratch = new Scratch();
          return (region, first, planes) -> {
            Region sensor =
                new Region(
                    region.x() * columns,
                    region.y() * rows,
                    region.width() * columns,
                    region.height() * rows);
            float[][] samples = scratch.planes(1, sensor.area());
            for (int i = 0; i < planes.length; i++) {
              int filter = (first + i) % filters;
              if (i == 0 || filter == 0) {
                source.read(sensor, (first + i) / filters, samples);
              }
              for (int y = 0; y < region.height(); y++) {
                int start = (y * rows + filter / columns) * sensor.width() + filter % columns;
                for (int x = 0; x < region.width(); x++) {
                  planes[i][y * region.width() + x] = samples[0][start + x * columns];
                }
              }
            }
          };
        };
    Metadata metadata = frames.metadata();
    return new Cube(
        frames.width() / columns,
        frames.height() / rows,
        metadata
            .withChannels(Channel.allNumbered(filters * frames.channelCount()))
            .withPixelSizeUm(columns == rows ? columns * metadata.pixelSizeUm() : Double.NaN),
        Cube.Access.BY_PIXEL,
        readers);
  }
}
