package org.spectralmargins.commands.api;

import java.util.List;
import org.spectralmargins.io.Table;

/**
 * What a command gives back.
 *
 * @param summary the CSV on standard output, or Fiji's Results table
 * @param notes sentences that the user should read beside the figures
 * @param views what Fiji shows. They are lazy, so the command line pays nothing for them.
 * @param complete false if part of the work failed, as the notes then say
 */
public record Results(Table summary, List<String> notes, List<View> views, boolean complete) {
  public Results(Table summary, List<String> notes, List<View> views) {
    this(summary, notes, views, true);
  }

  public static Results of(Table summary, List<String> notes, View... views) {
    return new Results(summary, List.copyOf(notes), List.of(views));
  }
}
