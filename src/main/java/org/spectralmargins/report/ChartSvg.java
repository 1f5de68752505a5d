package org.spectralmargins.report;

import java.awt.Color;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Palette;

/** Charts as inline SVG, which stays sharp and needs no font on the machine that writes it. */
final class ChartSvg {
  private static final int LEFT = 64;
  private static final int TOP = 30;
  private static final int WIDTH = 400;
  private static final int HEIGHT = 300;

  private final Axis across;
  private final Axis up;
  private final StringBuilder svg = new StringBuilder();

  /** A range that ends on round numbers. */
  private record Axis(double low, double high, double step) {
    static Axis over(DoubleStream values) {
      DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
      double min = range.getCount() == 0 ? 0 : range.getMin();
      double span = range.getMax() - min;
      double rough = (span > 1e-9 * Math.abs(min) ? span : Math.max(1, Math.abs(min))) / 5;
      double power = Math.pow(10, Math.floor(Math.log10(rough)));
      double step = power * (rough > 5 * power ? 10 : rough > 2.01 * power ? 5 : 2);
      double low = Math.floor(min / step) * step;
      return new Axis(
          low, Math.max(low + step, Math.ceil((min + span) / step - 1e-9) * step), step);
    }

    double[] ticks() {
      long first = Math.round(low / step);
      return IntStream.rangeClosed(0, (int) Math.round((high - low) / step))
          .mapToDouble(i -> (double) (first + i) * step)
          .toArray();
    }

    double share(double value) {
      return (value - low) / (high - low);
    }
  }

  private ChartSvg(Chart chart) {
    across = Axis.over(chart.series().stream().flatMapToDouble(s -> Arrays.stream(s.x())));
    up = Axis.over(chart.series().stream().flatMapToDouble(s -> Arrays.stream(s.y())));
  }

  static String of(Chart chart) {
    ChartSvg drawing = new ChartSvg(chart);
    drawing.frame(chart);
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < chart.series().size(); i++) {
      drawing.curve(chart.series().get(i), Palette.series(i));
      key.append(Html.key(chart.series().get(i).name(), Palette.series(i)));
    }
    return ("<figure class=\"chart\"><svg viewBox=\"0 0 %s %s\" role=\"img\" aria-label=\"%s\""
            + " font-size=\"14\">\n%s</svg><figcaption>%s</figcaption></figure>")
        .formatted(
            LEFT + WIDTH + 16, TOP + HEIGHT + 46, Html.escape(chart.title()), drawing.svg, key);
  }

  private void frame(Chart chart) {
    for (double tick : across.ticks()) {
      rule("M%s,%sv%s".formatted(x(tick), TOP, HEIGHT));
      text(x(tick), TOP + HEIGHT + 18, "middle", Numbers.format(tick, 6));
    }
    for (double tick : up.ticks()) {
      rule("M%s,%sh%s".formatted(LEFT, y(tick), WIDTH));
      text(LEFT - 5, y(tick) + 5, "end", Numbers.format(tick, 6));
    }
    text(LEFT + WIDTH / 2, TOP - 12, "middle", chart.title());
    text(LEFT + WIDTH / 2, TOP + HEIGHT + 38, "middle", chart.xLabel());
    svg.append("<g transform=\"rotate(-90)\">");
    text(-TOP - HEIGHT / 2, 13, "middle", chart.yLabel());
    svg.append("</g>\n");
  }

  private void curve(Chart.Series series, Color color) {
    StringBuilder path = new StringBuilder();
    boolean drawing = false;
    for (int i = 0; i < series.x().length; i++) {
      boolean known = Double.isFinite(series.x()[i] + series.y()[i]);
      if (known) {
        // A step of no length shows a lone point as a dot.
        path.append(
            (drawing ? "L%s,%s" : "M%s,%sh0").formatted(x(series.x()[i]), y(series.y()[i])));
      }
      drawing = known;
    }
    svg.append(
        ("<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.5\""
                + " stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n")
            .formatted(path, Palette.hex(color)));
  }

  private void rule(String path) {
    svg.append("<path d=\"%s\" stroke=\"#ddd\"/>".formatted(path));
  }

  private void text(double x, double y, String anchor, String text) {
    svg.append(
        "<text x=\"%s\" y=\"%s\" text-anchor=\"%s\">%s</text>\n"
            .formatted(x, y, anchor, Html.escape(text)));
  }

  private double x(double value) {
    return Math.rint(10 * (LEFT + WIDTH * across.share(value))) / 10;
  }

  private double y(double value) {
    return Math.rint(10 * (TOP + HEIGHT * (1 - up.share(value)))) / 10;
  }
}
