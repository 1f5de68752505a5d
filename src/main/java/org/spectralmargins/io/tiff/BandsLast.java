package org.spectralmargins.io.tiff;

import java.util.function.Supplier;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;

/** An array of rows, columns and bands that was saved as a page for each row. */
final class BandsLast {
  private BandsLast() {}

  static Cube of(Cube pages) {
    Supplier<BlockReader> readers =
        () -> {
          BlockReader source = pages.reader();
          Scratch scratch = new Scratch();
          return (region, first, planes) -> {
            Region part = new Region(first, region.x(), planes.length, region.width());
            float[][] row = scratch.planes(1, part.area());
            for (int y = 0; y < region.height(); y++) {
              source.read(part, region.y() + y, row);
              for (int band = 0; band < planes.length; band++) {
                for (int x = 0; x < region.width(); x++) {
                  planes[band][y * region.width() + x] = row[0][x * planes.length + band];
                }
              }
            }
          };
        };
    Metadata metadata =
        pages
            .metadata()
            .withChannels(Channel.allNumbered(pages.width()))
            .withRemark(
                "%s is read as an array with its %s bands last; \"layout\" changes that."
                    .formatted(pages.name(), pages.width()));
    return new Cube(pages.height(), pages.channelCount(), metadata, Cube.Access.BY_PIXEL, readers);
  }
}
