package org.spectralmargins.margin;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.margin.map.ClassMap;

/**
 * Where one class is the likeliest.
 *
 * @param areaPx of all its cells
 * @param pieces its outlines but for the specks, the largest first
 */
public record ClassArea(String name, Color color, double areaPx, List<Polygon> pieces) {
  /** Every class of a map, in order. */
  public static List<ClassArea> of(ClassMap map) {
    List<String> classes = map.prediction().probabilities().metadata().channelNames();
    Tracer tracer = new Tracer(map.extent(), map.cellPx());
    Cube likeliest = map.likeliest();
    List<ClassArea> areas = new ArrayList<>();
    for (String name : classes) {
      int label = areas.size();
      Mask cells = Mask.where(likeliest, (value, cell) -> value[0][cell] == label + 1);
      List<Polygon> pieces =
          tracer.smooth(
              cells.piecesOfAtLeast(map.prediction().detail().speckCells()),
              Tracer.Field.above(map.probability(label), 0.5));
      areas.add(new ClassArea(name, Palette.ofClass(label), tracer.areaPx(cells), pieces));
    }
    return areas;
  }

  /** Such as "Stroma-1". */
  public String nameOf(int piece) {
    return name + "-" + (piece + 1);
  }

  /** Each is made when it is asked for. */
  public Stream<Outline> outlines() {
    return IntStream.range(0, pieces.size())
        .mapToObj(i -> new Outline(nameOf(i), Tracer.toShape(pieces.get(i)), color));
  }
}
