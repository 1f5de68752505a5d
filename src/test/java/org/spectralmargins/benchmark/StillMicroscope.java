package org.spectralmargins.benchmark;

import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Position;

/** A microscope with every part, none of which takes any time. Its camera is left to subclasses. */
abstract class StillMicroscope implements Microscope {
  private Position at = new Position(0, 0, 0);
  private boolean open;

  @Override
  public boolean has(Part part) {
    return true;
  }

  @Override
  public Position position() {
    return at;
  }

  @Override
  public void moveStage(double xUm, double yUm) {
    at = new Position(xUm, yUm, at.zUm());
  }

  @Override
  public void moveFocus(double zUm) {
    at = new Position(at.xUm(), at.yUm(), zUm);
  }

  @Override
  public void select(Part selector, int state) {}

  @Override
  public void setShutterOpen(boolean isOpen) {
    open = isOpen;
  }

  @Override
  public boolean isShutterOpen() {
    return open;
  }

  @Override
  public boolean isBusy() {
    return false;
  }

  @Override
  public void stop() {}

  @Override
  public void setExposureMs(double milliseconds) {}

  @Override
  public boolean hasFrame() {
    return true;
  }

  @Override
  public void close() {}
}
