package org.spectralmargins.batch;

import java.io.File;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.Model;

/**
 * What all the slides of a batch share.
 *
 * @param positive null for the model's own
 */
public record Settings(
    File model, @Nullable String positive, double threshold, boolean refine, File output)
    implements Serializable {
  public Model open(Progress progress) {
    return Model.open(model.toPath(), positive, progress);
  }
}
