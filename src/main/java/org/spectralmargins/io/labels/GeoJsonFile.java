package org.spectralmargins.io.labels;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonWriter;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.TextFile;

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
      JsonElement root = Limits.shallowJson(TextFile.read(file, MAX_MEGABYTES, "GeoJSON"));
      if (root.isJsonNull()) {
        throw new BadInputException(file + " is empty, as a failed export leaves it.");
      }
      if (root instanceof JsonObject object && object.get("shapes") instanceof JsonArray) {
        return new OutlineLabels(
            file.toString(), LabelMeFile.outlines(object, file), Optional.empty());
      }
      if (root instanceof JsonObject object
          && object.has("annotations")
          && object.has("categories")) {
        throw new BadInputException(
            file + " is a COCO file, of many images; export a mask for each.");
      }
      List<Outline> outlines = new ArrayList<>();
      List<String> detections = new ArrayList<>();
      new Collector(areEdges, outlines, detections).collect(root, "");
      if (outlines.isEmpty() && !detections.isEmpty()) {
        throw new BadInputException(
            file
                + " holds only cells or other detections, but labels are annotations; export"
                + " those.");
      }
      String extent = root.isJsonObject() ? text(root.getAsJsonObject(), EXTENT) : "";
      // Our own results draw the clearance as a line.
      outlines.removeIf(
          line ->
              line.isLine()
                  && (line.name().equals("clearance") || (line.name().isEmpty() && !areEdges)));
      return new OutlineLabels(file.toString(), outlines, Extent.parse(extent));
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | IndexOutOfBoundsException
        | NumberFormatException e) {
      throw new BadInputException(
          file + " is not valid GeoJSON with polygons as lists of x, y points.", e);
    }
  }

  private record Collector(boolean areEdges, List<Outline> outlines, List<String> detections) {
    void collect(JsonElement element, String name) {
      if (element.isJsonArray()) {
        element.getAsJsonArray().forEach(item -> collect(item, name));
      } else if (!element.isJsonNull()) {
        JsonObject object = element.getAsJsonObject();
        switch (text(object, "type").toLowerCase(Locale.ROOT)) {
          case "featurecollection" -> collect(member(object, "features"), name);
          case "geometrycollection" -> collect(member(object, "geometries"), name);
          case "feature" -> {
            String kind =
                object.get("properties") instanceof JsonObject properties
                    ? text(properties, "objectType") + text(properties, "object_type")
                    : "";
            if ((kind + text(object, "id"))
                .matches("(?i)(detection|cell|tile|tmacore|Path(Detection|Cell|Tile)Object).*")) {
              detections.add(kind);
            } else {
              collect(member(object, "geometry"), className(object, areEdges));
            }
          }
          case "polygon" -> outlines.add(polygon(name, member(object, "coordinates")));
          case "multipolygon" ->
              member(object, "coordinates")
                  .getAsJsonArray()
                  .forEach(rings -> outlines.add(polygon(name, rings)));
          case "point" ->
              outlines.addAll(
                  Shapes.points(name, List.of(Shapes.point(member(object, "coordinates")))));
          case "multipoint" ->
              outlines.addAll(Shapes.points(name, Shapes.of(member(object, "coordinates"))));
          case "linestring" ->
              outlines.addAll(Shapes.path(name, Shapes.of(member(object, "coordinates"))));
          case "multilinestring" ->
              member(object, "coordinates")
                  .getAsJsonArray()
                  .forEach(line -> outlines.addAll(Shapes.path(name, Shapes.of(line))));
          default -> throw new JsonParseException("unknown type");
        }
      }
    }
  }

  private static String className(JsonObject feature, boolean areEdges) {
    if (!(feature.get("properties") instanceof JsonObject properties)) {
      return "";
    }
    String classified = classification(properties.get("classification"));
    boolean isArea =
        !(feature.get("geometry") instanceof JsonObject geometry)
            || !text(geometry, "type").matches("(?i)(multi)?(point|linestring)");
    String own = isArea || areEdges ? ClassNames.of(text(properties, "name")) : "";
    return Stream.of(classified, text(properties, "class"), own)
        .filter(name -> !name.isBlank())
        .findFirst()
        .orElse("");
  }

  /** A name, QuPath's object, or that object as text, which is how GeoPandas saves it. */
  private static String classification(@Nullable JsonElement stated) {
    if (stated instanceof JsonObject object) {
      return object.get("names") instanceof JsonArray parts
          ? parts.asList().stream().map(JsonElement::getAsString).collect(Collectors.joining(": "))
          : text(object, "name");
    }
    String text = stated != null && stated.isJsonPrimitive() ? stated.getAsString() : "";
    return text.strip().startsWith("{") ? classification(Limits.shallowJson(text)) : text;
  }

  private static Outline polygon(String name, JsonElement rings) {
    return Shapes.polygon(name, rings.getAsJsonArray().asList().stream().map(Shapes::of).toList());
  }

  static JsonElement member(JsonObject object, String key) {
    if (!object.has(key)) {
      throw new JsonParseException("no " + key);
    }
    return object.get(key);
  }

  static String text(JsonObject object, String key) {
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
