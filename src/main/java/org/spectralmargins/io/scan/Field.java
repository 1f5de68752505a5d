package org.spectralmargins.io.scan;

import com.google.gson.annotations.SerializedName;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.JsonFormat;

/**
 * One stop of a scan.
 *
 * @param number its place in the order of the scan, from 1
 * @param leftPx with {@code topPx}, its corner in the mosaic
 * @param xUm with {@code yUm}, the stage position of its centre
 * @param zUm the height at which it was taken or, while it is pending, a first guess
 * @param focusExposures the exposures spent on looking for tissue and on focusing
 * @param sharpness the Brenner score of its focus band; 0 if it has no image
 * @param saturated how many of its samples are
 */
public record Field(
    int number,
    int leftPx,
    int topPx,
    double xUm,
    double yUm,
    double zUm,
    Status status,
    int focusExposures,
    double sharpness,
    long saturated) {

  /** What became of a field. */
  public enum Status {
    @SerializedName("pending")
    PENDING,
    /** Only glass was seen, so no image was kept. */
    @SerializedName("blank")
    BLANK,
    @SerializedName("taken")
    TAKEN,
    /** Autofocus failed. The image is kept, but the mosaic leaves it out as not assessed. */
    @SerializedName("out of focus")
    OUT_OF_FOCUS
  }

  public Field {
    JsonFormat.require(status != null, "a field has no known status");
    JsonFormat.require(leftPx >= 0 && topPx >= 0, "a field lies outside the mosaic");
  }

  public boolean hasImage() {
    return status == Status.TAKEN || status == Status.OUT_OF_FOCUS;
  }

  /** A field is blank without a visit where the search for tissue saw only glass. */
  public boolean wasVisited() {
    return hasImage() || (status == Status.BLANK && focusExposures > 0);
  }

  public Region bounds(Camera camera) {
    return new Region(leftPx, topPx, camera.width(), camera.height());
  }

  public Field visited(Status outcome, double heightUm, int exposures) {
    return new Field(number, leftPx, topPx, xUm, yUm, heightUm, outcome, exposures, 0, 0);
  }

  public Field measured(double score, long saturatedSamples) {
    return new Field(
        number, leftPx, topPx, xUm, yUm, zUm, status, focusExposures, score, saturatedSamples);
  }
}
