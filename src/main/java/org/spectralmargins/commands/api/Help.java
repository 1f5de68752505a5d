package org.spectralmargins.commands.api;

/** Help for the keys that many commands share, and the wrapping of its lines. */
public final class Help {
  public static final String INPUT =
      "An image in any format that is read, or a folder that is one, such as a scan. In Fiji, a"
          + " window's title, or empty for the active image.";
  public static final String WHITE =
      "The white reference, taken on blank glass: a cube, push-broom lines or one spectrum.";
  public static final String OPTIONAL_WHITE = WHITE + " Empty if the input is calibrated.";
  public static final String DARK =
      "The dark reference, taken with the shutter closed, in any of the same forms.";
  public static final String SATURATION =
      "The count at which the camera saturates, such as 4095. By default the header's, or else the"
          + " largest that the type holds.";
  public static final String REGIONS =
      "A RoiSet, GeoJSON or a label image. Empty for Fiji's ROI Manager, or else the selection,"
          + " or else the whole image.";
  public static final String PRECISION =
      "bf16 is faster on processors that have it, and less exact. The model then uses it wherever a"
          + " trial shows that it is safe.";
  public static final String SEED = "The same seed gives the same result.";

  public static final String POSITIVE =
      "The class whose margin is measured. By default the one that the model was trained for.";
  public static final String EDGES =
      "A RoiSet or GeoJSON of named lines or areas, each along or over a resection edge. Only they"
          + " then count. Empty for the whole edge of the tissue, and any ink on it.";
  public static final String THRESHOLD = "The probability from which tissue counts as positive.";
  public static final String REFINE =
      "Outlines the tissue as finely as the model can. Without it, the margin is the published"
          + " plain grid of patches or pixels, with its opening.";

  private Help() {}

  /** Breaks text at its spaces into lines of at most so many characters. */
  public static String wrap(String text, int columns) {
    return text.replaceAll("(.{1," + columns + "})(?: |$)", "$1\n").strip();
  }

  public static final String WEIGHTS =
      "A network to start from: a folder with config.json and model.safetensors, or a name at"
          + " Hugging Face, such as microsoft/resnet-18, which is downloaded once.";
  public static final String FROZEN =
      "Leaves the pretrained weights as they are, and trains only what stands on them.";
}
