package org.spectralmargins.microscope;

/** Where the stage and the focus drive stand. */
public record Position(double xUm, double yUm, double zUm) {
  /** To the nanometre, so that the same place is always the same number. */
  public static double round(double um) {
    return Math.round(um * 1000) / 1000.0;
  }

  public Travel.Place place() {
    return new Travel.Place(xUm, yUm);
  }

  public Position rounded() {
    return new Position(round(xUm), round(yUm), round(zUm));
  }
}
