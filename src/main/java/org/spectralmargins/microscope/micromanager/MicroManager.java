package org.spectralmargins.microscope.micromanager;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Position;

/** The devices of a Micro-Manager core, in the roles that a profile gives them. */
public final class MicroManager implements Microscope {
  private static final int POLARIZATION_STATES = 4;

  private final Core core;
  private final Hardware hardware;
  private final Map<Part, Selector> selectors;
  private final Map<Part, String> devices = new EnumMap<>(Part.class);
  private final Readout readout;
  private final Shutters shutters;

  /** The devices that were last seen on their way, and the time that each then needs to settle. */
  private final Map<String, Double> moving = new ConcurrentHashMap<>();

  private long settledAtNs = System.nanoTime();

  /** Takes over a core whose configuration is loaded. */
  public MicroManager(Core core, Hardware hardware) {
    this.core = core;
    this.hardware = hardware;
    this.selectors = hardware.selectors();
    this.readout = new Readout(core, hardware.sequence() ? hardware.wavelengthsNm().size() : 0);
    assign(Part.STAGE, hardware.stage(), core.getXYStageDevice());
    assign(Part.FOCUS, hardware.focus(), core.getFocusDevice());

    String camera = Objects.requireNonNullElse(hardware.camera(), core.getCameraDevice());
    Vectors.requireAmong(camera, core.getLoadedDevices(), "camera");
    core.setCameraDevice(camera);

    selectors.forEach(
        (part, selector) -> {
          int bands =
              hardware.wavelengthsNm().isEmpty()
                  ? selector.values().size()
                  : hardware.wavelengthsNm().size();
          selector.check(core, part == Part.BANDS ? bands : POLARIZATION_STATES, part.toString());
        });
    this.shutters =
        new Shutters(
            core,
            Objects.requireNonNullElse(hardware.shutter(), core.getShutterDevice()),
            selectors.values(),
            shutter -> moving.put(shutter, 0.0));
    if (has(Part.BANDS) && readout.framesPerExposure() > 1) {
      throw new BadInputException(
          camera + " has several channels, so it cannot work behind a wavelength selector.");
    }
  }

  /** Every device and group of presets, with its role and the states that it is used in. */
  public Table inventory() {
    Map<String, String> roles = new HashMap<>(Map.of(core.getCameraDevice(), "camera"));
    devices.forEach((part, device) -> roles.put(device, part.toString()));
    shutters.all().forEach(shutter -> roles.put(shutter, Part.SHUTTER.toString()));
    selectors.forEach(
        (part, selector) ->
            roles.merge(
                selector.name(),
                part + ": " + String.join(", ", selector.values()),
                (a, b) -> a + "; " + b));
    List<List<Object>> rows = new ArrayList<>();
    for (String device : core.getLoadedDevices()) {
      String about =
          device.equals(Core.ITSELF) ? core.getVersionInfo() : core.getDeviceDescription(device);
      rows.add(List.of(device, roles.getOrDefault(device, ""), about));
    }
    for (String group : core.getAvailableConfigGroups()) {
      String about = "Presets: " + String.join(", ", core.getAvailableConfigs(group));
      rows.add(List.of(group, roles.getOrDefault(group, ""), about));
    }
    return new Table(List.of("device", "role", "description"), rows);
  }

  @Override
  public Camera camera() {
    Hardware.Geometry optics =
        Objects.requireNonNullElseGet(hardware.optics(), () -> Hardware.Geometry.of(core));
    return new Camera(
        (int) core.getImageWidth(),
        (int) core.getImageHeight(),
        readout.bitDepth(),
        hardware.bands() == null ? readout.framesPerExposure() : hardware.bands().values().size(),
        hardware.wavelengthsNm(),
        optics.pixelSizeUm(),
        optics.rotationDeg(),
        optics.mirrored(),
        /* simulated= */ false,
        hardware.saturation());
  }

  @Override
  public boolean has(Part part) {
    return part == Part.SHUTTER
        ? !shutters.all().isEmpty()
        : devices.containsKey(part) || selectors.containsKey(part);
  }

  @Override
  public Position position() {
    return new Position(
        has(Part.STAGE) ? core.getXPosition(device(Part.STAGE)) : 0,
        has(Part.STAGE) ? core.getYPosition(device(Part.STAGE)) : 0,
        has(Part.FOCUS) ? core.getPosition(device(Part.FOCUS)) : 0);
  }

  @Override
  public void moveStage(double xUm, double yUm) {
    core.setXYPosition(start(Part.STAGE), xUm, yUm);
  }

  @Override
  public void moveFocus(double zUm) {
    core.setPosition(start(Part.FOCUS), zUm);
  }

  @Override
  public void select(Part part, int state) {
    Selector selector = requireNonNull(selectors.get(part));
    List<String> switched = selector.select(core, state);
    if (switched.contains(Core.ITSELF)) {
      shutters.follow();
    }
    switched.forEach(device -> moving.merge(device, selector.settleMs(), Math::max));
  }

  @Override
  public void setShutterOpen(boolean open) {
    shutters.setOpen(open);
  }

  @Override
  public boolean isShutterOpen() {
    return shutters.isOpen();
  }

  @Override
  public boolean holdsFocus() {
    return core.isContinuousFocusEnabled();
  }

  @Override
  public void setHoldsFocus(boolean on) {
    core.enableContinuousFocus(on);
  }

  @Override
  public boolean isBusy() {
    moving.forEach(
        (device, settleMs) -> {
          if (!core.deviceBusy(device)) {
            long now = System.nanoTime();
            settledAtNs = now + Math.max(settledAtNs - now, (long) (settleMs * 1e6));
            moving.remove(device);
          }
        });
    return !moving.isEmpty() || System.nanoTime() - settledAtNs < 0;
  }

  /** Many drives cannot be stopped and say so, which must not keep the others going. */
  @Override
  public void stop() {
    WorkFailedException failure = null;
    for (Part drive : List.of(Part.FOCUS, Part.STAGE)) {
      try {
        if (has(drive) && moving.containsKey(device(drive))) {
          core.stop(device(drive));
        }
      } catch (WorkFailedException e) {
        failure = e;
      }
    }
    readout.stop();
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public double exposureMs() {
    return core.getExposure();
  }

  @Override
  public void setExposureMs(double milliseconds) {
    core.setExposure(milliseconds);
  }

  @Override
  public void expose() {
    readout.expose();
  }

  @Override
  public boolean hasFrame() {
    return readout.hasFrame();
  }

  @Override
  public short[] nextFrame() {
    return readout.nextFrame();
  }

  @Override
  public boolean startStream() {
    return readout.startStream();
  }

  @Override
  public Optional<short[]> newestFrame(int band) {
    return readout.newestFrame(band);
  }

  @Override
  public void stopStream() {
    readout.stop();
  }

  @Override
  public void close() {
    core.unloadAllDevices();
  }

  private void assign(Part part, @Nullable String saved, String standard) {
    String device = Objects.requireNonNullElse(saved, standard);
    if (!device.isEmpty()) {
      Vectors.requireAmong(device, core.getLoadedDevices(), part.toString());
      devices.put(part, device);
      // It may be on its way for somebody else.
      start(part);
    }
  }

  private String device(Part part) {
    return requireNonNull(devices.get(part));
  }

  private String start(Part part) {
    moving.put(device(part), 0.0);
    return device(part);
  }
}
