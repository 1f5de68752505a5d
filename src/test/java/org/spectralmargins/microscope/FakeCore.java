package org.spectralmargins.microscope;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mmcorej.CMMCore;
import mmcorej.Configuration;
import mmcorej.DoubleVector;
import mmcorej.PropertySetting;
import mmcorej.StrVector;
import org.spectralmargins.microscope.Microscope.Part;
import org.spectralmargins.microscope.micromanager.Core;
import org.spectralmargins.microscope.micromanager.Hardware;
import org.spectralmargins.microscope.micromanager.MicroManager;
import org.spectralmargins.microscope.micromanager.Roles;
import org.spectralmargins.microscope.simulator.SlideSpecimen;
import org.spectralmargins.microscope.simulator.Specimen;
import org.spectralmargins.testing.Simulations;

/**
 * A core without native code, over the simulated slide. Like the real one, it snaps whether or not
 * anything is moving, and opens the shutter by itself until told not to.
 */
public class FakeCore extends CMMCore {
  static final List<String> LABELS = List.of("BP 460", "Empty", "BP 540/10", "BP 620");
  private static final int SIDE = 96;
  private static final int POLLS_PER_MOVE = 3;

  final List<String> stopped = new ArrayList<>();
  final Map<String, Integer> pollsLeft = new HashMap<>();
  int channels = 1;
  int lostFrames;
  int framesInMotion;
  double pixelSizeUm = 1.6;
  List<Double> affine = List.of(1.0, 0.0, 0.0, 0.0, 1.0, 0.0);
  String jammed = "";

  private final SlideSpecimen slide = new SlideSpecimen(Simulations.instant(SIDE), 1);
  private final Deque<short[]> buffer = new ArrayDeque<>();
  private List<short[]> snapped = List.of();
  private Position at = new Position(0, 0, 0);
  private double nm = 460;
  private double exposureMs = 10;
  private boolean autoShutter = true;
  private boolean shutterOpen;

  public FakeCore() {
    super(0, false);
  }

  @Override
  public String getVersionInfo() {
    return "MMCore stand-in";
  }

  @Override
  public void unloadAllDevices() {}

  @Override
  public StrVector getLoadedDevices() {
    return strings(List.of("Camera", "XY", "Z", "Shutter", "Wheel", "Filter", "Core"));
  }

  @Override
  public String getDeviceDescription(String device) {
    return "A fake " + device;
  }

  @Override
  public String getCameraDevice() {
    return "Camera";
  }

  @Override
  public String getXYStageDevice() {
    return "XY";
  }

  @Override
  public String getFocusDevice() {
    return "Z";
  }

  @Override
  public String getShutterDevice() {
    return "Shutter";
  }

  @Override
  public void setCameraDevice(String device) {}

  @Override
  public boolean deviceBusy(String device) {
    return pollsLeft.merge(device, -1, Integer::sum) > 0;
  }

  @Override
  public void stop(String device) {
    stopped.add(device);
    pollsLeft.remove(device);
  }

  @Override
  public double getXPosition(String stage) {
    return at.xUm();
  }

  @Override
  public double getYPosition(String stage) {
    return at.yUm();
  }

  @Override
  public double getPosition(String drive) {
    return at.zUm();
  }

  @Override
  public void setXYPosition(String stage, double x, double y) {
    at = new Position(x, y, at.zUm());
    start(stage);
  }

  @Override
  public void setPosition(String drive, double z) {
    at = new Position(at.xUm(), at.yUm(), z);
    start(drive);
  }

  @Override
  public void setAutoShutter(boolean on) {
    autoShutter = on;
  }

  @Override
  public void setShutterOpen(String shutter, boolean open) {
    shutterOpen = open;
    start(shutter);
  }

  @Override
  public boolean getShutterOpen(String shutter) {
    return shutterOpen;
  }

  @Override
  public StrVector getStateLabels(String device) {
    return strings(LABELS);
  }

  @Override
  public void setStateLabel(String device, String label) {
    setProperty(device, "Label", label.substring(3, 6));
  }

  @Override
  public StrVector getAvailableConfigGroups() {
    return strings(List.of("Channel"));
  }

  @Override
  public StrVector getAvailableConfigs(String group) {
    return strings(LABELS);
  }

  @Override
  public void setConfig(String group, String preset) {
    setStateLabel("Wheel", preset);
  }

  @Override
  public boolean hasProperty(String device, String property) {
    return property.equals("Wavelength");
  }

  @Override
  public void setProperty(String device, String property, String value) {
    nm = Double.parseDouble(value);
    start(device);
  }

  @Override
  public double getPixelSizeUm() {
    return pixelSizeUm;
  }

  @Override
  public long getImageWidth() {
    return SIDE;
  }

  @Override
  public long getImageHeight() {
    return SIDE;
  }

  @Override
  public long getImageBitDepth() {
    return 12;
  }

  @Override
  public long getNumberOfComponents() {
    return 1;
  }

  @Override
  public long getNumberOfCameraChannels() {
    return channels;
  }

  @Override
  public double getExposure() {
    return exposureMs;
  }

  @Override
  public void setExposure(double milliseconds) {
    exposureMs = milliseconds;
  }

  @Override
  public void snapImage() {
    snapped = frames(channels);
  }

  @Override
  public Object getImage(long channel) {
    return snapped.get((int) channel);
  }

  @Override
  public void startSequenceAcquisition(int count, double intervalMs, boolean stopOnOverflow) {
    buffer.clear();
    buffer.addAll(frames(count).subList(lostFrames, count));
  }

  @Override
  public boolean isSequenceRunning() {
    return false;
  }

  @Override
  public int getRemainingImageCount() {
    return buffer.size();
  }

  @Override
  public boolean isBufferOverflowed() {
    return false;
  }

  @Override
  public Object popNextImage() {
    return buffer.remove();
  }

  @Override
  public DoubleVector getPixelSizeAffine() {
    return new DoubleVector(0, false) {
      @Override
      public Iterator<Double> iterator() {
        return affine.iterator();
      }
    };
  }

  @Override
  public Configuration getConfigData(String group, String preset) {
    return new WheelPreset();
  }

  /** A preset that turns the wheel. */
  public static class WheelPreset extends Configuration {
    WheelPreset() {
      super(0, false);
    }

    @Override
    public long size() {
      return 1;
    }

    @Override
    public PropertySetting getSetting(long index) {
      return new WheelSetting();
    }
  }

  /** Its one line. */
  public static class WheelSetting extends PropertySetting {
    WheelSetting() {
      super(0, false);
    }

    @Override
    public String getDeviceLabel() {
      return "Wheel";
    }
  }

  private void start(String device) {
    pollsLeft.put(device, device.equals(jammed) ? Integer.MAX_VALUE : POLLS_PER_MOVE);
  }

  private List<short[]> frames(int count) {
    framesInMotion += pollsLeft.values().stream().anyMatch(polls -> polls > 0) ? 1 : 0;
    return IntStream.range(0, count).mapToObj(i -> frame(count == 1 ? nm : 460 + 80 * i)).toList();
  }

  private short[] frame(double wavelengthNm) {
    var states = Map.of(Part.BANDS, (int) (wavelengthNm - 460) / 16);
    var counts =
        slide.counts(
            new Specimen.Shot(at, states, shutterOpen || autoShutter ? exposureMs / 10 : 0, 0));
    var frame = new short[counts.length];
    for (int i = 0; i < frame.length; i++) {
      frame[i] = (short) counts[i];
    }
    return frame;
  }

  private static StrVector strings(List<String> items) {
    return new StrVector(0, false) {
      @Override
      public Iterator<String> iterator() {
        return items.iterator();
      }
    };
  }

  /** Connects as Connect Microscope does. */
  MicroManager connect(String bands, String wavelengths) {
    channels = bands.equals("channels") ? 3 : 1;
    var core = Core.of(this);
    var roles =
        new Roles(
            null, null, null, null, bands, wavelengths, null, null, null, 0, null, null, null);
    return new MicroManager(
        core, roles.assign(Hardware.of(Path.of("fake.cfg")), Path.of("."), core));
  }
}
