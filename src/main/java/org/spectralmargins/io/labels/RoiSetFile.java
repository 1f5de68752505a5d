package org.spectralmargins.io.labels;

import ij.gui.Roi;
import ij.io.RoiDecoder;
import ij.io.RoiEncoder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.FileNames;

/** The ROI Manager's files: a zip of ROIs, or a single one. */
public final class RoiSetFile {
  private static final int MAX_MEGABYTES = 256;

  /** So that the same outlines give the same bytes. */
  private static final LocalDateTime UNDATED = LocalDateTime.of(2000, 1, 1, 0, 0);

  private RoiSetFile() {}

  static OutlineLabels read(Path file) {
    return Rois.toLabels(file.toString(), readRois(file));
  }

  public static List<Roi> readRois(Path file) {
    try {
      FileNames.requireFile(file, MAX_MEGABYTES, "ROIs");
      if (FileNames.extension(file).equals("roi")) {
        return List.of(decode(Files.readAllBytes(file), FileNames.stem(file)));
      }
      return unzip(file);
    } catch (IOException
        | IndexOutOfBoundsException
        | IllegalArgumentException
        | NegativeArraySizeException e) {
      throw FileNames.unreadable(file, "a RoiSet", e);
    }
  }

  private static List<Roi> unzip(Path file) throws IOException {
    List<Roi> rois = new ArrayList<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      int room = MAX_MEGABYTES << 20;
      for (ZipEntry entry : zip.stream().toList()) {
        String name = entry.getName();
        // macOS adds a "._" twin of each file that it zips.
        if (name.toLowerCase(Locale.ROOT).endsWith(".roi") && !name.matches("(.*/)?\\._.*")) {
          byte[] bytes = zip.getInputStream(entry).readNBytes(room);
          room -= bytes.length;
          if (room == 0) {
            throw new IOException("it unpacks to more than " + MAX_MEGABYTES + " MB");
          }
          rois.add(decode(bytes, name.substring(0, name.length() - ".roi".length())));
        }
      }
      if (rois.isEmpty() && zip.size() > 0) {
        throw new IOException("it holds no .roi files");
      }
    }
    return rois;
  }

  /** The ROI Manager names an ROI after its entry in the zip, and so do we. */
  private static Roi decode(byte[] bytes, String name) throws IOException {
    Roi roi = hasSoundLengths(bytes) ? new RoiDecoder(bytes, name).getRoi() : null;
    if (roi == null) {
      throw new IOException("\"" + name + "\" is not an ROI");
    }
    // A slash marks a folder in the zip, unless it is part of the ROI's own name.
    boolean ownName = name.equals(new RoiDecoder(bytes, "").getRoi().getName());
    roi.setName(ownName ? name : name.replaceFirst(".*/", ""));
    return roi;
  }

  /** ImageJ's decoder makes arrays as long as the header says, before it looks for their data. */
  private static boolean hasSoundLengths(byte[] bytes) {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    IntStream.Builder lengths = IntStream.builder().add(header.getInt(RoiDecoder.SHAPE_ROI_SIZE));
    // Rectangles, ovals and lines (types 1 to 3) keep coordinates where others count their points.
    int type = header.get(RoiDecoder.TYPE);
    if (header.getShort(RoiDecoder.N_COORDINATES) == 0 && (type < 1 || type > 3)) {
      lengths.add(header.getInt(RoiDecoder.SIZE));
    }
    int second = header.getInt(RoiDecoder.HEADER2_OFFSET);
    if (second > 0 && second <= bytes.length - RoiDecoder.ROI_PROPS_LENGTH - Integer.BYTES) {
      lengths
          .add(header.getInt(second + RoiDecoder.NAME_LENGTH))
          .add(header.getInt(second + RoiDecoder.ROI_PROPS_LENGTH));
    }
    return lengths.build().allMatch(length -> length <= bytes.length);
  }

  /** Writes outlines, whose names must differ. */
  public static void write(Iterable<Outline> outlines, Optional<Extent> extent, Path file)
      throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (Outline outline : outlines) {
        ZipEntry entry = new ZipEntry(outline.name() + ".roi");
        entry.setTimeLocal(UNDATED);
        zip.putNextEntry(entry);
        zip.write(RoiEncoder.saveAsByteArray(Rois.toRoi(outline, extent)));
      }
    }
  }
}
