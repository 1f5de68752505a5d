package org.spectralmargins.commands.api;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the word that the user meant. */
public final class Suggestion {
  private Suggestion() {}

  /** Ends a sentence about an unknown word with the nearest known one, or else with all of them. */
  public static String ending(String word, Collection<String> known) {
    String typed = word.toLowerCase(Locale.ROOT);
    return known.stream()
        .filter(
            name ->
                distance(typed, name) <= Math.max(2, name.length() / 3)
                    || name.contains(typed)
                    || typed.contains(name))
        .min(Comparator.comparingInt(name -> distance(typed, name)))
        .map(name -> "; did you mean \"" + name + "\"?")
        .orElse("; the choices are " + String.join(", ", known) + ".");
  }

  /** Levenshtein's edit distance. */
  private static int distance(String a, String b) {
    int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replace, Math.min(previous[j], row[j - 1]) + 1);
      }
      previous = row;
    }
    return previous[b.length()];
  }
}
