package org.spectralmargins.spectral.ground;

import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.spectralmargins.image.Mask;

/**
 * Where a slide holds tissue, on a map with {@link #CELLS_PER_PATCH} cells to the side of a patch.
 *
 * @param present tissue, with the pale areas that it encloses, and whatever is not assessed
 * @param outside all that surrounds the tissue, marks included, with every cleft that opens onto
 *     it. Its rim is the tissue's outer edge.
 * @param unassessed what may be tissue, and may be positive, by the reason. No two overlap.
 * @param marks pen, ink, bubbles and glare, on the tissue or off it
 * @param inks those of the marks that are ink or pen, by their colour
 * @param stained the cells that are seen to be tissue, which alone can enclose anything
 * @param gapCells the radius of a disc that no gap within the tissue lets in
 */
public record Tissue(
    Mask present,
    Mask outside,
    Map<Reason, Mask> unassessed,
    Mask marks,
    Map<Ink, Mask> inks,
    Mask stained,
    int gapCells) {

  public static final int CELLS_PER_PATCH = 16;

  /** Anything smaller than a sixteenth of a patch is dust, or a few dead pixels. */
  public static final int LEAST_CELLS = 16;

  private static final int LEAST_GLASS_CELLS = CELLS_PER_PATCH * CELLS_PER_PATCH / 4;
  private static final int LEAST_SPECIMEN_CELLS = 4 * CELLS_PER_PATCH * CELLS_PER_PATCH;

  /** Why some tissue is not assessed. */
  public enum Reason {
    INVALID("too dim or invalid"),
    COVERED("under a mark"),
    UNSELECTED("outside the selection"),
    SPECTRUM("unfamiliar spectrum"),
    STRUCTURE("unfamiliar structure"),
    DRAWN("as drawn");

    private final String text;

    Reason(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  /** For an image in which tissue has no clefts or marks to tell apart. */
  public static Tissue plain(Mask present, Mask invalid) {
    Mask none = Mask.empty(present.width(), present.height());
    return new Tissue(
        present, present.inverse(), Map.of(Reason.INVALID, invalid), none, Map.of(), present, 0);
  }

  /** What some stained cells enclose and border on. */
  static Tissue around(
      Mask stained, int gapCells, Map<Reason, Mask> unassessed, Mask marks, Map<Ink, Mask> inks) {
    Mask unknown = union(stained, unassessed.values());
    Mask seen = stained.minus(unknown);
    Mask present = bodyOf(seen, gapCells).or(unknown);
    // A sliver of pale tissue that the image's border cuts open is no edge of the specimen.
    Mask glass = present.inverse().piecesOfAtLeast(LEAST_GLASS_CELLS);
    Mask outside = seen.and(present).or(unknown).inverse().piecesTouching(glass);
    return new Tissue(present, outside, unassessed, marks, inks, stained, gapCells);
  }

  /** With gaps closed, dust dropped and holes filled. */
  static Mask bodyOf(Mask stained, int gapCells) {
    Mask body =
        stained.closed(gapCells).piecesOfAtLeast(Math.min(LEAST_CELLS, stained.bounds().area()));
    Mask filled = body.withoutHoles();
    // A hole that holds a specimen of its own is the inside of a ring, and not colloid.
    Mask islands =
        body.minus(body.piecesTouching(filled.rim())).piecesOfAtLeast(LEAST_SPECIMEN_CELLS);
    return islands.isEmpty()
        ? filled
        : filled
            .minus(filled.minus(body).piecesTouching(islands.dilated()))
            .or(islands.withoutHoles());
  }

  /** All that is not assessed. */
  public Mask unknown() {
    return union(present, unassessed.values());
  }

  /** The tissue that can be classified. */
  public Mask known() {
    return present.minus(unknown());
  }

  /** The wide pale areas that it encloses. */
  public Mask blank() {
    return known().minus(stained).eroded().eroded().dilated().dilated();
  }

  /** What is unlike a model's training data, be it by a colour that passes for a mark. */
  public Mask unfamiliar() {
    return union(
        present,
        Stream.of(Reason.COVERED, Reason.SPECTRUM, Reason.STRUCTURE)
            .map(unassessed::get)
            .filter(Objects::nonNull)
            .toList());
  }

  /** With some cells assessed by a person, whatever they look like. */
  public Tissue vouchedFor(Mask cells) {
    Map<Reason, Mask> fewer = new EnumMap<>(Reason.class);
    unassessed.forEach((reason, mask) -> fewer.put(reason, mask.minus(cells)));
    return new Tissue(
        present.or(cells), outside, fewer, marks, inks, stained.or(cells.minus(outside)), gapCells);
  }

  /** With more of its tissue not assessed. */
  public Tissue except(Reason reason, Mask cells) {
    Map<Reason, Mask> more = new EnumMap<>(Reason.class);
    more.putAll(unassessed);
    more.merge(reason, cells.and(known()), Mask::or);
    return new Tissue(present, outside, more, marks, inks, stained, gapCells);
  }

  /** The same for cells that may not be tissue at all, and which therefore enclose nothing. */
  public Tissue doubting(Reason reason, Mask cells) {
    if (cells.isEmpty()) {
      return this;
    }
    return gapCells == 0
        ? except(reason, cells)
        : around(stained, gapCells, except(reason, cells).unassessed, marks, inks);
  }

  private static Mask union(Mask like, Collection<Mask> parts) {
    return parts.stream().reduce(Mask::or).orElseGet(() -> Mask.empty(like.width(), like.height()));
  }
}
