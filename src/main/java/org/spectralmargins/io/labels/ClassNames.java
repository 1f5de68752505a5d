package org.spectralmargins.io.labels;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** When two names mean one class. */
public final class ClassNames {
  /** What the ROI Manager calls an ROI that nobody has named. */
  private static final Pattern AUTOMATIC = Pattern.compile("(\\d{4,}(-\\d{4,}){1,2}(-\\d+)*)?");

  /** For an outline that takes the label off what lies under it. */
  static final String UNLABELLED = "Region*";

  private ClassNames() {}

  /** QuPath marks a class that is none by a star. */
  static boolean isIgnored(String name) {
    return name.strip().endsWith("*");
  }

  /** Whether a class is another, or is derived from it, as "Tumor: Invasive" is from "Tumor". */
  public static boolean isA(String name, String general) {
    return (name.strip() + ":")
        .regionMatches(true, 0, general.strip() + ":", 0, general.strip().length() + 1);
  }

  /** The place of a class among others, or else of the one that it is derived from; or -1. */
  public static int nearest(List<String> classes, String name) {
    int exact = indexOf(classes, name);
    return exact >= 0 || !name.contains(":")
        ? exact
        : nearest(classes, name.substring(0, name.lastIndexOf(':')));
  }

  public static boolean isAutomatic(String name) {
    return AUTOMATIC.matcher(name.strip()).matches();
  }

  /**
   * The class of an ROI: its name without the suffixes, such as "-1", by which ImageJ tells
   * namesakes apart. A class that a file states as such, like "CIN-3" in GeoJSON, keeps its number.
   */
  public static String of(String name) {
    return isAutomatic(name)
        ? name.strip()
        : name.strip().replaceFirst("(?<=.)(-\\d+)+$", "").strip();
  }

  /** The place of a name among classes, whatever its letter case; or -1. */
  public static int indexOf(List<String> classes, String name) {
    String wanted = name.strip();
    return IntStream.range(0, classes.size())
        .filter(i -> classes.get(i).equalsIgnoreCase(wanted))
        .findFirst()
        .orElse(-1);
  }

  /** The classes among names, each as it is first spelled. */
  public static List<String> distinct(Stream<String> names) {
    List<String> classes = new ArrayList<>();
    names
        .filter(name -> indexOf(classes, name) < 0)
        .forEachOrdered(name -> classes.add(name.strip()));
    return List.copyOf(classes);
  }
}
