package org.spectralmargins.imagej;

import ij.IJ;
import ij.WindowManager;
import ij.gui.GUI;
import ij.plugin.frame.PlugInFrame;
import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.event.InputEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JRootPane;
import javax.swing.SwingUtilities;
import org.spectralmargins.commands.acquire.AcquireMuellerImage;
import org.spectralmargins.commands.acquire.LiveView;
import org.spectralmargins.commands.acquire.MeasurePixelSize;
import org.spectralmargins.commands.acquire.ScanSlide;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Failure;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.scan.ScanSettings;
import org.spectralmargins.scan.live.LiveMicroscope;
import org.spectralmargins.scan.live.LiveScene;
import org.spectralmargins.scan.live.Marks;

/** Live View's window. It lives on the event thread, and only asks things of the microscope. */
final class LiveWindow extends PlugInFrame implements LiveMicroscope.Listener, LivePanel.Actions {
  private static final String TITLE = new CommandSpec(LiveView.class).title();

  /** In shares of the view. A large step leaves an overlap, as a scan does. */
  private static final double SMALL_STEP = 0.1;

  private static final double LARGE_STEP = 1 - ScanSettings.DEFAULT_OVERLAP;

  /** In steps of the search for focus, each about a depth of field. */
  private static final double FINE_FOCUS = 0.25;

  private static final double COARSE_FOCUS = 2;

  private final transient View.Live start;
  private final transient LiveMicroscope live;
  private final LiveCanvas canvas;
  private final LivePanel panel;
  private final AtomicBoolean isStale = new AtomicBoolean();

  private LiveWindow(View.Live start) {
    super(TITLE);
    this.start = start;
    this.live = start.microscope();
    this.canvas = new LiveCanvas(live.scene(), live.settings().polarimeter().isPresent());
    this.panel = new LivePanel(live, this);
  }

  /** Returns once the window is there, so that a macro's next line finds it. */
  static void open(View.Live start) {
    CompletableFuture.runAsync(
            () -> new LiveWindow(start).begin(),
            EventQueue.isDispatchThread() ? Runnable::run : EventQueue::invokeLater)
        .join();
  }

  private void begin() {
    JRootPane root = new JRootPane();
    root.getContentPane().add(canvas, BorderLayout.CENTER);
    root.getContentPane().add(panel, BorderLayout.EAST);
    add(root);
    canvas.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            canvas.requestFocusInWindow();
            if (SwingUtilities.isLeftMouseButton(event) && event.getClickCount() == 1) {
              canvas.offsetAt(event.getPoint()).ifPresent(by -> live.moveBy(by.getX(), by.getY()));
            }
          }
        });
    canvas.addMouseWheelListener(event -> focusBy(-event.getPreciseWheelRotation(), event));
    canvas.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            press(event);
          }
        });
    panel.say(advice());
    pack();
    refresh();
    GUI.centerOnImageJScreen(this);
    WindowManager.addWindow(this);
    setVisible(true);
    canvas.requestFocusInWindow();
    live.start(this);
  }

  private String advice() {
    if (live.settings().polarimeter().isPresent()) {
      return "";
    }
    return start.model().isPresent()
        ? "Mark blank glass, and the model will tint the field. Then mark two opposite corners, and"
            + " scan."
        : "Mark blank glass and two opposite corners, and scan.";
  }

  private void press(KeyEvent key) {
    double step = key.isShiftDown() ? LARGE_STEP : SMALL_STEP;
    double across = Math.rint(step * canvas.shown().width());
    double down = Math.rint(step * canvas.shown().height());
    switch (key.getKeyCode()) {
      case KeyEvent.VK_LEFT -> live.moveBy(-across, 0);
      case KeyEvent.VK_RIGHT -> live.moveBy(across, 0);
      case KeyEvent.VK_UP -> live.moveBy(0, -down);
      case KeyEvent.VK_DOWN -> live.moveBy(0, down);
      case KeyEvent.VK_PAGE_UP -> focusBy(1, key);
      case KeyEvent.VK_PAGE_DOWN -> focusBy(-1, key);
      case KeyEvent.VK_ESCAPE -> {
        live.stop();
        if (live.scene().isLent()) {
          IJ.setKeyDown(KeyEvent.VK_ESCAPE);
        }
      }
      default -> {}
    }
  }

  private void focusBy(double notches, InputEvent event) {
    live.focusBy(
        notches
            * live.settings().focus().stepUm()
            * (event.isShiftDown() ? COARSE_FOCUS : FINE_FOCUS));
  }

  @Override
  public void measurePixels() {
    ask(MeasurePixelSize.class, Map.of());
  }

  @Override
  public void takeMuellerImage() {
    ask(AcquireMuellerImage.class, Map.of());
  }

  @Override
  public void scan() {
    Marks marks = live.scene().marks();
    if (marks.corners().size() < 2) {
      panel.say("Mark two opposite corners of the area first.");
      return;
    }
    Map<String, String> values = new HashMap<>();
    Stream.of("columns", "rows", "overview", "roi", "positions")
        .forEach(key -> values.put(key, ""));
    values.put(
        "corners",
        marks.corners().stream().map(Travel.Place::text).collect(Collectors.joining(" ")));
    values.put("blank", marks.blank().map(Travel.Place::text).orElse(""));
    start.model().ifPresent(file -> values.put("model", file.getPath()));
    ask(ScanSlide.class, values);
  }

  /** Opens a command's own dialog, for this microscope where it stands. */
  private static void ask(Class<? extends MarginsCommand> type, Map<String, String> values) {
    CommandSpec command = new CommandSpec(type);
    CommandDialog.prefill(command, Map.of("microscope", "", "seed", "", "x", "", "y", ""));
    CommandDialog.prefill(command, values);
    IJ.doCommand(command.label());
  }

  @Override
  public void edited() {
    canvas.requestFocusInWindow();
  }

  /** However fast the frames come, at most one waits for the event thread. */
  @Override
  public void changed() {
    if (!isStale.getAndSet(true)) {
      EventQueue.invokeLater(this::refresh);
    }
  }

  private void refresh() {
    isStale.set(false);
    LiveScene scene = live.scene();
    canvas.display(scene);
    panel.display(scene);
    live.setMapWidth(canvas.pictureWidth());
  }

  @Override
  public void say(String sentence) {
    EventQueue.invokeLater(() -> panel.say(sentence));
  }

  @Override
  public void failed(Throwable thrown) {
    Failure failure = Failure.of(thrown);
    failure.defect().ifPresent(IJ::handleException);
    if (failure.kind() == Failure.Kind.FAILED) {
      IJ.log(TITLE + ": " + failure.message());
    }
    say(failure.message());
    changed();
  }

  @Override
  public void closed() {
    EventQueue.invokeLater(this::close);
  }

  @Override
  public void close() {
    live.close();
    super.close();
  }
}
