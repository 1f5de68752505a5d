package org.spectralmargins.io.stack;

import ij.IJ;
import ij.VirtualStack;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.WorkFailedException;

/** A cube as a virtual stack of its stored values, read one plane at a time. */
public final class CubeStack extends VirtualStack {
  private final Cube cube;

  CubeStack(Cube cube) {
    super(cube.width(), cube.height(), null, null);
    this.cube = cube;
    setBitDepth(
        switch (typeInImageJ(cube)) {
          case UINT8 -> 8;
          case UINT16 -> 16;
          default -> 32;
        });
  }

  /** ImageJ has three types of sample. Every other is shown as floats. */
  static SampleType typeInImageJ(Cube cube) {
    SampleType type = cube.metadata().encoding().type();
    return type == SampleType.UINT8 || type == SampleType.UINT16 ? type : SampleType.FLOAT32;
  }

  /** A window outlives a file that is replaced, and must not fail whenever its slider moves. */
  private float[] samples(int slice) {
    try {
      return cube.select(slice - 1).load(Progress.Task.NONE)[0];
    } catch (WorkFailedException e) {
      if (!Thread.currentThread().getName().equals("zSelector")) {
        throw e;
      }
      IJ.log(e.getMessage());
      return new float[cube.bounds().area()];
    }
  }

  Cube cube() {
    return cube;
  }

  @Override
  public int getSize() {
    return cube.channelCount();
  }

  @Override
  public int size() {
    return getSize();
  }

  @Override
  public String getSliceLabel(int slice) {
    return StackMetadata.label(cube.metadata().channels().get(slice - 1));
  }

  @Override
  public ImageProcessor getProcessor(int slice) {
    float[] samples = samples(slice);
    FloatProcessor plane = new FloatProcessor(cube.width(), cube.height(), samples);
    return switch (typeInImageJ(cube)) {
      case UINT8 -> plane.convertToByte(false);
      case UINT16 -> plane.convertToShort(false);
      default -> plane;
    };
  }
}
