package org.spectralmargins.network.imported;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.labels.ClassNames;

/**
 * What the user says of an imported network's classes.
 *
 * @param names one for each class in the network's order, or none to keep its own
 */
public record ImportedClasses(List<String> names, @Nullable String positive) {
  private static final Pattern HARMLESS =
      Pattern.compile("(?i)normal|healthy|benign|negative|background|^no");
  private static final Pattern HARMFUL =
      Pattern.compile("(?i)cancer|tumou?r|carcinoma|malignant|positive|abnormal|lesion");

  List<String> classes(List<String> own, Path source) {
    if (!names.isEmpty() && names.size() != own.size()) {
      throw new BadInputException(
          "%s has %s classes, but \"classes\" names %s."
              .formatted(source, own.size(), names.size()));
    }
    List<String> classes = names.isEmpty() ? own : names;
    if (ClassNames.distinct(classes.stream()).size() < classes.size()) {
      throw new BadInputException(
          source + " has two classes of one name; give others in \"classes\".");
    }
    return classes;
  }

  /** A network of two classes says yes with its second, unless their names put that in doubt. */
  String positiveAmong(List<String> classes, Path source) {
    boolean conventional =
        classes.size() == 2 && !isHarmful(classes.get(0)) && !isHarmless(classes.get(1));
    int index = positive != null ? ClassNames.indexOf(classes, positive) : conventional ? 1 : -1;
    if (index < 0) {
      String some = classes.stream().limit(10).collect(Collectors.joining(", "));
      throw new BadInputException(
          "Set \"positive\" to the class to outline: %s has %s%s."
              .formatted(source, some, classes.size() > 10 ? " and more" : ""));
    }
    return classes.get(index);
  }

  private static boolean isHarmful(String name) {
    return HARMFUL.matcher(name).find() && !name.matches("(?i)no.*");
  }

  private static boolean isHarmless(String name) {
    return HARMLESS.matcher(name).find() && !isHarmful(name);
  }
}
