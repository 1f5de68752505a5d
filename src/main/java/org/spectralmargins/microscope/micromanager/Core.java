package org.spectralmargins.microscope.micromanager;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.WorkFailedException;

/**
 * The methods of {@code mmcorej.CMMCore} that are used here. That class belongs to the user's
 * install and lives in a class loader of its own, so it is bound by name at run time.
 */
public interface Core {
  /** The label under which the core lists itself among the devices. */
  String ITSELF = "Core";

  /** A preset, as {@code mmcorej.Configuration}. */
  interface Preset {
    long size();

    Setting getSetting(long index);
  }

  /** A line of a preset, as {@code mmcorej.PropertySetting}. */
  interface Setting {
    String getDeviceLabel();

    String getPropertyName();

    String getPropertyValue();
  }

  /** Binds a {@code CMMCore}. What it throws becomes a {@link WorkFailedException}. */
  static Core of(Object core) {
    return bind(Core.class, core);
  }

  String getVersionInfo();

  void loadSystemConfiguration(String file);

  void unloadAllDevices();

  Iterable<String> getLoadedDevices();

  String getDeviceDescription(String device);

  String getCameraDevice();

  String getXYStageDevice();

  String getFocusDevice();

  String getShutterDevice();

  void setCameraDevice(String device);

  boolean deviceBusy(String device);

  void stop(String device);

  double getXPosition(String stage);

  double getYPosition(String stage);

  void setXYPosition(String stage, double x, double y);

  double getPosition(String drive);

  void setPosition(String drive, double z);

  boolean isContinuousFocusEnabled();

  void enableContinuousFocus(boolean on);

  void setShutterDevice(String device);

  void setAutoShutter(boolean on);

  void setShutterOpen(String shutter, boolean open);

  boolean getShutterOpen(String shutter);

  Iterable<String> getStateLabels(String device);

  void setStateLabel(String device, String label);

  Iterable<String> getAvailableConfigGroups();

  Iterable<String> getAvailableConfigs(String group);

  Preset getConfigData(String group, String preset);

  void setConfig(String group, String preset);

  boolean hasProperty(String device, String property);

  String getProperty(String device, String property);

  void setProperty(String device, String property, String value);

  double getPixelSizeUm();

  Iterable<Double> getPixelSizeAffine();

  long getImageWidth();

  long getImageHeight();

  long getImageBitDepth();

  long getNumberOfComponents();

  long getNumberOfCameraChannels();

  double getExposure();

  void setExposure(double milliseconds);

  void snapImage();

  Object getImage(long channel);

  void startSequenceAcquisition(int frames, double intervalMs, boolean stopOnOverflow);

  boolean isSequenceRunning();

  void stopSequenceAcquisition();

  int getRemainingImageCount();

  boolean isBufferOverflowed();

  Object popNextImage();

  void startContinuousSequenceAcquisition(double intervalMs);

  Object getLastImage();

  void clearCircularBuffer();

  private static <T> T bind(Class<T> type, Object target) {
    Map<Method, Method> methods = new HashMap<>();
    for (Method ours : type.getMethods()) {
      try {
        if (!Modifier.isStatic(ours.getModifiers())) {
          methods.put(ours, target.getClass().getMethod(ours.getName(), ours.getParameterTypes()));
        }
      } catch (NoSuchMethodException e) {
        throw new BadInputException(
            "This Micro-Manager lacks " + ours.getName() + "; version 2.0 is needed.", e);
      }
    }
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                Object result = methods.getOrDefault(method, method).invoke(target, arguments);
                Class<?> returned = method.getReturnType();
                return returned.getEnclosingClass() == Core.class ? bind(returned, result) : result;
              } catch (InvocationTargetException e) {
                String reason = String.valueOf(requireNonNull(e.getCause()).getMessage());
                throw new WorkFailedException(
                    "Micro-Manager reports: " + reason.strip().replaceAll("\\s+", " "), e);
              }
            }));
  }
}
