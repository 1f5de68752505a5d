package org.spectralmargins.commands.api;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandModuleItem;
import org.scijava.plugin.Plugin;
import org.scijava.service.Service;
import org.spectralmargins.image.BadInputException;

/** A command as the front ends see it: names, help, options, and a way to run it from text. */
public final class CommandSpec {
  private final Class<? extends MarginsCommand> type;
  private final Plugin plugin;

  public CommandSpec(Class<? extends MarginsCommand> type) {
    this.type = type;
    this.plugin = requireNonNull(type.getAnnotation(Plugin.class));
  }

  /** Its word on the command line. */
  public String name() {
    return plugin.name();
  }

  /** Its menu entry, which macros pass to {@code run}. */
  public String label() {
    return plugin.label();
  }

  /** The label without its dots. */
  public String title() {
    return label().replace("...", "");
  }

  public String description() {
    return plugin.description();
  }

  /** The first sentence of the description. */
  public String headline() {
    return description().replaceFirst("(?s)(?<=\\.) .*", "");
  }

  public List<Option> options() {
    MarginsCommand withDefaults = newCommand();
    List<Option> options = new ArrayList<>();
    new CommandInfo(type)
        .inputs()
        .forEach(
            item -> {
              if (!Service.class.isAssignableFrom(item.getType())) {
                options.add(new Option((CommandModuleItem<?>) item, withDefaults));
              }
            });
    options.sort(
        Comparator.comparing((Option option) -> option.isDeclaredBy(ReadingCommand.class))
            .thenComparing(
                option -> option.isDeclaredBy(type) == withDefaults.leadsWithInheritedKeys()));
    return options;
  }

  /**
   * Checks the values and runs the command. An empty value is one that was not given.
   *
   * @throws BadInputException if a key, a value or an input is wrong
   */
  public Results run(Map<String, String> values, Frontend frontend) {
    Map<String, Option> options = new LinkedHashMap<>();
    options().forEach(option -> options.put(option.key(), option));
    MarginsCommand command = newCommand();
    Set<Option> given = new HashSet<>();
    values.forEach(
        (key, value) -> {
          Option option = options.get(key.toLowerCase(Locale.ROOT).replace('-', '_'));
          if (option == null) {
            throw new BadInputException(
                "%s has no key \"%s\"%s"
                    .formatted(title(), key, Suggestion.ending(key, options.keySet())));
          }
          if (!value.isBlank()) {
            if (!given.add(option)) {
              throw new BadInputException("\"" + option.key() + "\" is given twice.");
            }
            option.set(command, value);
          }
        });
    options.values().stream()
        .filter(option -> !given.contains(option))
        .forEach(this::requireOptional);
    return new Session(frontend).run(command);
  }

  /** The same checks, for a command whose fields are set already. */
  void check(MarginsCommand command, UnaryOperator<ImageSource> images) {
    for (Option option : options()) {
      if (!option.check(command, images)) {
        requireOptional(option);
      }
    }
  }

  private void requireOptional(Option option) {
    if (option.isRequired()) {
      throw new BadInputException(
          "%s needs \"%s\". %s".formatted(title(), option.key(), option.help()));
    }
  }

  private MarginsCommand newCommand() {
    try {
      return type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(type + " needs a public constructor", e);
    }
  }
}
