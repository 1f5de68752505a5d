package org.spectralmargins;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the top down. A package imports only from the rows below its own. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("entry"),
          List.of("imagej", "cli"),
          List.of("commands"),
          List.of("demo", "batch", "live"),
          List.of("scan", "windows"),
          List.of("report"),
          List.of("evaluation"),
          List.of("margin", "network"),
          List.of("learn", "microscope"),
          List.of("io", "augment", "phantom"),
          List.of("spectral", "polarimetry", "focus"),
          List.of("image"));

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.spectralmargins");

  @Test
  void everyPackageHasALayer() {
    assertThat(SOURCE.stream().map(JavaClass::getPackageName).map(name -> name.split("\\.", -1)[2]))
        .isSubsetOf(LAYERS.stream().flatMap(List::stream).toList());
  }

  @Test
  void packagesImportOnlyFromLowerLayers() {
    var above = new ArrayList<String>();
    for (var layer : LAYERS) {
      above.addAll(layer);
      for (var name : layer) {
        noClasses()
            .that()
            .resideInAnyPackage(ours(List.of(name)))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(ours(above.stream().filter(other -> !other.equals(name)).toList()))
            .allowEmptyShould(true)
            .check(SOURCE);
      }
    }
  }

  @Test
  void tensorFlowStaysInTheEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.spectralmargins.network.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.tensorflow..", "org.spectralmargins.network.engine..")
        .check(SOURCE);
  }

  @Test
  void theMathematicsKnowsNeitherImageJNorFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ours(List.of("image", "focus", "spectral", "polarimetry", "augment", "phantom")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "ij..",
            "java.nio.file..",
            "org.scijava",
            "org.scijava.plugin..",
            "org.scijava.command..")
        .check(SOURCE);
  }

  private static String[] ours(List<String> names) {
    return names.stream().map(name -> "org.spectralmargins." + name + "..").toArray(String[]::new);
  }
}
