package org.spectralmargins.report;

import java.awt.Color;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.stack.PictureFile;

/** A {@link Figure} as inline SVG with a key, so that outlines stay sharp at any zoom. */
final class FigureSvg {
  private static final int MAX_SIDE = 1600;
  private static final int MOST_AVERAGED = 2;

  /** More would make the page slow, and lie closer together than its pixels. */
  private static final int MOST_POINTS = 200_000;

  private FigureSvg() {}

  static String of(Figure figure) throws IOException {
    Extent extent = figure.extent();
    StringBuilder svg = new StringBuilder();
    svg.append(
        "<figure><svg viewBox=\"0 0 %s %s\" role=\"img\" aria-label=\"%s\">\n"
            .formatted(
                extent.width(), extent.height(), Html.escape(figure.picture().image().name())));
    Figure.Layer picture = shrink(figure.picture());
    svg.append(image(picture, PictureFile.toPng(picture.image(), Progress.Task.NONE)));
    if (figure.probability() != null) {
      Figure.Layer map = shrink(figure.probability());
      svg.append(image(map, PictureFile.toPng(Figure.tint(map.image()))));
    }
    Map<String, Color> key = new LinkedHashMap<>();
    LongAdder points = new LongAdder();
    figure
        .outlines()
        .forEach(o -> Rasterizer.forEachRing(o.shape(), ring -> points.add(ring.size())));
    int stride = (int) (1 + points.sum() / MOST_POINTS);
    for (Outline outline : figure.outlines()) {
      svg.append(path(outline, outline.isLine() ? 1 : stride));
      key.put(ClassNames.of(outline.name()), outline.color());
    }
    if (figure.probability() != null) {
      key.put("probability (the stronger the tint, the higher)", Palette.YELLOW);
    }
    String width = Numbers.format(extent.width() * extent.pixelLength(), 4);
    svg.append("</svg><figcaption>%s %s wide.".formatted(width, extent.unit()));
    if (stride > 1) {
      svg.append(
          " The outlines are coarsened here, and the smallest left out; the files have them"
              + " whole.");
    }
    key.forEach((name, color) -> svg.append(Html.key(name, color)));
    return svg.append("</figcaption></figure>").toString();
  }

  private static Figure.Layer shrink(Figure.Layer layer) {
    Cube image = layer.image();
    double factor = Math.ceil((double) Math.max(image.width(), image.height()) / MAX_SIDE);
    // Averaging would read all of a slide, so most of the way is done by skipping pixels.
    int skip = (int) Math.max(1, factor / MOST_AVERAGED);
    return new Figure.Layer(
        Resize.of(Overview.of(image, skip), factor / skip), layer.step() * factor);
  }

  private static String image(Figure.Layer layer, byte[] png) {
    return "<image width=\"%s\" height=\"%s\" preserveAspectRatio=\"none\" href=\"%s\"/>\n"
        .formatted(
            Numbers.format(layer.image().width() * layer.step()),
            Numbers.format(layer.image().height() * layer.step()),
            Html.dataUri(png));
  }

  /** Through every so many points. */
  private static String path(Outline outline, int stride) {
    StringBuilder data = new StringBuilder();
    Rasterizer.forEachRing(
        outline.shape(),
        ring -> {
          if (ring.size() > stride) {
            data.append(
                IntStream.iterate(0, i -> i < ring.size(), i -> i + stride)
                    .mapToObj(ring::get)
                    .map(point -> Numbers.format(point[0], 7) + "," + Numbers.format(point[1], 7))
                    .collect(Collectors.joining(" ", "M", "Z")));
          }
        });
    if (data.isEmpty()) {
      return "";
    }
    return ("<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"3\""
            + " stroke-linejoin=\"round\""
            + " vector-effect=\"non-scaling-stroke\"><title>%s</title></path>\n")
        .formatted(data, Palette.hex(outline.color()), Html.escape(outline.name()));
  }
}
