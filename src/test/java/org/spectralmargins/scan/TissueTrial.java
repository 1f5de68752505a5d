package org.spectralmargins.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

/**
 * A self-guided scan of a simulated slide with eight fragments, under a camera that the seed picks.
 *
 * @param looks the exposures of the quick pass
 */
public record TissueTrial(List<TissueTrial.Piece> pieces, int fields, int looks, int visited) {
  /** A true piece of tissue, and the share of it of which the scan has an image. */
  public record Piece(double widthUm, double imaged) {}

  public static TissueTrial run(Path folder, int seed, boolean quick) throws IOException {
    var random = new SplittableRandom(seed);
    var profile =
        Simulations.profile(
            folder.resolve("profile.json"),
            random.nextInt(96, 200),
            "simulator.field_height_px=" + random.nextInt(96, 200),
            "simulator.rotation_deg=" + (seed % 2 == 0 ? 0 : random.nextInt(360)),
            "simulator.mirrored=" + random.nextBoolean(),
            "simulator.focus_um=" + random.nextInt(-20, 21),
            "simulator.fragments=8");
    var scan = new ScanFolder(folder.resolve("scan"));
    var looks = new HashSet<Double>();
    Progress counter =
        (task, fraction) -> {
          if (task.equals("Looking for tissue")) {
            looks.add(fraction);
          }
        };
    var run =
        Cli.run(
            counter,
            List.of(
                "scan",
                "--microscope=" + profile,
                "--seed=" + seed,
                "--corners=-2000:-1500 2000:-1500 2000:1500 -2000:1500",
                "--find_tissue=true",
                "--quick=" + quick,
                "--output=" + scan.path()));
    assertThat(run.status()).as(run.err()).isZero();
    var manifest = scan.read();
    try (var connection = Connection.open(Profile.open(profile), seed, false)) {
      var pieces =
          connection.truth(manifest).orElseThrow().areas().stream()
              .filter(outline -> outline.name().equals(SimulatedSlide.NORMAL))
              .flatMap(outline -> outerRings(outline.shape()))
              .map(ring -> piece(ring, manifest))
              .toList();
      return new TissueTrial(
          pieces, manifest.fields().size(), looks.size(), (int) run.number("new_fields"));
    }
  }

  /** Each piece's outline is followed by that of its tumour. */
  private static Stream<Shape> outerRings(Shape normal) {
    var rings = new ArrayList<Path2D>();
    var point = new double[6];
    for (var path = normal.getPathIterator(null); !path.isDone(); path.next()) {
      int kind = path.currentSegment(point);
      if (kind == PathIterator.SEG_MOVETO) {
        rings.add(new Path2D.Double());
        rings.get(rings.size() - 1).moveTo(point[0], point[1]);
      } else if (kind == PathIterator.SEG_LINETO) {
        rings.get(rings.size() - 1).lineTo(point[0], point[1]);
      }
    }
    return IntStream.range(0, rings.size() / 2).mapToObj(i -> rings.get(2 * i));
  }

  private static Piece piece(Shape tissue, Manifest manifest) {
    var box = tissue.getBounds();
    var images =
        manifest.fields().stream()
            .filter(Field::hasImage)
            .map(field -> field.bounds(manifest.camera()))
            .toList();
    int step = Math.max(1, box.width / 60);
    double imaged =
        new Region(box.x, box.y, box.width, box.height)
            .tiles(step, step).stream()
                .filter(p -> tissue.contains(p.x(), p.y()))
                .mapToInt(
                    p ->
                        images.stream()
                                .anyMatch(
                                    image ->
                                        image.intersect(new Region(p.x(), p.y(), 1, 1)).area() > 0)
                            ? 1
                            : 0)
                .average()
                .orElseThrow();
    return new Piece(Math.min(box.width, box.height) * manifest.camera().pixelSizeUm(), imaged);
  }
}
