package org.spectralmargins.commands.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.Table;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.windows.Source;

/**
 * What a command gives back.
 *
 * @param summary the CSV on standard output, or Fiji's Results table
 * @param notes sentences that the user should read beside the figures
 * @param views what Fiji shows. They are lazy, so the command line pays nothing for them.
 * @param complete false if part of the work failed, as the notes then say
 * @param input the main image, if there was one
 */
public record Results(
    Table summary, List<String> notes, List<View> views, boolean complete, @Nullable Source input) {
  public Results(Table summary, List<String> notes, List<View> views, boolean complete) {
    this(summary, notes, views, complete, null);
  }

  public Results(Table summary, List<String> notes, List<View> views) {
    this(summary, notes, views, true);
  }

  /** A detection. The margin's picture comes last, so that it is the active image afterwards. */
  public static Results of(MarginReport report, Frontend frontend) {
    List<View> views = new ArrayList<>();
    if (frontend.showsResults()) {
      if (report.classes().size() > 2) {
        views.add(new View.Annotated(report.classFigure(), false));
        views.add(new View.Sheet("Classes", report.classTable()));
      }
      views.add(new View.Annotated(report.figure(), true));
      views.add(new View.Sheet("Outlines", report.regions()));
      views.add(new View.Sheet("Edges", report.edges()));
    }
    return new Results(report.summary(), report.notes(), views);
  }

  public static Results of(Table summary, List<String> notes, View... views) {
    return new Results(summary, List.copyOf(notes), List.of(views));
  }

  public Results madeOf(@Nullable Source image) {
    return new Results(summary, notes, views, complete, image);
  }

  /** With some notes before its own. */
  Results after(Collection<String> remarks) {
    return new Results(
        summary, Stream.concat(remarks.stream(), notes.stream()).toList(), views, complete, input);
  }
}
