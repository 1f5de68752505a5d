package org.spectralmargins.learn.patches;

import java.awt.geom.AffineTransform;
import java.util.List;
import org.spectralmargins.learn.model.Patches;

/** Patches with their classes. */
public record Batch(Patches patches, int[] labels) {
  /** The patches at the given places, as they are. */
  public static Batch of(List<PatchPool.Sample> samples, int side, int channels) {
    Patches patches = Patches.blank(samples.size(), side, channels);
    for (int i = 0; i < samples.size(); i++) {
      samples.get(i).cut(new AffineTransform(), patches, i);
    }
    return new Batch(patches, samples.stream().mapToInt(PatchPool.Sample::label).toArray());
  }
}
