package org.spectralmargins.microscope.micromanager;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The shutter that lets the light in. A preset may switch the core to another, as where each band
 * has a lamp of its own.
 */
final class Shutters {
  private final Core core;
  private final Consumer<String> onItsWay;
  private final Set<String> all = new LinkedHashSet<>();
  private boolean open;

  /**
   * Starts with the given shutter, which may be empty.
   *
   * @param onItsWay hears of each shutter that has to be waited for
   */
  Shutters(Core core, String first, Collection<Selector> selectors, Consumer<String> onItsWay) {
    this.core = core;
    this.onItsWay = onItsWay;
    Stream.concat(Stream.of(first), selectors.stream().flatMap(s -> s.shutters(core)))
        .filter(shutter -> !shutter.isEmpty())
        .forEach(all::add);
    all.forEach(shutter -> Vectors.requireAmong(shutter, core.getLoadedDevices(), "shutter"));
    all.forEach(onItsWay);
    core.setShutterDevice(first);
    // Left on, it would open the shutter for a dark frame.
    core.setAutoShutter(false);
  }

  Set<String> all() {
    return Collections.unmodifiableSet(all);
  }

  /** Opens the core's present shutter alone, or closes them all. */
  synchronized void setOpen(boolean wanted) {
    open = wanted;
    String present = core.getShutterDevice();
    for (String shutter : all) {
      onItsWay.accept(shutter);
      core.setShutterOpen(shutter, wanted && shutter.equals(present));
    }
  }

  boolean isOpen() {
    return all.stream().anyMatch(core::getShutterOpen);
  }

  /** After a preset that has set something in the core itself. */
  synchronized void follow() {
    core.setAutoShutter(false);
    setOpen(open);
  }
}
