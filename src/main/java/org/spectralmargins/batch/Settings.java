package org.spectralmargins.batch;

import java.io.File;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.EdgeRules;

/**
 * What all the slides of a batch share.
 *
 * @param positive null for the model's own
 */
public record Settings(
    File model,
    @Nullable String positive,
    double threshold,
    boolean refine,
    @Nullable Double close,
    File output)
    implements Serializable {
  public Model open(Progress progress) {
    return Model.open(model.toPath(), positive, progress);
  }

  Detection.Choices choices() {
    return new Detection.Choices(threshold, refine, new EdgeRules(List.of(), close), null);
  }
}
