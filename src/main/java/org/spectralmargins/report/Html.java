package org.spectralmargins.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.Table;

/** A page that needs no other file. All text is escaped on its way in. */
public final class Html {
  private static final String STYLE =
      """
      body { font: 16px/1.45 system-ui, sans-serif; color: #1c1c1c; max-width: 62rem;
             margin: 2rem auto; padding: 0 1rem; }
      table { border-collapse: collapse; margin: 1rem 0; }
      th, td { text-align: left; vertical-align: top; padding: .2rem 1.2rem .2rem 0;
               border-bottom: 1px solid #ddd; }
      figure { margin: 1rem 0; }
      svg, img { display: block; max-width: 100%; max-height: 80vh; }
      .chart { display: inline-block; width: 30rem; max-width: 100%; vertical-align: top; }
      .shaded td, .shaded th { padding: .3rem .6rem; text-align: right; }
      .note { background: #fff6dd; border-left: 4px solid #e69f00; padding: .4rem .8rem; }
      .key { display: inline-block; width: 1.4em; height: .35em; margin: 0 .3em .2em .8em; }
      footer { margin-top: 2rem; color: #555; font-size: .9em; }
      """;

  private final String title;
  private final StringBuilder body = new StringBuilder();

  /** A table's cell that leads to a file, by the names on the way from the page's folder. */
  public record Link(String text, List<String> path) {}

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

  public Html figure(Figure figure) throws IOException {
    return markup(FigureSvg.of(figure));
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
        </body>
        </html>
        """
            .formatted(escape(title), STYLE, body));
  }

  /** One entry of a figure's key. */
  static String key(String name, Color color) {
    return "<span class=\"key\" style=\"background:%s\"></span>%s"
        .formatted(Palette.hex(color), escape(name));
  }

  static String dataUri(byte[] png) {
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
  }

  private void row(String tag, List<?> cells) {
    markup("<tr>");
    cells.forEach(cell -> cell(tag, cell));
    markup("</tr>");
  }

  private Html cell(String tag, Object value) {
    if (value instanceof Link link) {
      String target =
          link.path().stream()
              .map(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"))
              .collect(Collectors.joining("/"));
      return markup(
          "<%1$s><a href=\"./%2$s\">%3$s</a></%1$s>".formatted(tag, target, escape(link.text())));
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
