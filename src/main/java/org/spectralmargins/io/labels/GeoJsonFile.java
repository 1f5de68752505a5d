package org.spectralmargins.io.labels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonWriter;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;

/** GeoJSON in pixel coordinates, with classes where QuPath keeps them. */
public final class GeoJsonFile {
  private static final int MAX_MEGABYTES = 256;
  private static final String EXTENT = "spectralMarginsExtent";

  private GeoJsonFile() {}

  /** A polygon or line to write, under a name of its own and a class. */
  public record Feature(String name, String className, Color color, Geometry geometry) {}

  /**
   * Among labels, a line that has a mere name is a measurement or a remark; among edges it counts.
   */
  static OutlineLabels read(Path file, boolean areEdges) {
    try {
      byte[] bytes = Files.readAllBytes(FileNames.requireFile(file, MAX_MEGABYTES, "GeoJSON"));
      JsonElement root = Limits.shallowJson(new String(bytes, UTF_8));
      List<Outline> outlines = new ArrayList<>();
      new Reading(areEdges, outlines).collect(root, "");
      String extent = root.isJsonObject() ? text(root.getAsJsonObject(), EXTENT) : "";
      // Our own results draw the clearance as a line.
      outlines.removeIf(
          line ->
              line.isLine()
                  && (line.name().equals("clearance") || (line.name().isEmpty() && !areEdges)));
      return new OutlineLabels(file.toString(), outlines, Extent.parse(extent));
    } catch (IOException e) {
      throw FileNames.unreadable(file, "GeoJSON", e);
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | IndexOutOfBoundsException
        | NumberFormatException e) {
      throw new BadInputException(
          file + " is not valid GeoJSON with polygons as lists of x, y points.", e);
    }
  }

  private record Reading(boolean areEdges, List<Outline> outlines) {
    void collect(JsonElement element, String name) {
      if (element.isJsonArray()) {
        element.getAsJsonArray().forEach(item -> collect(item, name));
      } else if (!element.isJsonNull()) {
        JsonObject object = element.getAsJsonObject();
        switch (text(object, "type").toLowerCase(Locale.ROOT)) {
          case "featurecollection" -> collect(member(object, "features"), name);
          case "geometrycollection" -> collect(member(object, "geometries"), name);
          case "feature" -> collect(member(object, "geometry"), className(object, areEdges));
          case "polygon" -> outlines.add(polygon(name, member(object, "coordinates")));
          case "multipolygon" ->
              member(object, "coordinates")
                  .getAsJsonArray()
                  .forEach(rings -> outlines.add(polygon(name, rings)));
          case "point" ->
              outlines.add(
                  line(name, member(object, "coordinates"), member(object, "coordinates")));
          case "multipoint" ->
              member(object, "coordinates")
                  .getAsJsonArray()
                  .forEach(p -> outlines.add(line(name, p, p)));
          case "linestring" -> addLines(name, member(object, "coordinates"), outlines);
          case "multilinestring" ->
              member(object, "coordinates")
                  .getAsJsonArray()
                  .forEach(l -> addLines(name, l, outlines));
          default -> throw new JsonParseException("unknown type");
        }
      }
    }
  }

  private static String className(JsonObject feature, boolean areEdges) {
    if (!(feature.get("properties") instanceof JsonObject properties)) {
      return "";
    }
    String classified =
        properties.get("classification") instanceof JsonObject classification
            ? text(classification, "name")
            : text(properties, "classification");
    boolean isArea =
        !(feature.get("geometry") instanceof JsonObject geometry)
            || !text(geometry, "type").matches("(?i)(multi)?(point|linestring)");
    String own = isArea || areEdges ? ClassNames.of(text(properties, "name")) : "";
    return Stream.of(classified, text(properties, "class"), own)
        .filter(name -> !name.isBlank())
        .findFirst()
        .orElse("");
  }

  private static Outline polygon(String name, JsonElement rings) {
    Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    for (JsonElement ring : rings.getAsJsonArray()) {
      JsonArray points = ring.getAsJsonArray();
      path.moveTo(coordinate(points.get(0), 0), coordinate(points.get(0), 1));
      points.forEach(point -> path.lineTo(coordinate(point, 0), coordinate(point, 1)));
      path.closePath();
    }
    return new Outline(name, path, Palette.YELLOW);
  }

  private static void addLines(String name, JsonElement path, List<Outline> outlines) {
    JsonArray points = path.getAsJsonArray();
    for (int i = 1; i < points.size(); i++) {
      outlines.add(line(name, points.get(i - 1), points.get(i)));
    }
  }

  private static Outline line(String name, JsonElement from, JsonElement to) {
    Line2D line =
        new Line2D.Double(
            coordinate(from, 0), coordinate(from, 1), coordinate(to, 0), coordinate(to, 1));
    return new Outline(name, line, Palette.YELLOW);
  }

  private static double coordinate(JsonElement point, int axis) {
    double value = point.getAsJsonArray().get(axis).getAsDouble();
    if (!Double.isFinite(value)) {
      throw new JsonParseException("not a position");
    }
    return value;
  }

  private static JsonElement member(JsonObject object, String key) {
    if (!object.has(key)) {
      throw new JsonParseException("no " + key);
    }
    return object.get(key);
  }

  private static String text(JsonObject object, String key) {
    return object.has(key) && object.get(key).isJsonPrimitive()
        ? object.get(key).getAsString()
        : "";
  }

  public static void write(List<Feature> features, Extent extent, Path file) throws IOException {
    try (JsonWriter json = new JsonWriter(Files.newBufferedWriter(file))) {
      json.beginObject().name("type").value("FeatureCollection");
      json.name(EXTENT).value(extent.format()).name("features").beginArray();
      for (Feature feature : features) {
        write(feature, json);
      }
      json.endArray().endObject();
    }
  }

  private static void write(Feature feature, JsonWriter json) throws IOException {
    Color color = feature.color();
    json.beginObject().name("type").value("Feature").name("geometry");
    write(feature.geometry(), json);
    json.name("properties").beginObject();
    json.name("objectType").value("annotation").name("name").value(feature.name());
    json.name("classification").beginObject().name("color").beginArray();
    json.value(color.getRed()).value(color.getGreen()).value(color.getBlue()).endArray();
    json.name("name").value(feature.className()).endObject();
    json.endObject().endObject();
  }

  private static void write(Geometry geometry, JsonWriter json) throws IOException {
    json.beginObject().name("type").value(geometry.getGeometryType()).name("coordinates");
    if (geometry instanceof Polygon polygon) {
      json.beginArray();
      for (int hole = -1; hole < polygon.getNumInteriorRing(); hole++) {
        CoordinateSequence ring =
            (hole < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(hole))
                .getCoordinateSequence();
        // RFC 7946 winds shells one way and holes the other.
        write(ring, Orientation.isCCW(ring) != (hole < 0), json);
      }
      json.endArray();
    } else if (geometry instanceof Point point) {
      json.beginArray().value(point.getX()).value(point.getY()).endArray();
    } else {
      write(((LineString) geometry).getCoordinateSequence(), false, json);
    }
    json.endObject();
  }

  private static void write(CoordinateSequence points, boolean backwards, JsonWriter json)
      throws IOException {
    json.beginArray();
    for (int i = 0; i < points.size(); i++) {
      int point = backwards ? points.size() - 1 - i : i;
      json.beginArray().value((float) points.getX(point)).value((float) points.getY(point));
      json.endArray();
    }
    json.endArray();
  }
}
