package org.spectralmargins.microscope;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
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

  /** Whether the preset of 620 nm has a lamp of its own, behind a second shutter. */
  boolean hasRedLamp;

  final Set<String> openShutters = new HashSet<>();
  String shutter = "Shutter";

  /** Where continuous focus pulls Z while it is on. */
  DoubleUnaryOperator lockedHeightAtX = x -> 0;

  boolean continuousFocus;
  final Map<String, String> cameraProperties = new HashMap<>();
  boolean color;

  /** Whether counts are shifted up into 16 bits, so that they end at 65520. */
  boolean shifted;

  /** The share by which the full wells of the pixels differ; 0 if the converter clips first. */
  double wellSpread;

  Integer saturation;
  double lamp = 1;
  boolean streaming;
  int streamedFrames;
  boolean canStream = true;

  private final SlideSpecimen slide = new SlideSpecimen(Simulations.instant(SIDE), 1);
  private final Deque<short[]> buffer = new ArrayDeque<>();
  private List<short[]> snapped = List.of();
  private Position at = new Position(0, 0, 0);
  private double nm = 460;
  private double exposureMs = 10;
  private boolean autoShutter = true;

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
    return strings(List.of("Camera", "XY", "Z", "Shutter", "Red lamp", "Wheel", "Filter", "Core"));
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
    return shutter;
  }

  /** As the real core does, it hands an open state on to the new shutter. */
  @Override
  public void setShutterDevice(String device) {
    if (!device.equals(shutter) && openShutters.contains(shutter)) {
      setShutterOpen(shutter, false);
      setShutterOpen(device, true);
    }
    shutter = device;
  }

  @Override
  public boolean isContinuousFocusEnabled() {
    return continuousFocus;
  }

  @Override
  public void enableContinuousFocus(boolean on) {
    continuousFocus = on;
  }

  @Override
  public String getProperty(String device, String property) {
    return cameraProperties.get(property);
  }

  @Override
  public void startContinuousSequenceAcquisition(double intervalMs) {
    if (!canStream) {
      throw new IllegalStateException("This camera only snaps");
    }
    streaming = true;
  }

  @Override
  public void stopSequenceAcquisition() {
    streaming = false;
  }

  @Override
  public Object getLastImage() {
    streamedFrames++;
    return pixels(frame(nm));
  }

  @Override
  public void clearCircularBuffer() {
    buffer.clear();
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
    at = new Position(x, y, continuousFocus ? lockedHeightAtX.applyAsDouble(x) : at.zUm());
    start(stage);
  }

  @Override
  public void setPosition(String drive, double z) {
    at =
        new Position(
            at.xUm(), at.yUm(), continuousFocus ? lockedHeightAtX.applyAsDouble(at.xUm()) : z);
    start(drive);
  }

  @Override
  public void setAutoShutter(boolean on) {
    autoShutter = on;
  }

  @Override
  public void setShutterOpen(String shutter, boolean open) {
    if (open) {
      openShutters.add(shutter);
    } else {
      openShutters.remove(shutter);
    }
    start(shutter);
  }

  @Override
  public boolean getShutterOpen(String shutter) {
    return openShutters.contains(shutter);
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
    if (hasRedLamp) {
      setShutterDevice(lampOf(nm));
    }
  }

  @Override
  public boolean hasProperty(String device, String property) {
    return property.equals("Wavelength") || cameraProperties.containsKey(property);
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
    return color ? 32 : shifted ? 16 : 12;
  }

  @Override
  public long getNumberOfComponents() {
    return color ? 4 : 1;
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
    if (streaming) {
      throw new IllegalStateException("Not allowed during a sequence acquisition");
    }
    snapped = frames(channels);
  }

  @Override
  public Object getImage(long channel) {
    return pixels(snapped.get((int) channel));
  }

  @Override
  public void startSequenceAcquisition(int count, double intervalMs, boolean stopOnOverflow) {
    buffer.clear();
    buffer.addAll(frames(count).subList(lostFrames, count));
  }

  @Override
  public boolean isSequenceRunning() {
    return streaming;
  }

  @Override
  public int getRemainingImageCount() {
    return streaming ? 2 : buffer.size();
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
    var lines = new ArrayList<>(List.of(new Line("Wheel", "Label", preset)));
    if (hasRedLamp) {
      lines.add(new Line("Core", "Shutter", lampOf(preset.contains("620") ? 620 : 0)));
    }
    return new Preset(lines);
  }

  /** A preset. */
  public static class Preset extends Configuration {
    private final List<Line> lines;

    Preset(List<Line> lines) {
      super(0, false);
      this.lines = lines;
    }

    @Override
    public long size() {
      return lines.size();
    }

    @Override
    public PropertySetting getSetting(long index) {
      return lines.get((int) index);
    }
  }

  /** One of its lines. */
  public static class Line extends PropertySetting {
    private final List<String> words;

    Line(String... words) {
      super(0, false);
      this.words = List.of(words);
    }

    @Override
    public String getDeviceLabel() {
      return words.get(0);
    }

    @Override
    public String getPropertyName() {
      return words.get(1);
    }

    @Override
    public String getPropertyValue() {
      return words.get(2);
    }
  }

  private String lampOf(double wavelengthNm) {
    return hasRedLamp && wavelengthNm == 620 ? "Red lamp" : "Shutter";
  }

  /** Colour comes as blue, green, red and a spare byte. */
  private Object pixels(short[] grey) {
    if (!color) {
      return grey;
    }
    var bytes = new byte[4 * grey.length];
    for (int band = 0; band < 3; band++) {
      var plane = frame(460 + 80 * band);
      for (int i = 0; i < plane.length; i++) {
        bytes[4 * i + band] = (byte) (plane[i] >> 4);
      }
    }
    return bytes;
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
    boolean lit = autoShutter || openShutters.contains(lampOf(wavelengthNm));
    var counts = slide.counts(new Specimen.Shot(at, states, lit ? lamp * exposureMs / 10 : 0, 0));
    var frame = new short[counts.length];
    var wells = new SplittableRandom(1);
    for (int i = 0; i < frame.length; i++) {
      double well = wellSpread > 0 ? 2000 * (1 + wellSpread * wells.nextDouble()) : counts[i];
      frame[i] = (short) ((int) Math.min(well, counts[i]) << (shifted ? 4 : 0));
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
    channels = bands.equals("channels") && !color ? 3 : 1;
    var core = Core.of(this);
    var roles =
        new Roles(
            null,
            null,
            null,
            null,
            bands,
            wavelengths,
            null,
            null,
            null,
            0.0,
            null,
            null,
            null,
            saturation);
    return new MicroManager(
        core, roles.assign(Hardware.of(Path.of("fake.cfg")), Path.of("."), core));
  }
}
