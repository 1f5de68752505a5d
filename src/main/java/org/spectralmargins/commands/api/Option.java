package org.spectralmargins.commands.api;

import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.scijava.command.CommandModuleItem;
import org.scijava.plugin.Parameter;
import org.scijava.util.ClassUtils;
import org.scijava.util.Types;
import org.scijava.widget.FileWidget;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Table;

/** One key of a command, with the checks that SciJava declares but does not enforce. */
public final class Option {
  /** The name of the attribute that keeps a key out of the way in its dialog. */
  public static final String RARE = "rare";

  /** The name of the attribute of a file's key that takes a folder as well. */
  public static final String OR_FOLDER = "or folder";

  /** The name of the attribute that holds an earlier word for a choice's default. */
  public static final String FORMERLY = "formerly";

  /** What a value is. */
  public enum Kind {
    FILE,
    NEW_FILE,
    FOLDER,
    BOOLEAN,
    INTEGER,
    NUMBER,
    CHOICE,
    TEXT
  }

  private final Field field;
  private final Parameter parameter;
  private final String defaultText;

  Option(CommandModuleItem<?> item, MarginsCommand withDefaults) {
    field = item.getField();
    parameter = item.getParameter();
    Object value = ClassUtils.getValue(field, withDefaults);
    defaultText = value == null ? "" : Table.text(value);
  }

  /** The field's name in snake case. */
  public String key() {
    return field.getName().replaceAll("(?=\\p{Upper})", "_").toLowerCase(Locale.ROOT);
  }

  public String label() {
    return parameter.label();
  }

  public String help() {
    return parameter.description();
  }

  /** Empty where there is no default. */
  public String defaultText() {
    return defaultText;
  }

  /** Whether a valid value comes to the same as none. */
  public boolean isDefault(String text) {
    return text.isBlank() || (!defaultText.isEmpty() && parse(text).equals(parse(defaultText)));
  }

  public boolean isRequired() {
    return parameter.required() && defaultText.isEmpty();
  }

  /** Whether a dialog starts with the value of its last use. */
  public boolean isRemembered() {
    return parameter.persist();
  }

  public boolean isRare() {
    return has(RARE);
  }

  public boolean takesImage() {
    return field.getType() == ImageSource.class;
  }

  /** Whether a key that takes a file takes a folder too, as a scan is. */
  public boolean mayBeFolder() {
    return has(OR_FOLDER) || (takesImage() && key().equals("input"));
  }

  private boolean isFormerDefault(String text) {
    return Arrays.stream(parameter.attrs())
        .anyMatch(each -> each.name().equals(FORMERLY) && each.value().equalsIgnoreCase(text));
  }

  private boolean has(String name) {
    return Arrays.stream(parameter.attrs()).anyMatch(attribute -> attribute.name().equals(name));
  }

  public List<String> choices() {
    return List.of(parameter.choices());
  }

  public Kind kind() {
    Class<?> type = Types.box(field.getType());
    if (type == File.class || takesImage() || parameter.style().equals(FileWidget.OPEN_STYLE)) {
      return switch (parameter.style()) {
        case FileWidget.SAVE_STYLE -> Kind.NEW_FILE;
        case FileWidget.DIRECTORY_STYLE -> Kind.FOLDER;
        default -> Kind.FILE;
      };
    }
    Kind other = choices().isEmpty() ? Kind.TEXT : Kind.CHOICE;
    return Map.<Class<?>, Kind>of(
            Boolean.class, Kind.BOOLEAN, Integer.class, Kind.INTEGER, Double.class, Kind.NUMBER)
        .getOrDefault(type, other);
  }

  /** The values that the key takes, for help and messages. */
  public String accepted() {
    return switch (kind()) {
      case FILE, NEW_FILE -> "a file";
      case FOLDER -> "a folder";
      case BOOLEAN -> "true or false";
      case INTEGER -> "a whole number" + range();
      case NUMBER -> "a number" + range();
      case CHOICE -> (choices().size() > 1 ? "one of " : "") + String.join(", ", choices());
      case TEXT -> "text";
    };
  }

  boolean isDeclaredBy(Class<?> type) {
    return field.getDeclaringClass() == type;
  }

  void set(MarginsCommand command, String text) {
    try {
      ClassUtils.setValue(field, command, parse(text.strip()));
    } catch (NumberFormatException | InvalidPathException e) {
      throw refusal(text);
    }
  }

  /** Checks a value that was put into its field directly, and returns whether there is one. */
  boolean check(MarginsCommand command, UnaryOperator<ImageSource> images) {
    Object value = ClassUtils.getValue(field, command);
    if (value == null || value.toString().isBlank()) {
      ClassUtils.setValue(field, command, defaultText.isEmpty() ? null : parse(defaultText));
      return false;
    }
    if (value instanceof ImageSource image) {
      ClassUtils.setValue(field, command, images.apply(image));
    } else {
      set(command, value.toString());
    }
    return true;
  }

  private Object parse(String text) {
    return switch (kind()) {
      case FILE, NEW_FILE, FOLDER ->
          takesImage()
              ? new ImageSource(text)
              : field.getType() == File.class ? Path.of(text).toFile() : text;
      case BOOLEAN ->
          Boolean.valueOf(
              oneOf(
                  List.of("true", "false"),
                  text.equals("1") ? "true" : text.equals("0") ? "false" : text));
      case INTEGER -> inRange(Integer.parseInt(text), text);
      case NUMBER -> inRange(Double.parseDouble(withDecimalPoint(text)), text);
      case CHOICE -> oneOf(choices(), isFormerDefault(text) ? defaultText : text);
      case TEXT -> text;
    };
  }

  /** A comma before exactly three digits may group thousands, so it is left to be refused. */
  private static String withDecimalPoint(String text) {
    return text.matches("[1-9]\\d{0,2},\\d{3}") ? text : text.replace(',', '.');
  }

  private String oneOf(List<String> words, String text) {
    return words.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> refusal(text));
  }

  private Number inRange(Number number, String text) {
    double value = number.doubleValue();
    if (!Double.isFinite(value)
        || (!parameter.min().isEmpty() && value < Double.parseDouble(parameter.min()))
        || (!parameter.max().isEmpty() && value > Double.parseDouble(parameter.max()))) {
      throw refusal(text);
    }
    return number;
  }

  private String range() {
    String from = parameter.min().isEmpty() ? "" : " from " + parameter.min();
    return parameter.max().isEmpty()
        ? from
        : from + (from.isEmpty() ? " up to " : " to ") + parameter.max();
  }

  private BadInputException refusal(String text) {
    return new BadInputException("\"%s\" takes %s, not \"%s\".".formatted(key(), accepted(), text));
  }
}
