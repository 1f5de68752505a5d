package org.spectralmargins.scan.live;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.margin.map.ClassMap;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.acquire.Exposures;
import org.spectralmargins.spectral.FlatField;

/** Tints the field by a model, once the stage has come to rest on it. */
final class LiveTint {
  private static final long REST_NS = 300_000_000;
  private static final int LONGEST_SIDE = 512;
  private static final float OPACITY = 0.5f;

  /** Where a patch model looks more closely. */
  private static final double THRESHOLD = 0.5;

  private final Model model;
  private final Background<BufferedImage> tint;
  private @Nullable Supplier<Cube> field;
  private long dueAtNs = System.nanoTime();
  private boolean isTaken;

  LiveTint(Model model, Background<BufferedImage> tint) {
    this.model = model;
    this.tint = tint;
  }

  /** Sets what takes the field as the model needs it. Until then there is no tint. */
  void takeWith(Supplier<Cube> camera) {
    field = camera;
    restart();
  }

  /** Takes fields as transmittance, at the exposure of the references whatever the live one is. */
  void takeWith(Rig rig, Cube white, @Nullable Cube dark) {
    takeWith(
        () -> {
          double liveMs = rig.exposureMs();
          try {
            rig.setExposureMs(white.metadata().exposureMs());
            List<short[]> frames = Exposures.take(rig, rig.allBands(), 1, "Taking the field");
            return new FlatField(
                    Exposures.cube(rig, rig.camera().metadata("the field"), frames), white, dark)
                .transmittance();
          } finally {
            rig.setExposureMs(liveMs);
          }
        });
  }

  void restart() {
    isTaken = false;
    dueAtNs = System.nanoTime() + REST_NS;
    tint.clear();
  }

  boolean isDue() {
    return field != null && !isTaken && System.nanoTime() - dueAtNs >= 0;
  }

  void take() {
    // If the user cuts it short, the picture gets its turn before the next try.
    restart();
    Cube cube = requireNonNull(field).get();
    isTaken = true;
    Predictor.Boundary boundary = new Predictor.Boundary(model.card().positiveIndex(), THRESHOLD);
    tint.submit(
        () -> paint(Mapper.map(cube, model, Optional.of(boundary), null, null, Progress.NONE)));
  }

  private BufferedImage paint(ClassMap map) {
    Cube full = map.atFullSize(map.probability(model.card().positiveIndex()));
    Cube small =
        Overview.of(full, Resize.length(Math.max(full.width(), full.height()), LONGEST_SIDE));
    float[] probability = small.read(small.bounds())[0];
    BufferedImage image =
        new BufferedImage(small.width(), small.height(), BufferedImage.TYPE_INT_ARGB);
    int color = Palette.VERMILION.getRGB() & 0xffffff;
    // What is not assessed is NaN, which rounds to 0.
    Arrays.setAll(
        LivePicture.pixels(image), i -> Math.round(255 * OPACITY * probability[i]) << 24 | color);
    return image;
  }
}
