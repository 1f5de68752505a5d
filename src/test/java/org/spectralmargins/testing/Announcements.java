package org.spectralmargins.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Progress;

/** Collects what a command announces while it runs. */
public class Announcements implements Progress {
  private final List<String> sentences = new ArrayList<>();

  /** Runs a command, whose outcome is left for the caller to check. */
  public Cli run(Object... arguments) {
    return Cli.run(this, Arrays.stream(arguments).map(Object::toString).toList());
  }

  public String text() {
    return String.join("\n", sentences);
  }

  @Override
  public void update(String task, double fraction) {}

  @Override
  public void announce(String sentence) {
    sentences.add(sentence);
  }
}
