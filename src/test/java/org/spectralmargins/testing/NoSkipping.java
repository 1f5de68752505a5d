package org.spectralmargins.testing;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * With -Dmargins.noSkipping, a test that lacks its data or tool fails. Real Micro-Manager alone may
 * be absent.
 */
public final class NoSkipping
    implements TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler {
  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    boolean isSkipped =
        thrown instanceof TestAbortedException
            && !thrown.getMessage().matches(".*(no Micro-Manager|the demo camera).*");
    throw isSkipped && Boolean.getBoolean("margins.noSkipping")
        ? new AssertionError("It may not be skipped. " + thrown.getMessage(), thrown)
        : thrown;
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }
}
