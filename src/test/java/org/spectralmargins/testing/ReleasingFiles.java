package org.spectralmargins.testing;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.spectralmargins.io.Handles;

/** Closes idle files at once, since Windows cannot delete a test's folder while they are open. */
public final class ReleasingFiles implements AfterEachCallback, AfterAllCallback {
  @Override
  public void afterEach(ExtensionContext context) {
    Handles.release();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    Handles.release();
  }
}
