package org.spectralmargins.testing;

import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.spectralmargins.image.Cube;

/** A slide painted from shapes in flat colours, so that its margin is known by construction. */
public final class Painting {
  public static final int BANDS = 8;
  public static final int PATCH = 16;

  /** A classifier of patches that version 0.1.0 trained as {@link #model()} is. */
  public static final Path PATCH_MODEL =
      Path.of("src/test/resources/released/0.1.0/compact_of_paintings.zip").toAbsolutePath();

  /** What a shape is filled with, by its absorbance at the middle band and its tilt. */
  public enum Paint {
    GLASS(0, 0),
    NORMAL(0.5, -0.3),
    TUMOUR(0.9, 0.4),
    OTHER(0.5, 0.9),
    OPAQUE(20, 0),
    MISSING(Double.NaN, 0);

    private final double density;
    private final double tilt;

    Paint(double density, double tilt) {
      this.density = density;
      this.tilt = tilt;
    }
  }

  /** What may lie over a slide, by its absorbance from the blue end at -1 to the red at 1. */
  public enum Mark {
    GREEN_INK,
    BLACK_INK,
    BUBBLE_RIM,
    SHADOW,
    GLARE;

    double absorbance(double at) {
      return switch (this) {
        case GREEN_INK -> 0.5 + 2.5 * Math.min(1, 3 * (at + 0.25) * (at + 0.25));
        case BLACK_INK -> 2.6;
        case BUBBLE_RIM -> 1;
        case SHADOW -> 0.15;
        case GLARE -> -1.2;
      };
    }
  }

  private static Path model;

  private final List<Map.Entry<Mark, Shape>> marks = new ArrayList<>();

  private final int width;
  private final int height;
  private final Paint[] pixels;

  public Painting(int width, int height) {
    this.width = width;
    this.height = height;
    this.pixels = new Paint[width * height];
    Arrays.fill(pixels, Paint.GLASS);
  }

  public static Shape disc(double x, double y, double radius) {
    return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  public Painting fill(Paint paint, Shape shape) {
    Arrays.setAll(
        pixels,
        i -> shape.contains(i % width + 0.5, Math.floorDiv(i, width) + 0.5) ? paint : pixels[i]);
    return this;
  }

  public Painting fill(Paint paint, int x, int y, int w, int h) {
    return fill(paint, new Rectangle(x, y, w, h));
  }

  public Painting cover(Mark mark, Shape shape) {
    marks.add(Map.entry(mark, shape));
    return this;
  }

  public Paint at(int x, int y) {
    return pixels[y * width + x];
  }

  /** Transmittance with a little noise, at 2 um a pixel. */
  public Cube cube() {
    var random = new Random(1);
    var cube =
        Cubes.of(
            width,
            height,
            BANDS,
            (x, y, band) -> {
              var paint = pixels[y * width + x];
              double position = 2.0 * band / (BANDS - 1) - 1;
              double absorbance = paint.density * (1 + paint.tilt * position);
              for (var mark : marks) {
                if (mark.getValue().contains(x + 0.5, y + 0.5)) {
                  absorbance += mark.getKey().absorbance(position);
                }
              }
              return Math.exp(-absorbance) + 0.005 * random.nextGaussian();
            });
    return cube.withMetadata(cube.metadata().withPixelSizeUm(2));
  }

  /** 1 for normal tissue and 2 for tumour. */
  public Cube labels() {
    return Cubes.counts(
        width,
        height,
        1,
        (x, y, band) -> List.of(Paint.NORMAL, Paint.TUMOUR).indexOf(pixels[y * width + x]) + 1);
  }

  /** A slide with straight and curved boundaries between the classes, and against glass. */
  public static Painting forTraining() {
    return new Painting(256, 192)
        .fill(Paint.NORMAL, 12, 12, 232, 168)
        .fill(Paint.TUMOUR, disc(70, 90, 40))
        .fill(Paint.TUMOUR, 150, 12, 94, 100)
        .fill(Paint.NORMAL, disc(200, 60, 18));
  }

  /** A model that finds tumour, named "2", in paintings. It is trained once for all tests. */
  public static synchronized Path model() throws IOException {
    if (model == null) {
      var folder =
          Files.createTempDirectory(Files.createDirectories(Path.of("target")), "painting")
              .toAbsolutePath();
      Cubes.save(forTraining().cube(), folder.resolve("slide.hdr"));
      Cubes.save(forTraining().labels(), folder.resolve("labels.tif"));
      var dataset =
          Files.writeString(
              folder.resolve("dataset.csv"), "image,labels,patient\nslide.hdr,labels.tif,A\n");
      var file = folder.resolve("model.zip");
      Cli.ok(
          "train",
          "--dataset",
          dataset,
          "--positive",
          2,
          "--patch",
          PATCH,
          "--epochs",
          4,
          "--output",
          file);
      model = file;
    }
    return model;
  }
}
