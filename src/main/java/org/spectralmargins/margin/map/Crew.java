package org.spectralmargins.margin.map;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;

/**
 * Does the reading and classifying for one image and one model, here or on other machines. Jobs are
 * cut the same way whoever does them, so the map is the same too.
 */
@FunctionalInterface
public interface Crew {
  /** The findings of each job, in order. */
  List<Findings> run(List<Job> jobs, Progress.Task progress);

  /** A tile to survey, or one batch of patches to classify. */
  final class Job implements Serializable {
    final @Nullable Region tile;
    final List<PatchScores.Node> nodes;
    private final Region place;

    Job(Region place, @Nullable Region tile, List<PatchScores.Node> nodes) {
      this.place = place;
      this.tile = tile;
      this.nodes = List.copyOf(nodes);
    }

    /** Its first patch, in the image's pixels. */
    public Region place() {
      return place;
    }
  }

  /** The scores of a job's patches, and the colours of a surveyed tile's cells. */
  final class Findings implements Serializable {
    final Map<PatchScores.Node, PatchScores.Score> scores;
    final float[][] colors;

    Findings(Map<PatchScores.Node, PatchScores.Score> scores, float[][] colors) {
      this.scores = scores;
      this.colors = colors;
    }
  }
}
