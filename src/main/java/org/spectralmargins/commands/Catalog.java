package org.spectralmargins.commands;

import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.commands.acquire.AcquireMuellerImage;
import org.spectralmargins.commands.acquire.AcquireReferences;
import org.spectralmargins.commands.acquire.BrennerAutofocus;
import org.spectralmargins.commands.acquire.ConnectMicroscope;
import org.spectralmargins.commands.acquire.LiveView;
import org.spectralmargins.commands.acquire.MeasurePixelSize;
import org.spectralmargins.commands.acquire.MoveStage;
import org.spectralmargins.commands.acquire.ScanSlide;
import org.spectralmargins.commands.acquire.SnapCube;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Suggestion;
import org.spectralmargins.commands.hyperspectral.AugmentCube;
import org.spectralmargins.commands.hyperspectral.CalibrateCube;
import org.spectralmargins.commands.hyperspectral.ClusterSpectra;
import org.spectralmargins.commands.hyperspectral.ConvertCube;
import org.spectralmargins.commands.hyperspectral.CubeToRgb;
import org.spectralmargins.commands.hyperspectral.FindComponents;
import org.spectralmargins.commands.hyperspectral.MatchSpectra;
import org.spectralmargins.commands.hyperspectral.OpenCube;
import org.spectralmargins.commands.hyperspectral.OpenRegion;
import org.spectralmargins.commands.hyperspectral.PlotSpectra;
import org.spectralmargins.commands.hyperspectral.ProbeSpectrum;
import org.spectralmargins.commands.hyperspectral.TransformSpectra;
import org.spectralmargins.commands.hyperspectral.UnmixStains;
import org.spectralmargins.commands.learn.CheckDataset;
import org.spectralmargins.commands.learn.EvaluateClassifier;
import org.spectralmargins.commands.learn.ImportModel;
import org.spectralmargins.commands.learn.LabelsFromCuts;
import org.spectralmargins.commands.learn.ShowAttention;
import org.spectralmargins.commands.learn.ShowRules;
import org.spectralmargins.commands.learn.TrainClassifier;
import org.spectralmargins.commands.learn.TrainInteractively;
import org.spectralmargins.commands.margins.BatchMargins;
import org.spectralmargins.commands.margins.CompareMargins;
import org.spectralmargins.commands.margins.DetectMargins;
import org.spectralmargins.commands.margins.MeasureMargin;
import org.spectralmargins.commands.polarimetry.BuildFromAngles;
import org.spectralmargins.commands.polarimetry.BuildMueller;
import org.spectralmargins.commands.polarimetry.CalibratePolarimeter;
import org.spectralmargins.commands.polarimetry.DecomposeMueller;
import org.spectralmargins.commands.polarimetry.MeasureMueller;
import org.spectralmargins.commands.polarimetry.ShowMaps;
import org.spectralmargins.commands.polarimetry.ShowMosaic;
import org.spectralmargins.commands.samples.OpenSample;
import org.spectralmargins.commands.samples.RunDemo;
import org.spectralmargins.commands.samples.WriteSampleSlides;
import org.spectralmargins.commands.setup.CheckInstallation;
import org.spectralmargins.image.BadInputException;

/** Every command, in the order of the menu. */
public final class Catalog {
  private static final List<CommandSpec> COMMANDS =
      Stream.<Class<? extends MarginsCommand>>of(
              OpenCube.class,
              OpenRegion.class,
              ConvertCube.class,
              CalibrateCube.class,
              CubeToRgb.class,
              PlotSpectra.class,
              ProbeSpectrum.class,
              FindComponents.class,
              MatchSpectra.class,
              ClusterSpectra.class,
              TransformSpectra.class,
              UnmixStains.class,
              AugmentCube.class,
              CalibratePolarimeter.class,
              BuildMueller.class,
              BuildFromAngles.class,
              DecomposeMueller.class,
              ShowMosaic.class,
              ShowMaps.class,
              MeasureMueller.class,
              LabelsFromCuts.class,
              CheckDataset.class,
              TrainInteractively.class,
              TrainClassifier.class,
              ImportModel.class,
              EvaluateClassifier.class,
              ShowAttention.class,
              ShowRules.class,
              DetectMargins.class,
              MeasureMargin.class,
              CompareMargins.class,
              BatchMargins.class,
              ConnectMicroscope.class,
              LiveView.class,
              MeasurePixelSize.class,
              MoveStage.class,
              SnapCube.class,
              AcquireReferences.class,
              AcquireMuellerImage.class,
              BrennerAutofocus.class,
              ScanSlide.class,
              RunDemo.class,
              OpenSample.class,
              WriteSampleSlides.class,
              CheckInstallation.class)
          .map(CommandSpec::new)
          .toList();

  private Catalog() {}

  public static List<CommandSpec> all() {
    return COMMANDS;
  }

  /** The command with this word on the command line. */
  public static CommandSpec named(String name) {
    List<String> names = COMMANDS.stream().map(CommandSpec::name).toList();
    if (!names.contains(name)) {
      throw new BadInputException(
          "There is no command \"" + name + "\"" + Suggestion.ending(name, names));
    }
    return COMMANDS.get(names.indexOf(name));
  }
}
