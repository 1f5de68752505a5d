package org.spectralmargins.io.ome;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.Units;
import org.spectralmargins.io.Xml;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.io.stack.StackMetadata;
import org.w3c.dom.Element;

/** One image of a file's OME-XML, whether the file holds that or Bio-Formats has made it. */
public record OmeDescription(Element root, Element image, Element pixels) {
  public static OmeDescription parse(String xml, int series) throws IOException {
    Element root = Xml.parse(xml);
    List<Element> images = Xml.within(root, "Image");
    Element image = series < images.size() ? images.get(series) : root;
    return new OmeDescription(
        root, image, Xml.within(image, "Pixels").stream().findFirst().orElse(root));
  }

  /**
   * Whether it is the file's only image, with just so many bands, each in the page of its number.
   */
  public boolean isWholeIn(int bands) {
    return Xml.within(root, "Image").size() == 1
        && size("C") * size("Z") * size("T") == bands
        && Xml.within(pixels, "UUID").stream().map(Element::getTextContent).distinct().count() <= 1
        && Xml.within(pixels, "TiffData").stream()
            .allMatch(
                data ->
                    Stream.of("C", "Z", "T")
                            .mapToDouble(axis -> orElse(Xml.number(data, "First" + axis), 0))
                            .sum()
                        == orElse(Xml.number(data, "IFD"), 0));
  }

  public Metadata metadata(String name, int bands, SampleType type) {
    List<Element> channels = Xml.within(pixels, "Channel");
    boolean isEach = channels.size() == bands && size("C") == bands;
    List<@Nullable String> labels =
        IntStream.range(0, bands)
            .<@Nullable String>mapToObj(
                band -> isEach ? channels.get(band).getAttribute("Name") : null)
            .toList();
    String info =
        Xml.within(image, "Description").stream()
            .map(Element::getTextContent)
            .findFirst()
            .orElse(null);
    double pixelSizeUm =
        Units.believedPixelSizeUm(
            micrometres(pixels, "PhysicalSizeX", "um"),
            micrometres(pixels, "PhysicalSizeY", "um"),
            "um");
    Metadata metadata = StackMetadata.read(name, labels, info, type, pixelSizeUm);
    ImagePlusCubes.requireOneBandAxis(metadata, size("C"), size("Z"), size("T"));
    double[] lambda = lambdaAxis(bands);
    List<Channel> known = new ArrayList<>(metadata.channels());
    for (int band = 0; band < bands; band++) {
      double nm =
          lambda.length == bands
              ? lambda[band]
              : isEach ? 1000 * micrometres(channels.get(band), "EmissionWavelength", "nm") : 0;
      if (nm > 0) {
        Channel old = known.get(band);
        known.set(
            band,
            lambda.length == bands
                ? Channel.at(Numbers.round(nm))
                : new Channel(old.name(), Numbers.round(nm), old.usable()));
      }
    }
    return metadata.withChannels(known);
  }

  /** The wavelengths that a Modulo annotation folds into another axis; none if there is none. */
  private double[] lambdaAxis(int bands) {
    Set<String> own =
        Xml.within(image, "AnnotationRef").stream()
            .map(link -> link.getAttribute("ID"))
            .collect(Collectors.toSet());
    return Xml.within(root, "XMLAnnotation").stream()
        .filter(
            note -> own.contains(note.getAttribute("ID")) || Xml.within(root, "Image").size() == 1)
        .flatMap(
            note ->
                Stream.of("C", "Z", "T")
                    .flatMap(axis -> Xml.within(note, "ModuloAlong" + axis).stream()))
        .filter(axis -> axis.getAttribute("Type").equalsIgnoreCase("lambda"))
        .map(axis -> wavelengths(axis, bands))
        .findFirst()
        .orElse(new double[0]);
  }

  private static double[] wavelengths(Element axis, int bands) {
    double nmPerUnit = orElse(1000 * Units.micrometres(axis.getAttribute("Unit")), 1);
    double start = Xml.number(axis, "Start");
    double step = orElse(Xml.number(axis, "Step"), 1);
    DoubleStream values =
        Xml.within(axis, "Label").isEmpty()
            ? DoubleStream.iterate(
                    start, at -> at <= Xml.number(axis, "End") + step / 2, at -> at + step)
                .limit(bands + 1L)
            : Xml.within(axis, "Label").stream()
                .mapToDouble(label -> Numbers.parse(label.getTextContent().replace("nm", "")));
    // Some readers only count the bands.
    return values.map(value -> value * nmPerUnit).filter(nm -> nm >= 100).toArray();
  }

  private int size(String axis) {
    return (int) orElse(Xml.number(pixels, "Size" + axis), 1);
  }

  private static double micrometres(Element element, String attribute, String usualUnit) {
    String unit = element.getAttribute(attribute + "Unit");
    return Xml.number(element, attribute) * Units.micrometres(unit.isEmpty() ? usualUnit : unit);
  }

  private static double orElse(double value, double otherwise) {
    return Double.isNaN(value) ? otherwise : value;
  }
}
