package org.spectralmargins.io.ome;

import java.io.IOException;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.stack.StackMetadata;

/** The description of a cube in the OME data model of 2016-06. */
final class OmeXml {
  private static final String SCHEMA = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

  private OmeXml() {}

  static String of(Cube cube) throws IOException {
    Metadata metadata = cube.metadata();
    SampleType type = metadata.encoding().type();
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      start(xml, "OME", "xmlns", SCHEMA, "Creator", "Spectral Margins");
      start(xml, "Image", "ID", "Image:0", "Name", metadata.stem());
      start(xml, "Description");
      xml.writeCharacters(legal(StackMetadata.info(metadata, type)));
      xml.writeEndElement();
      start(
          xml,
          "Pixels",
          "ID",
          "Pixels:0",
          "DimensionOrder",
          "XYCZT",
          "BigEndian",
          false,
          "Interleaved",
          metadata.isRgb());
      attributes(
          xml, "Type", type.toString().replace("float32", "float").replace("float64", "double"));
      attributes(
          xml,
          "SizeX",
          cube.width(),
          "SizeY",
          cube.height(),
          "SizeC",
          cube.channelCount(),
          "SizeZ",
          1,
          "SizeT",
          1);
      if (metadata.pixelSizeUm() > 0) {
        String size = Numbers.format(metadata.pixelSizeUm());
        attributes(xml, "PhysicalSizeX", size, "PhysicalSizeY", size);
      }
      int planes = metadata.isRgb() ? 1 : cube.channelCount();
      for (int plane = 0; plane < planes; plane++) {
        channel(xml, metadata, plane);
      }
      start(xml, "TiffData", "IFD", 0, "PlaneCount", planes);
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    return text.toString();
  }

  /** The schema's default units are ours: micrometres for pixels, nanometres for light. */
  private static void channel(XMLStreamWriter xml, Metadata metadata, int plane)
      throws XMLStreamException {
    start(xml, "Channel", "ID", "Channel:0:" + plane, "SamplesPerPixel", metadata.isRgb() ? 3 : 1);
    Channel channel = metadata.channels().get(plane);
    if (!metadata.isRgb()) {
      attributes(xml, "Name", StackMetadata.label(channel));
    }
    if (channel.wavelengthNm() > 0) {
      attributes(xml, "EmissionWavelength", Numbers.format(channel.wavelengthNm()));
    }
    xml.writeEndElement();
  }

  private static void start(XMLStreamWriter xml, String element, Object... pairs)
      throws XMLStreamException {
    xml.writeStartElement(element);
    attributes(xml, pairs);
  }

  private static void attributes(XMLStreamWriter xml, Object... pairs) throws XMLStreamException {
    for (int i = 0; i < pairs.length; i += 2) {
      xml.writeAttribute(pairs[i].toString(), legal(pairs[i + 1].toString()));
    }
  }

  private static String legal(String text) {
    return text.replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", " ");
  }
}
