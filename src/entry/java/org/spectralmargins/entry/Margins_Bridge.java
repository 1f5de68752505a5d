package org.spectralmargins.entry;

import ij.IJ;
import ij.Macro;
import ij.plugin.PlugIn;

/**
 * The one class that plugins.config names. Without the underscore, ImageJ would say nothing when a
 * library is missing.
 */
public final class Margins_Bridge implements PlugIn {
  private static final double CLASS_VERSION_OF_17 = 61;

  static boolean isJavaRecent() {
    return Double.parseDouble(System.getProperty("java.class.version")) >= CLASS_VERSION_OF_17;
  }

  @Override
  public void run(String argument) {
    if (!isJavaRecent()) {
      IJ.error(
          "Spectral Margins",
          "Spectral Margins needs Java 17 or later, and this ImageJ runs on Java "
              + System.getProperty("java.version")
              + ".\nDownload the latest Fiji from fiji.sc, which comes with Java 21,\n"
              + "and unpack Spectral Margins over it.");
      Macro.abort();
      return;
    }
    try {
      Class.forName("org.spectralmargins.imagej.PluginLoader")
          .asSubclass(PlugIn.class)
          .getConstructor()
          .newInstance()
          .run(argument);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The jar of Spectral Margins is damaged.", e);
    }
  }
}
