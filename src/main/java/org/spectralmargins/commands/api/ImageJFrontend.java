package org.spectralmargins.commands.api;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.image.Progress;
import org.spectralmargins.windows.OpenImages;
import org.spectralmargins.windows.RoiOwners;

/** Offers a command the images and ROIs that are open in ImageJ. Its caller takes the results. */
public class ImageJFrontend implements Frontend {
  public ImageJFrontend() {
    Optional.ofNullable(WindowManager.getCurrentImage())
        .ifPresent(front -> RoiOwners.notice(OpenImages.collectedRois(), front));
  }

  @Override
  public Progress progress() {
    return Progress.NONE;
  }

  @Override
  public boolean showsResults() {
    return true;
  }

  @Override
  public boolean keepsMicroscope() {
    return IJ.getInstance() != null;
  }

  @Override
  public Optional<ImagePlus> activeImage() {
    return Optional.ofNullable(WindowManager.getCurrentImage());
  }

  @Override
  public Optional<ImagePlus> imageTitled(String title) {
    return Optional.ofNullable(WindowManager.getImage(title));
  }

  @Override
  public List<Roi> collectedRois() {
    return OpenImages.collectedRois();
  }
}
