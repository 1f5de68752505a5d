package org.spectralmargins.io.labels;

import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.TextFile;
import org.spectralmargins.io.Xml;
import org.w3c.dom.Element;

/** The annotations of Aperio's ImageScope and of ASAP, in the pixels of the full resolution. */
final class XmlOutlines {
  private static final int MAX_MEGABYTES = 256;

  private XmlOutlines() {}

  static OutlineLabels read(Path file) {
    try {
      Element root = Xml.parse(TextFile.read(file, MAX_MEGABYTES, "outlines"));
      List<Outline> outlines = new ArrayList<>();
      for (Element annotation : Xml.within(root, "Annotation")) {
        outlines.addAll(
            root.getTagName().equals("ASAP_Annotations") ? asap(annotation) : aperio(annotation));
      }
      if (!root.getTagName().matches("(ASAP_)?Annotations")) {
        throw new IOException(
            "it is neither Aperio's nor ASAP's; open it in QuPath, and export GeoJSON");
      }
      return new OutlineLabels(file.toString(), outlines, Optional.empty());
    } catch (IOException | IndexOutOfBoundsException e) {
      throw FileNames.unreadable(file, "outlines", e);
    }
  }

  /** A layer is a class. Its negative regions are holes, and its arrows and rulers mere remarks. */
  private static List<Outline> aperio(Element layer) {
    Optional<String> named =
        Stream.concat(
                Stream.of(layer.getAttribute("Name")),
                Xml.within(layer, "Attribute").stream()
                    .filter(attribute -> attribute.getParentNode().getParentNode().equals(layer))
                    .map(
                        attribute ->
                            attribute.getAttribute(
                                attribute.getAttribute("Name").equals("Description")
                                    ? "Value"
                                    : "Name")))
            .filter(name -> !name.isBlank())
            .findFirst();
    List<Outline> outlines = new ArrayList<>();
    for (Element region : Xml.within(layer, "Region")) {
      String text = region.getAttribute("Text");
      String name =
          region.getAttribute("NegativeROA").equals("1")
              ? ClassNames.UNLABELLED
              : named.orElse(text.isBlank() ? "Layer " + layer.getAttribute("Id") : text);
      List<Point2D> points = points(Xml.within(region, "Vertex"));
      switch (region.getAttribute("Type")) {
        case "", "0", "1" -> outlines.add(Shapes.polygon(name, List.of(points)));
        case "2" -> outlines.add(Shapes.ellipse(name, points.get(0), points.get(1)));
        default -> {}
      }
    }
    return outlines;
  }

  private static List<Outline> asap(Element annotation) {
    String group = annotation.getAttribute("PartOfGroup");
    String name =
        group.isEmpty() || group.equals("None")
            ? annotation.getAttribute("Name").replaceFirst("^Annotation \\d+$", "")
            : group;
    List<Point2D> points =
        points(
            Xml.within(annotation, "Coordinate").stream()
                .sorted(Comparator.comparingDouble(point -> Xml.number(point, "Order")))
                .toList());
    return switch (annotation.getAttribute("Type")) {
      case "Dot", "PointSet" -> Shapes.points(name, points);
      case "Measurement" -> List.of();
      default -> List.of(Shapes.polygon(name, List.of(points)));
    };
  }

  private static List<Point2D> points(List<Element> elements) {
    return elements.stream()
        .map(point -> Shapes.point(Xml.number(point, "X"), Xml.number(point, "Y")))
        .toList();
  }
}
