package org.spectralmargins.report;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.stack.PictureFile;
import org.spectralmargins.margin.Margin;

/** A {@link Figure} as inline SVG, with the layers and controls that page.js brings to life. */
final class FigureSvg {
  private static final int MAX_SIDE = 1600;

  /** A smaller picture is shown enlarged, where JPEG's blocks would show. */
  private static final int MOST_LOSSLESS_PIXELS = 400 * 400;

  /** More would make the page slow, and lie closer together than its pixels. */
  private static final int MOST_POINTS = 200_000;

  /** The largest so many of a layer show their numbers. */
  private static final int MOST_NUMBERED = 200;

  private final StringBuilder scene = new StringBuilder();
  private final StringBuilder key = new StringBuilder();
  private int layers;

  private FigureSvg() {}

  static String of(Figure figure, String caption, boolean isSmall) throws IOException {
    FigureSvg svg = new FigureSvg();
    Figure.Layer picture = figure.picture().shrunkTo(MAX_SIDE);
    svg.scene.append(
        image(
            picture,
            picture.image().pixelCount() > MOST_LOSSLESS_PIXELS
                ? Html.dataUri("jpeg", PictureFile.toJpeg(picture.image()))
                : Html.dataUri("png", PictureFile.toPng(picture.image(), Progress.Task.NONE))));
    if (figure.probability() != null) {
      Figure.Layer map = figure.probability().shrunkTo(MAX_SIDE);
      svg.layer(
          "probability",
          Palette.YELLOW,
          image(map, Html.dataUri("png", PictureFile.toPng(Figure.tint(map.image())))));
    }
    LongAdder points = new LongAdder();
    Map<String, List<Outline>> byClass = new LinkedHashMap<>();
    for (Outline outline : figure.outlines()) {
      Rasterizer.forEachRing(outline.shape(), ring -> points.add(ring.size()));
      byClass
          .computeIfAbsent(ClassNames.of(outline.name()), name -> new ArrayList<>())
          .add(outline);
    }
    int stride = (int) (1 + points.sum() / MOST_POINTS);
    byClass.forEach((name, own) -> svg.layer(name, own.get(0).color(), drawn(own, stride)));
    Extent extent = figure.extent();
    return """
    <figure%1$s data-unit="%2$s" data-pixel-length="%3$s">
    <svg viewBox="0 0 %4$s %5$s" role="img" aria-label="%6$s" style="--pixel:%7$spx"><svg>
    %8$s</svg><g class="bar"><rect stroke="#fff"/><text dy="-.4em"></text></g></svg>
    <figcaption><button value="2" title="Zoom in">+</button><button value="0.5" title="Zoom out">&minus;</button><button value="0">Fit</button>
    %9$s %10$s</figcaption></figure>\
    """
        .formatted(
            isSmall ? " class=\"small\"" : "",
            extent.unit(),
            extent.pixelLength(),
            extent.width(),
            extent.height(),
            Html.escape(picture.image().name()),
            Numbers.format(extent.width() / 900.0),
            svg.scene,
            Html.escape(caption)
                + (stride > 1
                    ? " The outlines are coarsened here, and the smallest left out; the files have"
                        + " them whole."
                    : ""),
            svg.key);
  }

  private void layer(String name, Color color, String content) {
    layers++;
    scene.append(
        "<g data-layer=\"%s\" stroke=\"%s\">\n%s</g>\n"
            .formatted(layers, Palette.hex(color), content));
    key.append(
        "<label><input type=\"checkbox\" autocomplete=\"off\" checked value=\"%s\">%s</label>\n"
            .formatted(layers, Html.key(name, color)));
  }

  private static String image(Figure.Layer layer, String address) {
    return "<image width=\"%s\" height=\"%s\" preserveAspectRatio=\"none\" href=\"%s\"/>\n"
        .formatted(
            Numbers.format(layer.image().width() * layer.step()),
            Numbers.format(layer.image().height() * layer.step()),
            address);
  }

  private static String drawn(List<Outline> outlines, int stride) {
    StringBuilder svg = new StringBuilder();
    for (Outline outline : outlines) {
      svg.append(path(outline, outline.isLine() ? 1 : stride));
      // A dot marks where a line ends, so that one of no length shows too.
      if (outline.shape() instanceof Line2D line) {
        svg.append(
            "<path class=\"end\" d=\"M%sh0\"/>\n".formatted(point(line.getX2(), line.getY2())));
      }
    }
    outlines.stream()
        .limit(MOST_NUMBERED)
        .filter(outline -> Margin.Kind.named(ClassNames.of(outline.name())).isPresent())
        .filter(
            outline -> outlines.size() > 1 || outline.name().startsWith(Margin.Kind.FOCUS.label()))
        .forEach(outline -> svg.append(number(outline)));
    return svg.toString();
  }

  /** At the first point of the outline, since the middle of its box may lie in another. */
  private static String number(Outline outline) {
    double[] start = new double[6];
    outline.shape().getPathIterator(null).currentSegment(start);
    return "<text x=\"%s\" y=\"%s\" dy=\"%s\">%s</text>\n"
        .formatted(
            Numbers.format(start[0], 7),
            Numbers.format(start[1], 7),
            start[1] < 1 ? "1em" : "-.2em",
            Html.escape(outline.name().substring(outline.name().lastIndexOf('-') + 1)));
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
                    .mapToObj(i -> point(ring.get(i)[0], ring.get(i)[1]))
                    .collect(Collectors.joining(" ", "M", "Z")));
          }
        });
    return data.isEmpty()
        ? ""
        : "<path d=\"%s\"><title>%s</title></path>\n".formatted(data, Html.escape(outline.name()));
  }

  private static String point(double x, double y) {
    return Numbers.format(x, 7) + "," + Numbers.format(y, 7);
  }
}
