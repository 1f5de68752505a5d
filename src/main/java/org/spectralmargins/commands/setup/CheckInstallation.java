package org.spectralmargins.commands.setup;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.Installation;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.ome.BioFormats;
import org.spectralmargins.microscope.micromanager.Install;
import org.spectralmargins.network.Engine;
import org.spectralmargins.network.EngineJava;
import org.spectralmargins.network.Request;

@Plugin(
    type = Command.class,
    visible = false,
    name = "doctor",
    label = "Check Installation...",
    description =
        "Tries Java, memory, TensorFlow, Bio-Formats and Micro-Manager, and gives the remedy for"
            + " each that fails.")
public final class CheckInstallation extends MarginsCommand {
  private static final long ENOUGH_MEGABYTES = 1900;
  private static final int FIRST_QUICK_JAVA = 21;

  @Parameter(
      label = "Micro-Manager folder",
      description = "Where Micro-Manager 2 is installed, if you drive a microscope.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false)
  private @Nullable File install;

  /** How one part fares. */
  private enum Status {
    OK,
    ABSENT,
    FAILED
  }

  private record Finding(String part, Status status, String found, String remedy) {
    List<Object> row() {
      return List.of(part, status.name().toLowerCase(Locale.ROOT), found, remedy);
    }
  }

  @Override
  public Results execute(Session session) {
    List<Finding> findings =
        List.of(java(), memory(), tensorFlow(session.progress()), bioFormats(), microManager());
    Table table =
        new Table(
            List.of("part", "status", "found", "remedy"),
            findings.stream().map(Finding::row).toList());
    List<String> failures =
        findings.stream()
            .filter(f -> f.status() == Status.FAILED)
            .map(f -> f.found() + " " + f.remedy())
            .toList();
    return new Results(table, failures, List.of(), failures.isEmpty());
  }

  private static Finding java() {
    boolean quick = Runtime.version().feature() >= FIRST_QUICK_JAVA;
    String found =
        "%s on %s, %s cores"
            .formatted(
                Runtime.version(),
                System.getProperty("os.name"),
                Runtime.getRuntime().availableProcessors());
    return new Finding(
        "Java", Status.OK, found, quick ? "" : "Java 21 or later reads raw cubes faster.");
  }

  private static Finding memory() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    String remedy =
        "Large slides need 2 GB: raise it under Edit > Options > Memory & Threads, or with"
            + " MARGINS_JAVA_OPTIONS=-Xmx2g.";
    return new Finding(
        "memory", Status.OK, megabytes + " MB", megabytes >= ENOUGH_MEGABYTES ? "" : remedy);
  }

  private static Finding tensorFlow(Progress progress) {
    try (Engine engine = new Engine(progress)) {
      engine.send(new Request.Ping()).get();
      return new Finding(
          "TensorFlow",
          Status.OK,
          "starts from %s in %s".formatted(Installation.engineJars(), EngineJava.here().program()),
          "");
    } catch (WorkFailedException e) {
      String remedy =
          "Unpack the zip for %s on %s again, and check that .javacpp in your home folder can be written."
              .formatted(System.getProperty("os.name"), System.getProperty("os.arch"));
      return new Finding(
          "TensorFlow",
          Status.FAILED,
          String.valueOf(e.getMessage()),
          EngineJava.here().tensorFlowRemedy().orElse(remedy));
    }
  }

  private static Finding bioFormats() {
    String remedy = "Vendors' files need " + BioFormats.advice();
    if (!BioFormats.isInstalled()) {
      return new Finding("Bio-Formats", Status.ABSENT, "", remedy);
    }
    try {
      return new Finding("Bio-Formats", Status.OK, BioFormats.version(), "");
    } catch (IOException e) {
      return new Finding("Bio-Formats", Status.FAILED, e.getMessage() + ".", remedy);
    }
  }

  private Finding microManager() {
    String remedy =
        "To drive a microscope, install Micro-Manager 2 from micro-manager.org and give its folder"
            + " as \"install\"."
            + EngineJava.here().microManagerRemedy().map(more -> " " + more).orElse("");
    if (install == null) {
      return new Finding("Micro-Manager", Status.ABSENT, "no folder was given", remedy);
    }
    try {
      return new Finding("Micro-Manager", Status.OK, Install.in(install.toPath()).version(), "");
    } catch (BadInputException | WorkFailedException e) {
      return new Finding("Micro-Manager", Status.FAILED, String.valueOf(e.getMessage()), remedy);
    }
  }
}
