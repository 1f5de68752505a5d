package org.spectralmargins.io.labels;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.awt.geom.Point2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;

/** LabelMe's JSON, in which each shape has a label. */
final class LabelMeFile {
  private LabelMeFile() {}

  static List<Outline> outlines(JsonObject root, Path file) {
    List<Outline> outlines = new ArrayList<>();
    for (JsonElement item : root.getAsJsonArray("shapes")) {
      JsonObject shape = item.getAsJsonObject();
      String name = GeoJsonFile.text(shape, "label");
      String label = name.matches("_background_|__ignore__") ? ClassNames.UNLABELLED : name;
      List<Point2D> points = Shapes.of(GeoJsonFile.member(shape, "points"));
      switch (GeoJsonFile.text(shape, "shape_type")) {
        case "", "polygon" -> outlines.add(Shapes.polygon(label, List.of(points)));
        case "rectangle" ->
            outlines.add(
                points.size() == 2
                    ? Shapes.rectangle(label, points.get(0), points.get(1))
                    : Shapes.polygon(label, List.of(points)));
        case "circle" ->
            outlines.add(circle(label, points.get(0), points.get(0).distance(points.get(1))));
        case "line", "linestrip" -> outlines.addAll(Shapes.path(label, points));
        case "point", "points" -> outlines.addAll(Shapes.points(label, points));
        default ->
            throw new BadInputException(
                file
                    + " holds a shape that is no outline, such as a mask; export it as a label"
                    + " image.");
      }
    }
    return outlines;
  }

  private static Outline circle(String name, Point2D middle, double radius) {
    return Shapes.ellipse(
        name,
        Shapes.point(middle.getX() - radius, middle.getY() - radius),
        Shapes.point(middle.getX() + radius, middle.getY() + radius));
  }
}
