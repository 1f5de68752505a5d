package org.spectralmargins.scan.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * A calibrated polarimeter.
 *
 * @param reconstructions one for each of the camera's bands
 */
public record Polarimeter(List<Reconstruction> reconstructions) {
  /** From A and W as Calibrate Polarimeter wrote them, which must suit the camera. */
  public static Polarimeter of(Cube analyzer, Cube generator, Camera camera, Progress progress) {
    Optional<LightPath> path = LightPath.of(analyzer.metadata());
    if (path.isEmpty() || !path.equals(LightPath.of(generator.metadata()))) {
      throw new BadInputException(
          "%s and %s are not the A and W of one run of Calibrate Polarimeter."
              .formatted(analyzer.name(), generator.name()));
    }
    List<Cube> bands =
        IntStream.range(0, camera.bands())
            .mapToObj(
                band ->
                    Cube.constant(1, 1, camera.withOnly(band).metadata("the camera's picture"), 0))
            .toList();
    List<Reconstruction> reconstructions = new ArrayList<>();
    for (int band = 0; band < bands.size(); band++) {
      reconstructions.add(
          Reconstruction.of(
                  matrices(analyzer, bands, band, camera),
                  matrices(generator, bands, band, camera),
                  path.get().isBackscatter())
              .prepared(progress.task("Preparing the calibration")));
    }
    return new Polarimeter(reconstructions);
  }

  /** The lazy Mueller image of one band's 16 intensities. */
  Cube mueller(int band, Cube intensities, @Nullable Cube dark) {
    return reconstructions.get(band).apply(new Signal(intensities, dark, null).cube());
  }

  private static Cube matrices(Cube stack, List<Cube> bands, int band, Camera camera) {
    Cube set = Wavelengths.match(Wavelengths.split(stack, Elements.MUELLER.size()), bands, band);
    if (!Elements.isConstant(set) && !set.bounds().equals(camera.bounds())) {
      throw new BadInputException(
          "%s is %s, which is not the size of this camera.".formatted(stack.name(), stack.shape()));
    }
    return set;
  }
}
