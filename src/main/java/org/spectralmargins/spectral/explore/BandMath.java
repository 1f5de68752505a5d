package org.spectralmargins.spectral.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.scijava.parsington.ExpressionParser;
import org.scijava.parsington.SyntaxTree;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.spectral.BandAxis;
import org.spectralmargins.spectral.Projection;

/**
 * Formulas of a cube's bands, such as {@code (r800 - r670) / (r800 + r670)}. {@code r550} is the
 * value at 550 nm, between the two nearest bands, and {@code b3} is the third band.
 */
public final class BandMath {
  private static final int MOST_LETTERS = 1000;
  private static final Pattern BAND =
      Pattern.compile("(?i)(?<![\\w.])([rb])(\\d+(?:\\.\\d+)?)(?![\\w.])");
  private static final Map<String, DoubleUnaryOperator> OF_ONE =
      Map.of(
          "log",
          Math::log,
          "log10",
          Math::log10,
          "exp",
          Math::exp,
          "sqrt",
          Math::sqrt,
          "abs",
          Math::abs,
          "-",
          x -> -x,
          "+",
          x -> x);
  private static final Map<String, DoubleBinaryOperator> OF_TWO =
      Map.of(
          "+",
          Double::sum,
          "-",
          (a, b) -> a - b,
          "*",
          (a, b) -> a * b,
          "/",
          (a, b) -> a / b,
          "^",
          Math::pow,
          "min",
          Math::min,
          "max",
          Math::max,
          "<",
          (a, b) -> Double.isNaN(a + b) ? Double.NaN : a < b ? 1 : 0,
          ">",
          (a, b) -> Double.isNaN(a + b) ? Double.NaN : a > b ? 1 : 0);

  private final Cube values;
  private final List<Cube> inputs = new ArrayList<>();

  /** The value of a formula at one place of a run. */
  @FunctionalInterface
  private interface Term {
    double at(float[][] inputs, int place);
  }

  private BandMath(Cube cube) {
    this.values = cube.values();
  }

  /** A channel for each formula. They are separated by semicolons, and may start with "name =". */
  public static Cube apply(Cube cube, String formulas) {
    BandMath math = new BandMath(cube);
    List<Channel> names = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (String formula : formulas.split("\\s*;\\s*", -1)) {
      String[] parts = formula.split("\\s*=\\s*", 2);
      if (!formula.isBlank()) {
        names.add(Channel.named(parts[0]));
        terms.add(math.parse(parts[parts.length - 1]));
      }
    }
    if (math.inputs.isEmpty()) {
      throw new BadInputException(
          "\"formula\" names no band; write r550 for the value at 550 nm, or b3 for the third"
              + " band.");
    }
    PixelOperator.Kernel kernel =
        (in, out, count) -> {
          for (int k = 0; k < out.length; k++) {
            for (int i = 0; i < count; i++) {
              float value = (float) terms.get(k).at(in, i);
              out[k][i] = Float.isFinite(value) ? value : Float.NaN;
            }
          }
        };
    return PixelOperator.apply(
        Concatenation.of(math.inputs),
        Bands.result(cube, "band maths by " + formulas, names),
        () -> kernel);
  }

  private Term parse(String formula) {
    try {
      if (formula.length() > MOST_LETTERS) {
        throw new IllegalArgumentException("it has more than " + MOST_LETTERS + " letters");
      }
      return term(new ExpressionParser().parseTree(BAND.matcher(formula).replaceAll(this::input)));
    } catch (IllegalArgumentException | NoSuchElementException | IndexOutOfBoundsException e) {
      throw new BadInputException(
          "The formula \"%s\" is not understood. It takes r550, b3, numbers, + - * / ^ < >, log, log10, exp, sqrt, abs, min and max."
              .formatted(formula.replaceAll("(?s)(.{80}).+", "$1...")),
          e);
    }
  }

  /** Adds the band that is named, and returns a variable for it. */
  private String input(MatchResult name) {
    double number = Double.parseDouble(name.group(2));
    Metadata metadata = values.metadata();
    if (name.group(1).equalsIgnoreCase("b")) {
      if (number % 1 != 0 || number < 1 || number > values.channelCount()) {
        throw new BadInputException(
            "%s has %s bands, so there is no %s."
                .formatted(values.name(), values.channelCount(), name.group()));
      }
      inputs.add(values.select((int) number - 1));
    } else {
      BandAxis axis = metadata.hasWavelengths() ? new BandAxis(metadata) : null;
      if (axis == null || !axis.reaches(number)) {
        throw new BadInputException(
            "%s has %s, so there is no %s."
                .formatted(
                    values.name(),
                    axis == null ? "no wavelengths" : BandAxis.describe(axis.wavelengthsNm()),
                    name.group()));
      }
      double[][] weights = {axis.fold(new double[] {number}, new double[] {1})};
      inputs.add(new Projection(Channel.allNumbered(1), weights).applyUnlimited(values));
    }
    return "_" + (inputs.size() - 1);
  }

  private Term term(SyntaxTree tree) {
    Object token = tree.token();
    if (token instanceof Number number) {
      return (in, i) -> number.doubleValue();
    }
    if (token instanceof org.scijava.parsington.Variable variable
        && variable.getToken().startsWith("_")) {
      int input =
          Objects.checkIndex(Integer.parseInt(variable.getToken().substring(1)), inputs.size());
      return (in, i) -> in[input][i];
    }
    if (token instanceof org.scijava.parsington.Group && tree.count() == 1) {
      return term(tree.child(0));
    }
    boolean isCall = token instanceof org.scijava.parsington.Function;
    String name = (isCall ? tree.child(0).token() : token).toString().toLowerCase(Locale.ROOT);
    SyntaxTree arguments = isCall ? tree.child(1) : tree;
    DoubleUnaryOperator ofOne = OF_ONE.get(name);
    DoubleBinaryOperator ofTwo = OF_TWO.get(name);
    if (arguments.count() == 1 && ofOne != null) {
      Term only = term(arguments.child(0));
      return (in, i) -> ofOne.applyAsDouble(only.at(in, i));
    }
    if (arguments.count() == 2 && ofTwo != null) {
      Term left = term(arguments.child(0));
      Term right = term(arguments.child(1));
      return (in, i) -> ofTwo.applyAsDouble(left.at(in, i), right.at(in, i));
    }
    throw new IllegalArgumentException(name);
  }
}
