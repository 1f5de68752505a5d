package org.spectralmargins.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.awt.Color;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;

/** A page that needs no other file. All text is escaped on its way in. */
public final class Html {

  private final String title;
  private final StringBuilder body = new StringBuilder();
  private boolean needsScript;

  /** A table's cell that leads to a file, by the names on the way from the page's folder. */
  public record Link(String text, List<String> path) {}

  /** A table's cell that shows the picture at such a path. */
  public record Picture(List<String> path) {}

  public Html(String title) {
    this.title = title;
  }

  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  public Html heading(String text) {
    return element("h2", text);
  }

  public Html paragraph(String text) {
    return element("p", text);
  }

  /** What the page is to say before all else. */
  public Html lead(String text) {
    return markup("<p class=\"lead\">" + escape(text) + "</p>");
  }

  public Html notes(List<String> notes) {
    notes.forEach(note -> markup("<p class=\"note\">" + escape(note) + "</p>"));
    return this;
  }

  /** A table; one of a single row is turned on its side. */
  public Html table(Table table) {
    markup("<table>");
    if (table.rows().size() == 1) {
      for (String column : table.columns()) {
        markup("<tr>").element("th", column.replace('_', ' '));
        cell("td", table.get(0, column)).markup("</tr>");
      }
    } else {
      row("th", table.columns());
      table.rows().forEach(cells -> row("td", cells));
    }
    return markup("</table>");
  }

  /** A table whose headings sort it. */
  public Html sortableTable(Table table) {
    needsScript = true;
    markup("<table><tr>");
    table
        .columns()
        .forEach(
            name -> markup("<th><button>" + escape(name.replace('_', ' ')) + "</button></th>"));
    markup("</tr>");
    table.rows().forEach(cells -> row("td", cells));
    return markup("</table>");
  }

  public Html figure(Figure figure) throws IOException {
    needsScript = true;
    Extent extent = figure.extent();
    String width = Numbers.format(extent.width() * extent.pixelLength(), 4);
    return markup(FigureSvg.of(figure, "%s %s wide.".formatted(width, extent.unit()), false));
  }

  /** One of several figures that stand side by side. */
  public Html smallFigure(Figure figure, String caption) throws IOException {
    needsScript = true;
    return markup(FigureSvg.of(figure, caption, true));
  }

  /** Charts, side by side as far as they fit. */
  public Html charts(List<Chart> charts) {
    charts.forEach(chart -> markup(ChartSvg.of(chart)));
    return this;
  }

  /** A square table of counts, each shaded by its share of its row. */
  public Html shadedTable(String caption, List<String> names, int[][] counts) {
    markup("<table class=\"shaded\">").element("caption", caption);
    row("th", Stream.concat(Stream.of(""), names.stream()).toList());
    for (int row = 0; row < counts.length; row++) {
      markup("<tr>").element("th", names.get(row));
      long total = Math.max(1, Arrays.stream(counts[row]).sum());
      for (int count : counts[row]) {
        markup(
            "<td style=\"background:%s%02x\">%s</td>"
                .formatted(Palette.hex(Palette.SKY), 255L * count / total, count));
      }
      markup("</tr>");
    }
    return markup("</table>");
  }

  public void write(Path file) throws IOException {
    Files.writeString(
        file,
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%1$s</title>
        <style>
        %2$s</style>
        </head>
        <body>
        <h1>%1$s</h1>
        %3$s<footer>Made by Spectral Margins, which is research software and not for diagnosis.</footer>
        %4$s</body>
        </html>
        """
            .formatted(
                escape(title),
                resource("page.css"),
                body,
                needsScript ? "<script>\n" + resource("page.js") + "</script>\n" : ""));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Html.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static String address(List<String> path) {
    return path.stream()
        .map(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"))
        .collect(Collectors.joining("/", "./", ""));
  }

  /** One entry of a figure's key. */
  static String key(String name, Color color) {
    return "<span class=\"key\" style=\"background:%s\"></span>%s"
        .formatted(Palette.hex(color), escape(name));
  }

  static String dataUri(String format, byte[] picture) {
    return "data:image/" + format + ";base64," + Base64.getEncoder().encodeToString(picture);
  }

  private void row(String tag, List<?> cells) {
    markup("<tr>");
    cells.forEach(cell -> cell(tag, cell));
    markup("</tr>");
  }

  private Html cell(String tag, Object value) {
    if (value instanceof Link link) {
      return markup(
          "<%1$s><a href=\"%2$s\">%3$s</a></%1$s>"
              .formatted(tag, address(link.path()), escape(link.text())));
    }
    if (value instanceof Picture picture) {
      return markup(
          "<%1$s><img alt=\"\" src=\"%2$s\"></%1$s>".formatted(tag, address(picture.path())));
    }
    return element(tag, Table.text(value));
  }

  private Html element(String tag, String text) {
    return markup("<" + tag + ">" + escape(text) + "</" + tag + ">");
  }

  private Html markup(String html) {
    body.append(html).append('\n');
    return this;
  }
}
