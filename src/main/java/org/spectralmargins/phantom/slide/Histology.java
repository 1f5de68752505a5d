package org.spectralmargins.phantom.slide;

import java.util.List;
import org.spectralmargins.phantom.slide.Scatter.Site;
import org.spectralmargins.spectral.stain.Stain;

/**
 * Paints the stains at one point of a section after another, layer over layer. Lengths are in
 * micrometres, and amounts are natural absorbances at each stain's peak. Not thread safe.
 */
final class Histology {
  /** The order in which amounts are written. */
  static final List<Stain> STAINS = List.of(Stain.HEMATOXYLIN, Stain.EOSIN, Stain.HAEMOGLOBIN);

  private static final double EPITHELIUM_UM = 8;
  private static final double CAPSULE_UM = 7;
  private static final double VESSEL_SHARE = 0.06;

  private final Patient patient;
  private final double edgeUm;
  private final Dice grain;
  private final Dice waves;
  private final Dice fibrosis;
  private final Scatter follicles;
  private final Scatter nests;
  private final Scatter tumourNuclei;
  private final Scatter fibroblasts;
  private final Scatter redCells;

  private double x;
  private double y;
  private double hematoxylin;
  private double eosin;
  private double haemoglobin;

  Histology(Patient patient, double pixelSizeUm) {
    this.patient = patient;
    // Edges are as soft as a pixel is wide, but never so soft that they dissolve a nucleus.
    edgeUm = Math.max(0.9, Math.min(pixelSizeUm, 3));
    Dice dice = patient.dice();
    grain = dice.of("grain");
    waves = dice.of("waves");
    fibrosis = dice.of("fibrosis");
    follicles = new Scatter(dice.of("follicle sites"), patient.follicleSpacingUm(), 0.3);
    nests = new Scatter(dice.of("nests"), 105, 0.35);
    tumourNuclei = new Scatter(dice.of("tumour nuclei"), 10.8, 0.42);
    fibroblasts = new Scatter(dice.of("fibroblasts"), 21, 0.3);
    redCells = new Scatter(dice.of("red cells"), 6.5, 0.28);
  }

  /** Writes the amounts at a point of the tissue to {@code amounts[stain][index]}. */
  void paint(double xUm, double yUm, boolean inTumour, float[][] amounts, int index) {
    // A gentle warp bends every straight wall and perfect circle.
    x = xUm + 5 * waves.smooth(xUm, yUm, 45);
    y = yUm + 5 * waves.smooth(yUm, -xUm, 45);
    if (inTumour) {
      paintTumour();
    } else {
      paintNormal(room(xUm, yUm));
    }
    double thickness = 1 + 0.08 * grain.smooth(x, y, 260);
    amounts[0][index] = (float) (hematoxylin * thickness * patient.hematoxylin());
    amounts[1][index] = (float) (eosin * thickness * patient.eosin());
    amounts[2][index] = (float) (haemoglobin * thickness);
  }

  /** How far a point is from both the capsule and the tumour. */
  private double room(double xUm, double yUm) {
    return Math.min(
        patient.tissue().depthUm(xUm, yUm) - CAPSULE_UM, -patient.tumour().depthUm(xUm, yUm));
  }

  /** Follicles and vessels in stroma, flattened where less than their own room is left. */
  private void paintNormal(double room) {
    Site site = follicles.nearest(x, y);
    double distance = site.distanceTo(x, y);
    double septum = 0.3 + 9 * Math.max(0, fibrosis.smooth(x, y, 150) - 0.15);
    double territory = Scatter.roundedMin(follicles.depthUm(site, x, y, 12) - septum, room, 10);
    boolean vessel = site.dice().chance(VESSEL_SHARE);
    double radius =
        patient.follicleSpacingUm() * (vessel ? 0.33 : site.dice().of("radius").between(0.42, 0.8));
    double depth = Scatter.roundedMin(territory, radius - distance, 8);
    boolean crowdedOut = room < 2 * radius && room(site.x(), site.y()) < EPITHELIUM_UM;
    if (depth < edgeUm || crowdedOut) {
      paintStroma(depth);
    }
    if (depth < -edgeUm || crowdedOut) {
      return;
    }
    if (vessel) {
      paintVessel(depth);
    } else {
      paintFollicle(site, distance, depth);
    }
  }

  /** Wavy collagen, which runs along the structure that {@code depth} is measured from. */
  private void paintStroma(double depth) {
    double fibre = grain.smooth(depth * 7 + 14 * waves.smooth(x, y, 13), x + y, 17);
    fill(0.13, 1.15 + 0.6 * fibre);
    Site site = fibroblasts.nearest(x, y);
    if (site.dice().chance(0.6)) {
      cover(2.1 - site.ovalDistanceTo(x, y, 1.7), 2.1, 0.6, 0);
    }
  }

  private void paintFollicle(Site site, double distance, double depth) {
    Dice dice = site.dice();
    double mottle = grain.smooth(x, y, 2.2);
    cover(depth, 0.26, 0.85 + 0.15 * mottle, 0);
    double colloid = dice.of("colloid").between(0.4, 0.8) * (1 + 0.05 * mottle);
    cover(depth - EPITHELIUM_UM, patient.colloidBlue(), colloid, 0);
    if (depth < EPITHELIUM_UM + edgeUm) {
      int count = (int) (patient.follicleSpacingUm() * dice.of("cells").between(0.27, 0.33));
      double place = (Math.atan2(y - site.y(), x - site.x()) / (2 * Math.PI) + 0.5) * count;
      Dice cell = dice.at((int) place);
      double along = (place % 1 - 0.5) * 2 * Math.PI * distance / count;
      double across = depth - cell.of("height").between(3.2, 4.8);
      double inside = cell.between(2.3, 3) - Math.sqrt(along * along + across * across);
      cover(inside, cell.of("chromatin").between(2.1, 2.9) * (1 + 0.2 * mottle), 0.6, 0);
    }
  }

  private void paintVessel(double depth) {
    cover(depth, 0.2, 1.5, 0);
    double lumen = depth - 3;
    cover(lumen, 0.01, 0.14, 0);
    Site cell = redCells.nearest(x, y);
    double distance = cell.ovalDistanceTo(x, y, 1.1);
    // A red cell is thinnest at its centre.
    double thickness = Math.min(1, 0.65 + 0.18 * distance);
    cover(Math.min(lumen, 3.2 - distance), 0.03, 2.2 * thickness, 9 * thickness);
  }

  /** Nests of large, overlapping nuclei with dark rims, between thin fibrovascular septa. */
  private void paintTumour() {
    Site nest = nests.nearest(x, y);
    double depth = nests.depthUm(nest, x, y, 10) - 1.2 - 1.5 * fibrosis.smooth(x, y, 60);
    double mottle = grain.smooth(x, y, 1.8);
    if (depth < edgeUm) {
      paintStroma(depth);
    }
    cover(depth, 0.12, patient.cytoplasm() + 0.15 * mottle, 0);
    for (Site site : tumourNuclei.around(x, y)) {
      double radius = site.dice().between(3.7, 5.2);
      double inside = Math.min(depth, radius - site.ovalDistanceTo(x, y, 1.15));
      if (inside > -edgeUm) {
        double chromatin = patient.chromatin() * site.dice().of("chromatin").between(0.75, 1.25);
        cover(inside, 1.45 * chromatin, 0.6, 0);
        cover(inside - 1.1, 0.8 * chromatin * (1 + 0.5 * mottle), 0.42, 0);
      }
    }
    if (nest.dice().chance(2 * VESSEL_SHARE)) {
      paintVessel(13 - nest.ovalDistanceTo(x, y, 1.2));
    }
  }

  private void fill(double newHematoxylin, double newEosin) {
    hematoxylin = newHematoxylin;
    eosin = newEosin;
    haemoglobin = 0;
  }

  /** Lays a structure over what is there, given how far inside it the point lies. */
  private void cover(double depth, double newHematoxylin, double newEosin, double newHaemoglobin) {
    double share = Math.max(0, Math.min(1, 0.5 + depth / edgeUm));
    hematoxylin = (1 - share) * hematoxylin + share * newHematoxylin;
    eosin = (1 - share) * eosin + share * newEosin;
    haemoglobin = (1 - share) * haemoglobin + share * newHaemoglobin;
  }
}
