package org.spectralmargins.windows;

import ij.ImageListener;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Tells which slide an ROI belongs to. ImageJ keeps the ID of the window that it was drawn in. */
public final class RoiOwners implements ImageListener {
  private static final Map<Integer, Owner> CLOSED = new ConcurrentHashMap<>();

  /** For ROIs that came from a file, the image that was in front when we first saw them. */
  private static final Map<Roi, Owner> PRESUMED = Collections.synchronizedMap(new WeakHashMap<>());

  static {
    ImagePlus.addImageListener(new RoiOwners());
  }

  /** A {@link Source#slide}, and what messages call it. */
  record Owner(String slide, String title) {
    Owner(ImagePlus window) {
      this(Source.slideOf(window), window.getTitle());
    }
  }

  private RoiOwners() {}

  /** Notes which image is in front of the ROIs that came from a file. */
  public static void notice(List<Roi> rois, ImagePlus front) {
    rois.stream()
        .filter(roi -> roi.getImageID() == 0)
        .forEach(roi -> PRESUMED.putIfAbsent(roi, new Owner(front)));
  }

  /** None for an ROI that was not drawn in a window. */
  static Optional<Owner> of(Roi roi) {
    int id = roi.getImageID();
    ImagePlus window =
        roi.getImage() != null ? roi.getImage() : id == 0 ? null : WindowManager.getImage(id);
    return window != null && window.getProcessor() != null
        ? Optional.of(new Owner(window))
        : Optional.of(CLOSED.getOrDefault(id, new Owner("closed " + id, "an image")))
            .filter(owner -> id != 0);
  }

  static Optional<Owner> presumed(Roi roi) {
    return Optional.ofNullable(PRESUMED.get(roi));
  }

  /** The window in which an ROI was drawn, or else another one of its slide. */
  static Optional<ImagePlus> windowOf(Roi roi) {
    return Optional.ofNullable(WindowManager.getImage(roi.getImageID()))
        .or(() -> of(roi).flatMap(owner -> OpenImages.ofSlide(owner.slide())));
  }

  @Override
  public void imageOpened(ImagePlus image) {
    // Closing may clear its properties before we hear of it.
    CLOSED.put(image.getID(), new Owner(image));
  }

  @Override
  public void imageClosed(ImagePlus image) {
    CLOSED.putIfAbsent(image.getID(), new Owner(image));
  }

  @Override
  public void imageUpdated(ImagePlus image) {}
}
