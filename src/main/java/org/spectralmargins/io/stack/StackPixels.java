package org.spectralmargins.io.stack;

import ij.ImageStack;
import java.util.HashMap;
import java.util.Map;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Shorts;

/** Reads blocks from the pixel arrays of an ImageJ stack. */
final class StackPixels {
  private final ImageStack stack;
  private final boolean signedShorts;

  /** A virtual stack decodes a whole plane at each call, so each is asked for once. */
  private final Map<Integer, Object> planes = new HashMap<>();

  StackPixels(ImageStack stack, boolean signedShorts) {
    this.stack = stack;
    this.signedShorts = signedShorts;
  }

  BlockReader reader() {
    return new BlockReader() {
      private short[] shorts = new short[0];

      @Override
      public void read(Region region, int first, float[][] out) {
        for (int i = 0; i < out.length; i++) {
          Object pixels = pixels(stack.getBitDepth() == 24 ? 0 : first + i);
          if (pixels instanceof short[]) {
            shorts = shorts.length < region.area() ? new short[region.area()] : shorts;
            copyRows(pixels, region, shorts);
            Shorts.unsignedToFloats(shorts, out[i], region.area());
            // ImageJ holds signed samples shifted up by 32768.
            for (int p = 0; signedShorts && p < region.area(); p++) {
              out[i][p] -= 32768;
            }
          } else if (pixels instanceof float[]) {
            copyRows(pixels, region, out[i]);
          } else {
            unpackBytes(pixels, first + i, region, out[i]);
          }
        }
      }
    };
  }

  private synchronized Object pixels(int channel) {
    return planes.computeIfAbsent(channel, c -> stack.getPixels(c + 1));
  }

  private void copyRows(Object pixels, Region region, Object out) {
    for (int y = 0; y < region.height(); y++) {
      int start = (region.y() + y) * stack.getWidth() + region.x();
      System.arraycopy(pixels, start, out, y * region.width(), region.width());
    }
  }

  private void unpackBytes(Object pixels, int channel, Region region, float[] out) {
    for (int y = region.y(), i = 0; y < region.bottom(); y++) {
      for (int p = y * stack.getWidth() + region.x(), end = p + region.width(); p < end; p++) {
        int sample =
            pixels instanceof int[] rgb ? rgb[p] >> (16 - 8 * channel) : ((byte[]) pixels)[p];
        out[i++] = sample & 0xff;
      }
    }
  }
}
