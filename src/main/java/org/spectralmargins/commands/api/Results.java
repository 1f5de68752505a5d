package org.spectralmargins.commands.api;

import java.util.List;
import org.spectralmargins.io.Table;

/**
 * What a command gives back.
 *
 * @param summary the CSV on standard output, or Fiji's Results table
 * @param notes sentences that the user should read beside the figures
 * @param views what Fiji shows. They are lazy, so the command line pays nothing for them.
 */
public record Results(Table summary, List<String> notes, List<View> views) {
  public static Results of(Table summary, List<String> notes, View... views) {
    return new Results(summary, List.copyOf(notes), List.of(views));
  }
}
