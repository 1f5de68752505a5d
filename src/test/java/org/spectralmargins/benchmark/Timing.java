package org.spectralmargins.benchmark;

import java.util.Arrays;

/** Prints timings as the lines that {@code scripts/benchmarks/harness.py} reads. */
final class Timing {
  private Timing() {}

  /** Prints the median in milliseconds. The runs that warm the JIT up count too, and lose. */
  static void report(String name, int runs, Runnable work) {
    System.out.println(name + " " + medianMs(runs, work));
  }

  static double medianMs(int runs, Runnable work) {
    var milliseconds = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      work.run();
      milliseconds[run] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(milliseconds);
    return milliseconds[runs / 2];
  }
}
