package org.spectralmargins.imagej;

import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.windows.Drawings;
import org.spectralmargins.windows.OpenImages;

/** What a dialog lists for a key: open images, the classes at hand, microscopes or encoders. */
final class Offers {
  private static final String MICROSCOPES = "spectralmargins.microscopes";
  private static final int MOST_MICROSCOPES = 8;
  private static final List<String> ENCODERS =
      List.of("microsoft/resnet-18", "facebook/dinov2-small");

  private Offers() {}

  static boolean existFor(Option option) {
    return option.takesImage()
        || Set.of("positive", "microscope", "weights").contains(option.key());
  }

  /** May read files, which the dialog's other values name. */
  static List<String> of(Option option, Map<String, String> values) {
    if (option.takesImage()) {
      return OpenImages.all().stream().map(ImagePlus::getTitle).toList();
    }
    return switch (option.key()) {
      case "positive" -> classes(values);
      case "weights" -> ENCODERS;
      default -> Stream.concat(Stream.of("simulator"), microscopes()).toList();
    };
  }

  /** Keeps a microscope's file for later lists. */
  static void remember(CommandSpec command, Map<String, String> values) {
    String saved = command.name().equals("connect") ? values.getOrDefault("output", "") : "";
    Prefs.set(
        MICROSCOPES,
        Stream.concat(Stream.of(saved, values.getOrDefault("microscope", "")), microscopes())
            .filter(name -> new File(name).isFile())
            .distinct()
            .limit(MOST_MICROSCOPES)
            .collect(Collectors.joining("\n")));
  }

  private static Stream<String> microscopes() {
    return Prefs.get(MICROSCOPES, "").lines().filter(name -> new File(name).isFile());
  }

  private static List<String> classes(Map<String, String> values) {
    for (String key : List.of("model", "dataset", "truth", "margin")) {
      File file = new File(values.getOrDefault(key, ""));
      if (file.isFile()) {
        return switch (key) {
          case "model" -> ModelFile.readCard(file.toPath()).classes();
          case "dataset" -> DatasetFile.read(file.toPath(), read -> {}).classes();
          default -> Labels.open(file.toPath()).classes();
        };
      }
    }
    Drawings drawn = new Drawings(WindowManager.getCurrentImage(), OpenImages.collectedRois());
    Stream<String> named = Stream.of(values.getOrDefault("classes", "").split(","));
    return ClassNames.distinct(
        Stream.concat(named, drawn.regions().stream().flatMap(labels -> labels.classes().stream()))
            .filter(name -> !ClassNames.isAutomatic(name)));
  }
}
