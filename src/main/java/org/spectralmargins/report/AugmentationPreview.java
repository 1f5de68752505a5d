package org.spectralmargins.report;

import ij.ImagePlus;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.spectralmargins.augment.Change;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;
import org.spectralmargins.report.polarimetry.MuellerPictures;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.MeanSpectra;

/**
 * A cube before and after its changes: two pictures side by side, over their mean spectra. Of a
 * Mueller image it shows the maps of its first wavelength.
 *
 * @param clockwise whether the azimuths of such an image grow clockwise on the screen
 */
public record AugmentationPreview(
    Cube before, Cube after, List<Change> changes, boolean clockwise) {
  private static final int CAPTION_HEIGHT = 26;
  private static final int GAP = 8;

  public Cube draw(Progress progress) {
    Optional<MatrixShape> shape = MatrixShape.ofStack(before.metadata());
    if (shape.isPresent()) {
      return MuellerPictures.maps(
          List.of(
              maps(before, shape.get()).withName("Before"),
              maps(after, shape.get()).withName("After " + caption())),
          null,
          clockwise,
          List.of());
    }
    BufferedImage plot = spectra(progress).toPicture();
    int side = (plot.getWidth() - 3 * GAP) / 2;
    double step = (double) Math.max(before.width(), before.height()) / side;
    int plotTop = 2 * CAPTION_HEIGHT + Resize.length(before.height(), step) + GAP;
    BufferedImage canvas =
        new BufferedImage(plot.getWidth(), plotTop + plot.getHeight(), BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = canvas.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 14));
    pen.setColor(Color.WHITE);
    pen.fillRect(0, 0, canvas.getWidth(), canvas.getHeight());
    pen.setColor(Color.BLACK);
    pen.drawString(caption(), GAP, CAPTION_HEIGHT - GAP);
    panel(pen, "Before", picture(before, step, progress), GAP);
    panel(pen, "After", picture(after, step, progress), side + 2 * GAP);
    pen.drawImage(plot, 0, plotTop, null);
    pen.dispose();
    return ImagePlusCubes.toCube(new ImagePlus(before.metadata().stem() + " preview", canvas));
  }

  private static Cube maps(Cube image, MatrixShape shape) {
    Cube set = Wavelengths.split(image, shape.size()).get(0);
    Cube maps =
        shape.isFull()
            ? Decompositions.luChipman(set, NegativeDeterminant.FLIP_SMALLEST)
            : Decompositions.partial(set);
    // Either has the linear retardance and its axis in these places.
    return maps.select(4, 6);
  }

  private String caption() {
    return changes.isEmpty()
        ? "no operation"
        : changes.stream()
            .map(change -> change.operation().key() + " " + Numbers.format(change.amount(), 2))
            .collect(Collectors.joining(", "));
  }

  private static void panel(Graphics2D pen, String title, BufferedImage picture, int left) {
    int top = 2 * CAPTION_HEIGHT;
    pen.drawString(title, left, top - GAP);
    pen.drawImage(picture, left, top, null);
    pen.drawRect(left - 1, top - 1, picture.getWidth() + 1, picture.getHeight() + 1);
  }

  private static BufferedImage picture(Cube cube, double step, Progress progress) {
    Cube small = Resize.of(Colors.picture(cube), step);
    return ImagePlusCubes.toImage(small, progress.task("Drawing the preview")).getBufferedImage();
  }

  private Chart spectra(Progress progress) {
    Map<String, double[]> means = new LinkedHashMap<>();
    means.put("before", mean(before, progress));
    means.put("after", mean(after, progress));
    return Chart.ofBands("Mean spectra", "Mean value", before.metadata(), means);
  }

  private static double[] mean(Cube cube, Progress progress) {
    return MeanSpectra.ofAll(cube, progress.task("Measuring")).means(0);
  }
}
