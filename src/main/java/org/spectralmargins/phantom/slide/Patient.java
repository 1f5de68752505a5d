package org.spectralmargins.phantom.slide;

import java.awt.geom.Rectangle2D;

/**
 * What differs from one section to the next. Stains are factors on the usual amount.
 *
 * @param chromatin how dark the tumour's nuclei are: papillary carcinoma often has pale ones
 * @param cytoplasm the eosin in the tumour's cytoplasm
 * @param colloidBlue the hematoxylin in the colloid
 */
record Patient(
    Dice dice,
    Blob tissue,
    Blob tumour,
    double hematoxylin,
    double eosin,
    double chromatin,
    double cytoplasm,
    double colloidBlue,
    double follicleSpacingUm) {

  /** The ovals and their roughness leave glass all round, and normal tissue round the tumour. */
  static Patient of(long seed, double widthUm, double heightUm) {
    Dice dice = new Dice(seed).of("patient");
    Rectangle2D tissue =
        new Rectangle2D.Double(0.08 * widthUm, 0.08 * heightUm, 0.84 * widthUm, 0.84 * heightUm);
    Rectangle2D tumour =
        new Rectangle2D.Double(
            dice.of("left").between(0.245, 0.315) * widthUm,
            dice.of("top").between(0.245, 0.315) * heightUm,
            0.44 * widthUm,
            0.44 * heightUm);
    return new Patient(
        dice,
        new Blob(dice.of("tissue"), tissue, 0.12),
        new Blob(dice.of("tumour"), tumour, 0.22),
        StrictMath.exp(dice.of("hematoxylin").between(-0.4, 0.4)),
        StrictMath.exp(dice.of("eosin").between(-0.35, 0.35)),
        dice.of("chromatin").between(0.65, 1.05),
        dice.of("cytoplasm").between(0.75, 1.2),
        dice.of("colloid").between(0.02, 0.12),
        dice.of("follicles").between(52, 66));
  }
}
