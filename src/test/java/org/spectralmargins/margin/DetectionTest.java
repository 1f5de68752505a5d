package org.spectralmargins.margin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spectralmargins.testing.Painting.Paint.GLASS;
import static org.spectralmargins.testing.Painting.Paint.MISSING;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;
import static org.spectralmargins.testing.Painting.disc;

import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.Clearance.Status;
import org.spectralmargins.margin.Margin.Kind;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

/** Painted slides through a real network, with areas and distances known by construction. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DetectionTest {
  private Model model;

  Path modelFile() throws IOException {
    return Painting.model();
  }

  @BeforeAll
  void load() throws IOException {
    model = Model.open(modelFile(), Progress.NONE);
  }

  @AfterAll
  void unload() {
    model.close();
  }

  private static Painting section() {
    return new Painting(320, 256).fill(NORMAL, 16, 16, 288, 224);
  }

  Detection detect(Cube cube, boolean refine) {
    return Detection.of(cube, model, 0.5, refine, Progress.NONE);
  }

  private Margin margin(Painting painting) {
    return detect(painting.cube(), true).margin();
  }

  @Test
  void measuresADisc() {
    var margin = margin(section().fill(TUMOUR, disc(150, 116, 60)));

    assertThat(margin.areas()).extracting(Margin.Area::name).containsExactly("margin-1");
    assertThat(margin.areaPx(Kind.MARGIN)).isCloseTo(Math.PI * 60 * 60, withinPercentage(5));
    assertThat(margin.areas().get(0).polygon().getLength())
        .isCloseTo(2 * Math.PI * 60, withinPercentage(4));
    assertThat(margin.clearance().measuredPx()).isCloseTo(116 - 60 - 16, within(2.5));
    assertThat(margin.tissueAreaPx()).isCloseTo(288 * 224, withinPercentage(1));
  }

  @Test
  void aLongThinLesionIsTheMargin() {
    var margin = margin(section().fill(TUMOUR, 40, 100, 240, 26));

    assertThat(margin.areas()).extracting(Margin.Area::name).containsExactly("margin-1");
    assertThat(margin.areaPx(Kind.MARGIN)).isCloseTo(240 * 26, withinPercentage(10));
  }

  @Test
  void keepsHoles() {
    var margin =
        margin(section().fill(TUMOUR, disc(160, 128, 90)).fill(NORMAL, disc(160, 128, 35)));

    assertThat(margin.areas()).hasSize(1);
    assertThat(margin.areas().get(0).polygon().getNumInteriorRing()).isEqualTo(1);
    assertThat(margin.areaPx(Kind.MARGIN))
        .isCloseTo(Math.PI * (90 * 90 - 35 * 35), withinPercentage(5));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSmallFocusOnTheEdgeLeavesNoClearance(boolean refine) {
    var slide = section().fill(TUMOUR, 64, 64, 96, 96).fill(TUMOUR, 284, 112, 20, 20);
    var margin = detect(slide.cube(), refine).margin();

    assertThat(margin.areas())
        .extracting(Margin.Area::name)
        .containsExactly("margin-1", refine ? "margin-2" : "isolated focus-1");
    assertThat(margin.areas().get(1).polygon().getCentroid().getX()).isCloseTo(294, within(4.0));
    assertThat(margin.clearance().measuredPx()).isZero();
  }

  @Test
  void findsAFocusInAPatchThatIsCentredOnGlass() {
    var slide =
        new Painting(320, 256).fill(NORMAL, 16, 16, 279, 224).fill(TUMOUR, 283, 110, 12, 20);

    var margin = margin(slide);

    assertThat(margin.areas(Kind.MARGIN)).hasSize(1);
    assertThat(margin.clearance().measuredPx()).isZero();
  }

  @Test
  void saysWhenTheBorderIsNearerThanTheEdge() {
    var margin =
        margin(new Painting(320, 256).fill(NORMAL, 0, 0, 300, 256).fill(TUMOUR, 32, 80, 80, 80));

    assertThat(margin.clearance().status()).isEqualTo(Status.BORDER_NEARER);
    assertThat(margin.clearance().measuredPx()).isNaN();
    assertThat(margin.clearance().lengthPx()).isCloseTo(32, within(2.5));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void invalidTissueIsNeverNormal(boolean refine) {
    var slide = section().fill(TUMOUR, 96, 80, 96, 96).fill(MISSING, 208, 100, 40, 40);
    var margin = detect(slide.cube(), refine).margin();

    assertThat(margin.areaPx(Kind.NOT_ASSESSED)).isBetween(40.0 * 40, 48.0 * 48);
    assertThat(margin.clearance().status()).isEqualTo(Status.UNASSESSED_NEARER);
    assertThat(margin.clearance().lengthPx()).isCloseTo(16, within(2.5));
  }

  @Test
  void saysWhenNothingIsPositive() {
    assertThat(margin(section()).clearance().status()).isEqualTo(Status.NONE_FOUND);
    assertThat(margin(section()).outlines()).isEmpty();
    assertThat(margin(section().fill(MISSING, 64, 64, 40, 40)).clearance().status())
        .isEqualTo(Status.NONE_FOUND_WHERE_ASSESSED);
    assertThat(margin(new Painting(64, 64)).clearance().status()).isEqualTo(Status.NO_TISSUE);
  }

  @Test
  void enclosedPaleAreasAreTissue() {
    var margin = margin(section().fill(TUMOUR, 64, 80, 96, 96).fill(GLASS, 200, 100, 50, 50));

    assertThat(margin.tissueAreaPx()).isCloseTo(288 * 224, withinPercentage(1));
  }

  @Test
  void deadPixelsAndADeadBandPoisonNothing() {
    var clean = section().fill(TUMOUR, disc(150, 116, 60)).cube();
    var samples = clean.load(Progress.Task.NONE);
    Arrays.fill(samples[3], Float.NaN);
    new Random(2)
        .ints(200, 0, 320 * 256)
        .forEach(pixel -> Arrays.stream(samples).forEach(band -> band[pixel] = Float.NaN));

    var margin = detect(Cube.of(320, 256, clean.metadata(), samples), true).margin();

    assertThat(margin.areas()).extracting(Margin.Area::name).containsExactly("margin-1");
    assertThat(margin.areas().get(0).polygon().getNumInteriorRing()).isZero();
    assertThat(margin.areaPx(Kind.MARGIN)).isCloseTo(Math.PI * 60 * 60, withinPercentage(5));
  }

  @Test
  void thePlainGridClassifiesThePartPatchesAtTheEdge() {
    var slide = new Painting(100, 70).fill(NORMAL, 0, 0, 100, 70).fill(TUMOUR, 64, 0, 36, 70);

    var detection = detect(slide.cube(), false);

    assertThat(detection.map().prediction().patches().get())
        .hasSize(7 * 5)
        .allMatch(p -> p.x() % 16 == 0 && p.y() % 16 == 0);
    var polygon = detection.margin().areas().get(0).polygon();
    assertThat(Tracer.toShape(polygon).getBounds()).isEqualTo(new Rectangle(64, 0, 36, 70));
    assertThat(polygon.getArea()).isEqualTo(36 * 70);
  }

  @Test
  void aModelIsALazyOperatorWithAChannelForEachClass() {
    var probabilities = model.apply(section().fill(TUMOUR, 160, 0, 160, 256).cube());

    assertThat(probabilities.metadata().channelNames()).containsExactly("1", "2");
    long row = probabilities.height() / 2;
    assertThat(probabilities.getAt(probabilities.width() / 4, row, 0).get()).isGreaterThan(0.8f);
    assertThat(probabilities.getAt(probabilities.width() * 3L / 4, row, 1).get())
        .isGreaterThan(0.8f);
  }

  @Test
  void aFinerPixelSizeIsResampled() {
    var fine =
        new Painting(480, 384)
            .fill(NORMAL, 24, 24, 432, 336)
            .fill(TUMOUR, disc(225, 174, 90))
            .cube();

    var detection = detect(fine.withMetadata(fine.metadata().withPixelSizeUm(2 / 1.5)), true);

    assertThat(detection.map().prediction().detail().patchPx()).isEqualTo(24);
    assertThat(detection.margin().areaPx(Kind.MARGIN))
        .isCloseTo(Math.PI * 90 * 90, withinPercentage(5));
  }

  @Test
  void aCancelledDetectionStops() {
    Progress cancelled =
        (task, fraction) -> {
          throw new CancellationException();
        };

    assertThatThrownBy(() -> Detection.of(section().cube(), model, 0.5, true, cancelled))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aFocusOnTheEdgeCannotHideBetweenTheGridsCentres() {
    var margin = margin(section().fill(TUMOUR, 64, 64, 96, 96).fill(TUMOUR, 294, 121, 10, 14));

    assertThat(margin.areas()).hasSize(2);
    assertThat(margin.clearance().measuredPx()).isLessThanOrEqualTo(2);
  }

  @Test
  void aCleftThatReachesTheTumourLeavesNoClearance() {
    var margin = margin(section().fill(TUMOUR, 112, 80, 96, 96).fill(GLASS, 150, 0, 4, 84));

    assertThat(margin.clearance().measuredPx()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"MISSING", "OPAQUE", "NORMAL"})
  void aFrameAroundTheSlideTurnsNoGlassIntoTissue(Painting.Paint frame) {
    var slide = new Painting(320, 256).fill(frame, 0, 0, 320, 256).fill(GLASS, 8, 8, 304, 240);

    var margin = margin(slide.fill(NORMAL, 70, 50, 180, 156).fill(TUMOUR, 80, 80, 96, 96));

    assertThat(margin.clearance().measuredPx()).isCloseTo(10, within(2.5));
  }

  @Test
  void aBlackAreaIsNotAssessed() {
    var margin = margin(section().fill(Painting.Paint.OPAQUE, 96, 96, 48, 48));

    assertThat(margin.areaPx(Kind.NOT_ASSESSED)).isEqualTo(48 * 48);
  }

  @Test
  void aDimLampLeavesGlassGlass() {
    var samples = section().fill(TUMOUR, disc(150, 116, 60)).cube().load(Progress.Task.NONE);
    var dim = Cubes.of(320, 256, Painting.BANDS, (x, y, band) -> 0.82 * samples[band][y * 320 + x]);

    assertThat(detect(dim, true).margin().tissueAreaPx()).isCloseTo(288 * 224, withinPercentage(2));
  }

  @Test
  void adjacentMissingBandsAreNotMadeUp() {
    var clean = section().fill(TUMOUR, disc(150, 116, 60)).cube();
    var samples = clean.load(Progress.Task.NONE);
    Stream.of(3, 4).forEach(band -> Arrays.fill(samples[band], 100 * 320, 140 * 320, Float.NaN));

    var margin = detect(Cube.of(320, 256, clean.metadata(), samples), true).margin();

    assertThat(margin.areaPx(Kind.NOT_ASSESSED)).isEqualTo(40 * 320);
  }
}
