package org.spectralmargins.io.labels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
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

  static OutlineLabels read(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(FileNames.requireFile(file, MAX_MEGABYTES, "GeoJSON"));
      JsonElement root = Limits.shallowJson(new String(bytes, UTF_8));
      List<Outline> outlines = new ArrayList<>();
      collect(root, "", outlines);
      String extent = root.isJsonObject() ? text(root.getAsJsonObject(), EXTENT) : "";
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

  private static void collect(JsonElement element, String name, List<Outline> outlines) {
    if (element.isJsonArray()) {
      element.getAsJsonArray().forEach(item -> collect(item, name, outlines));
    } else if (!element.isJsonNull()) {
      JsonObject object = element.getAsJsonObject();
      switch (text(object, "type").toLowerCase(Locale.ROOT)) {
        case "featurecollection" -> collect(member(object, "features"), name, outlines);
        case "geometrycollection" -> collect(member(object, "geometries"), name, outlines);
        case "feature" -> collect(member(object, "geometry"), className(object), outlines);
        case "polygon" -> outlines.add(polygon(name, member(object, "coordinates")));
        case "multipolygon" ->
            member(object, "coordinates")
                .getAsJsonArray()
                .forEach(rings -> outlines.add(polygon(name, rings)));
        case "point", "multipoint", "linestring", "multilinestring" -> {}
        default -> throw new JsonParseException("unknown type");
      }
    }
  }

  private static String className(JsonObject feature) {
    if (!(feature.get("properties") instanceof JsonObject properties)) {
      return "";
    }
    String classified =
        properties.get("classification") instanceof JsonObject classification
            ? text(classification, "name")
            : text(properties, "classification");
    return Stream.of(classified, text(properties, "class"), ClassNames.of(text(properties, "name")))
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
    Map<String, Object> collection = typed("FeatureCollection", EXTENT, extent.format());
    collection.put("features", features.stream().map(GeoJsonFile::toJson).toList());
    Files.writeString(file, new Gson().toJson(collection));
  }

  private static Map<String, Object> toJson(Feature feature) {
    Color color = feature.color();
    List<Integer> rgb = List.of(color.getRed(), color.getGreen(), color.getBlue());
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put("objectType", "annotation");
    properties.put("name", feature.name());
    properties.put(
        "classification", new TreeMap<>(Map.of("name", feature.className(), "color", rgb)));
    Map<String, Object> json = typed("Feature", "geometry", toJson(feature.geometry()));
    json.put("properties", properties);
    return json;
  }

  private static Map<String, Object> toJson(Geometry geometry) {
    if (geometry instanceof Polygon polygon) {
      List<List<double[]>> rings = new ArrayList<>();
      rings.add(ring(polygon.getExteriorRing(), true));
      for (int hole = 0; hole < polygon.getNumInteriorRing(); hole++) {
        rings.add(ring(polygon.getInteriorRingN(hole), false));
      }
      return typed("Polygon", "coordinates", rings);
    }
    List<double[]> points = points(geometry);
    return geometry instanceof Point
        ? typed("Point", "coordinates", points.get(0))
        : typed("LineString", "coordinates", points);
  }

  /** RFC 7946 winds shells one way and holes the other. */
  private static List<double[]> ring(LinearRing ring, boolean counterClockwise) {
    return points(
        Orientation.isCCW(ring.getCoordinates()) == counterClockwise ? ring : ring.reverse());
  }

  private static List<double[]> points(Geometry geometry) {
    return Arrays.stream(geometry.getCoordinates()).map(c -> new double[] {c.x, c.y}).toList();
  }

  private static Map<String, Object> typed(String type, String key, Object value) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("type", type);
    json.put(key, value);
    return json;
  }
}
