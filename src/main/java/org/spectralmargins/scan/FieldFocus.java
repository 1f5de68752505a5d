package org.spectralmargins.scan;

import java.util.Optional;
import java.util.OptionalDouble;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.focus.FocusSurface;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.microscope.acquire.Autofocus;

/** Decides, for one field after another, whether there is tissue and at what height. */
final class FieldFocus {
  private final Rig rig;
  private final Optional<Autofocus> autofocus;
  private final Optional<Glass> glass;
  private final boolean skipBlank;
  private final FocusSurface surface = new FocusSurface();

  FieldFocus(Rig rig, ScanSettings settings, Optional<Glass> glass, Manifest manifest) {
    this.rig = rig;
    this.autofocus =
        settings
            .focus()
            .map(f -> new Autofocus(rig, rig.camera().focusBand(), Brenner.NORMALIZED, f));
    this.glass = glass;
    this.skipBlank = settings.skipBlank();
    manifest.fields(Field.Status.TAKEN).forEach(this::learn);
  }

  /** Goes to a field, and leaves the microscope ready to take it. */
  Field visit(Field field) {
    rig.drives().startStage(field.xUm(), field.yUm());
    if (autofocus.isPresent()) {
      return focus(field, autofocus.get());
    }
    goToPlannedHeight(rig, field);
    boolean looks = skipBlank && glass.isPresent();
    boolean blank = looks && tissueIn(rig.frame(rig.camera().focusBand())).isEmpty();
    return field.visited(
        blank ? Field.Status.BLANK : Field.Status.TAKEN, field.zUm(), looks ? 1 : 0);
  }

  /** Without autofocus, a drive that is in place is left alone, and needs no limits. */
  static void goToPlannedHeight(Rig rig, Field field) {
    if (isAway(rig, field)) {
      rig.drives().moveFocus(field.zUm());
    }
  }

  static boolean isAway(Rig rig, Field field) {
    return Math.abs(rig.drives().position().zUm() - field.zUm()) > 0.1;
  }

  Optional<Region> tissueIn(short[] frame) {
    return glass.isPresent() ? glass.get().tissueIn(frame) : Optional.of(rig.camera().bounds());
  }

  /** The first exposure of the search also shows whether the field is blank. */
  private Field focus(Field field, Autofocus focuser) {
    Travel.Limits limits = rig.drives().checkFocus(field.zUm());
    double expectedUm = height(surface.at(field.xUm(), field.yUm()).orElse(field.zUm()), limits);
    double firstUm = limits.clamp(focuser.settings().firstLookUm(expectedUm));
    short[] first = focuser.frameAt(firstUm);
    Optional<Region> tissue = tissueIn(first);
    if (tissue.isEmpty()) {
      if (!skipBlank) {
        rig.drives().moveFocus(expectedUm);
      }
      return field.visited(skipBlank ? Field.Status.BLANK : Field.Status.TAKEN, expectedUm, 1);
    }
    FocusSearch search =
        focuser.search(expectedUm, tissue.get(), z -> z == firstUm ? first : focuser.frameAt(z));
    OptionalDouble found = search.follow(expectedUm);
    double zUm = height(found.orElse(expectedUm), limits);
    rig.drives().moveFocus(zUm);
    return field.visited(
        found.isPresent() ? Field.Status.TAKEN : Field.Status.OUT_OF_FOCUS,
        zUm,
        search.curve().scores().length);
  }

  /** Adds a field to the focus surface, unless it is glass, which takes a single exposure. */
  void learn(Field field) {
    if (field.status() == Field.Status.TAKEN && field.focusExposures() > 1) {
      surface.add(field.xUm(), field.yUm(), field.zUm());
    }
  }

  private static double height(double zUm, Travel.Limits limits) {
    return limits.clamp(Position.round(zUm));
  }
}
