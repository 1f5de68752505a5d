package org.spectralmargins.margin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.spectralmargins.testing.Painting.Paint.GLASS;
import static org.spectralmargins.testing.Painting.Paint.MISSING;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;
import static org.spectralmargins.testing.Painting.disc;

import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Area;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.Clearance.Status;
import org.spectralmargins.margin.Clearance.Verdict;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.Painting.Mark;

/** Edges, marks and strange input, on paintings whose distances are known by construction. */
class EdgesTest {
  private static final int SCENES = Integer.getInteger("margins.scenes", 40);
  private static Model model;

  @BeforeAll
  static void load() throws IOException {
    model = Model.open(Painting.model(), Progress.NONE);
  }

  @AfterAll
  static void unload() {
    model.close();
  }

  /**
   * The tumour lies 40 from the top, 96 from the left, 32 from the right and 56 from the bottom.
   */
  private static Painting section() {
    return new Painting(320, 256).fill(NORMAL, 40, 40, 208, 176).fill(TUMOUR, 136, 80, 80, 80);
  }

  /** Cut through its tumour, over 80 pixels. */
  private static Painting cut() {
    return section().fill(GLASS, 200, 0, 120, 256);
  }

  private static Margin margin(Cube cube, EdgeRules rules, Labels selection) {
    return Detection.of(
            cube, model, new Detection.Choices(0.5, true, rules, selection), null, Progress.NONE)
        .margin();
  }

  private static Margin margin(Painting painting, Outline... edges) {
    return margin(painting.cube(), new EdgeRules(List.of(edges), 0.1), null);
  }

  private static Outline edge(String name, Shape shape) {
    return new Outline(name, shape, Palette.YELLOW);
  }

  private static Shape ring(double x, double y, double radius, double width) {
    var ring = new Area(disc(x, y, radius + width));
    ring.subtract(new Area(disc(x, y, radius)));
    return ring;
  }

  @Test
  void onlyTheDrawnEdgesCount() {
    var margin =
        margin(
            section(),
            edge("Deep", new Line2D.Double(60, 224, 230, 221)),
            edge("Upper", new Rectangle(60, 20, 170, 30)));

    assertThat(margin.edges()).map(Clearance::edge).containsExactly("Deep", "Upper");
    assertThat(margin.edges().get(0).measuredPx()).isCloseTo(56, within(2.0));
    assertThat(margin.edges().get(1).measuredPx()).isCloseTo(40, within(2.0));
    assertThat(margin.edges())
        .map(edge -> edge.verdict(margin.closePx()))
        .containsExactly(Verdict.CLEAR, Verdict.CLOSE);
    assertThat(margin.clearance().edge()).isEqualTo("Upper");
  }

  @Test
  void anEdgeThatIsDrawnAwayFromTheTissueIsUnknown() {
    assertThat(margin(section(), edge("Deep", new Rectangle(280, 0, 30, 30))).verdict())
        .isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void anEdgeIsNotClearWhereItWasNotAssessed() {
    var rules = new EdgeRules(List.of(), 0.05);
    var whole = margin(section().cube(), rules, null);
    var gapped = margin(section().fill(MISSING, 40, 180, 20, 20).cube(), rules, null);

    assertThat(whole.verdict()).isEqualTo(Verdict.CLEAR);
    assertThat(gapped.clearance().measuredPx()).isCloseTo(32, within(2.0));
    assertThat(gapped.verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void inkNamesAnEdgeAndDoesNotWidenIt() {
    var margin = margin(cut().cover(Mark.GREEN_INK, new Rectangle(200, 40, 20, 176)));

    assertThat(margin.edges()).map(Clearance::edge).containsExactly("green ink", "tissue edge");
    assertThat(margin.edges().get(0).verdict(50)).isEqualTo(Verdict.INVOLVED);
    assertThat(margin.edges().get(0).involvedPx()).isCloseTo(80, within(6.0));
    assertThat(margin.tissueAreaPx()).isCloseTo(160 * 176, within(600.0));
  }

  @ParameterizedTest
  @EnumSource(Mark.class)
  void aRingThatTouchesTheTissueEnclosesNothing(Mark mark) {
    var margin = margin(cut().cover(mark, ring(200, 120, 70, 5)));

    assertThat(margin.clearance().measuredPx()).isZero();
    assertThat(margin.tissueAreaPx()).isLessThan(160 * 176 + 600);
  }

  @Test
  void tissueUnderInkIsNotAssessedAndTheVisibleEdgeIsGiven() {
    var margin = margin(section().cover(Mark.BLACK_INK, new Rectangle(100, 100, 24, 40)));

    assertThat(margin.areas(Margin.Kind.NOT_ASSESSED))
        .map(Margin.Area::name)
        .containsExactly("not assessed (under a mark)-1");
    assertThat(margin.clearance().status()).isEqualTo(Status.UNASSESSED_NEARER);
    assertThat(margin.clearance().lengthPx()).isCloseTo(12, within(3.0));
    assertThat(margin.clearance().visiblePx()).isCloseTo(32, within(2.0));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.68, 1.3})
  void aStaleWhiteLeavesGlassGlass(double lamp) {
    var samples = cut().cube().load(Progress.Task.NONE);
    var cube =
        Cubes.of(320, 256, Painting.BANDS, (x, y, band) -> lamp * samples[band][y * 320 + x]);

    assertThat(margin(cube, EdgeRules.DEFAULT, null).clearance().measuredPx()).isZero();
  }

  @Test
  void noiseAndGreyDoNotFitTheModel() {
    var random = new Random(3);
    var samples = section().cube().load(Progress.Task.NONE);
    var noise = Cubes.of(256, 256, Painting.BANDS, (x, y, band) -> random.nextDouble());
    var grey =
        Cubes.of(
            320,
            256,
            Painting.BANDS,
            (x, y, band) -> samples[3][y * 320 + x] * (1 + 0.1 * Math.sin(x * x + y * y * 3.0)));

    for (var cube : List.of(noise, grey)) {
      var margin = margin(cube, EdgeRules.DEFAULT, null);
      assertThat(margin.clearance().status()).isEqualTo(Status.MODEL_DOES_NOT_FIT);
      assertThat(margin.verdict()).isEqualTo(Verdict.UNKNOWN);
    }
  }

  @Test
  void whatLiesOutsideASelectionIsNotAssessed() {
    var selection = OutlineLabels.of("chosen", new Rectangle(0, 0, 176, 256));

    var margin = margin(section().cube(), EdgeRules.DEFAULT, selection);

    assertThat(margin.areaPx(Margin.Kind.MARGIN)).isCloseTo(40 * 80, within(250.0));
    assertThat(margin.areaPx(Margin.Kind.NOT_ASSESSED)).isCloseTo(72 * 176, within(250.0));
    assertThat(margin.verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void noMarkShadowOrGapMakesASectionLookSafer() {
    int numbered = 0;
    for (int seed = 0; seed < SCENES; seed++) {
      var random = new Random(seed * 7919L);
      var painting = new Painting(224, 224).fill(NORMAL, disc(112, 112, 80));
      double radius = random.nextInt(14, 30);
      painting.fill(TUMOUR, disc(112 + random.nextInt(48), 112 + random.nextInt(-20, 20), radius));
      painting.fill(GLASS, random.nextInt(145, 224), 0, 224, 224);
      double truth = trueClearance(painting);
      for (int left = random.nextInt(1, 4); left > 0; left--) {
        spoil(painting, random);
      }

      var clearance = margin(painting).clearance();

      if (clearance.line() == null) {
        assertThat(clearance.verdict(1)).as("scene %s", seed).isEqualTo(Verdict.UNKNOWN);
      } else {
        numbered++;
        assertThat(clearance.lengthPx()).as("scene %s", seed).isLessThanOrEqualTo(truth + 1);
      }
    }
    assertThat(numbered).isGreaterThanOrEqualTo(SCENES * 4 / 5);
  }

  private static void spoil(Painting painting, Random random) {
    int x = random.nextInt(60, 210);
    int y = random.nextInt(30, 194);
    var mark = List.of(Mark.values()).get(random.nextInt(Mark.values().length));
    if (random.nextInt(6) == 0) {
      painting.fill(MISSING, x, y, random.nextInt(4, 30), random.nextInt(4, 30));
    } else if (mark == Mark.SHADOW) {
      painting.cover(mark, disc(x, y, random.nextInt(20, 90)));
    } else if (mark == Mark.BUBBLE_RIM || random.nextBoolean()) {
      painting.cover(mark, ring(x, y, random.nextInt(15, 80), random.nextInt(2, 6)));
    } else {
      painting.cover(mark, new Rectangle(x, y - 30, random.nextInt(6, 30), random.nextInt(10, 90)));
    }
  }

  /** Between the nearest sides of a pixel of tumour and one of glass. */
  private static double trueClearance(Painting painting) {
    var tumour = new ArrayList<int[]>();
    var glass = new ArrayList<int[]>();
    for (int y = 1; y < 223; y++) {
      for (int x = 1; x < 223; x++) {
        var paint = painting.at(x, y);
        if (Stream.of(
                    painting.at(x - 1, y),
                    painting.at(x + 1, y),
                    painting.at(x, y - 1),
                    painting.at(x, y + 1))
                .anyMatch(other -> other != paint)
            && paint != NORMAL) {
          (paint == TUMOUR ? tumour : glass).add(new int[] {x, y});
        }
      }
    }
    return tumour.stream()
        .flatMapToDouble(
            a -> glass.stream().mapToDouble(b -> Math.hypot(a[0] - b[0], a[1] - b[1]) - 1))
        .min()
        .orElse(Double.MAX_VALUE);
  }
}
