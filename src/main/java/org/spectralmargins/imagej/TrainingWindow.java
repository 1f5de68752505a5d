package org.spectralmargins.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.GUI;
import ij.gui.ImageWindow;
import ij.gui.PlotWindow;
import ij.io.OpenDialog;
import java.awt.EventQueue;
import java.awt.KeyEventDispatcher;
import java.awt.KeyboardFocusManager;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JFrame;
import javax.swing.JOptionPane;
import javax.swing.WindowConstants;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.commands.learn.TrainInteractively;
import org.spectralmargins.commands.margins.DetectMargins;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Failure;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.live.LiveTraining;
import org.spectralmargins.live.NewSlide;
import org.spectralmargins.live.PaintedDataset;
import org.spectralmargins.network.dense.LiveNetwork;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.windows.OpenImages;
import org.spectralmargins.windows.Pictures;
import org.spectralmargins.windows.Source;

/**
 * Train Interactively's window. It lives on the event thread, and leaves all that takes time to one
 * worker, which does it in the order that it was asked for.
 */
final class TrainingWindow extends WindowAdapter
    implements TrainingPanel.Actions, LiveTraining.Listener {
  private static final CommandSpec COMMAND = new CommandSpec(TrainInteractively.class);
  private static final int MESSAGE_MILLIS = 8000;

  private final View.Painting start;
  private final LiveTraining training;
  private final FijiFrontend fiji = new FijiFrontend(true);
  private final ExecutorService worker = Executors.newSingleThreadExecutor();
  private final JFrame frame = new JFrame(COMMAND.title());
  private final TrainingPanel panel = new TrainingPanel(this);
  private final KeyEventDispatcher keys = this::press;
  private final javax.swing.Timer clock = new javax.swing.Timer(500, tick -> describe());

  /** The window in which each slide was last painted. */
  private final Map<Integer, ImagePlus> windows = new ConcurrentHashMap<>();

  private @Nullable Easel easel;
  private int slide = -1;
  private long messageUntil;

  private TrainingWindow(View.Painting start) {
    this.start = start;
    this.training = start.training();
  }

  static void open(View.Painting start) {
    EventQueue.invokeLater(() -> new TrainingWindow(start).show());
  }

  private void show() {
    frame.add(panel);
    frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
    frame.addWindowListener(this);
    panel.follow(training);
    frame.pack();
    frame.setVisible(true);
    WindowManager.addWindow(frame);
    KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(keys);
    training.listen(this);
    clock.start();
    IJ.setTool("freeline");
    if (start.place() >= 0) {
      Optional.ofNullable(start.window()).ifPresent(window -> windows.put(start.place(), window));
    } else {
      work(() -> add(start.slide(), start.window()));
    }
    panel.select(Math.max(0, start.place()));
  }

  @Override
  public void restyle() {
    Optional.ofNullable(easel).ifPresent(Easel::repaint);
  }

  @Override
  public void undo() {
    work(
        () ->
            training.undo().ifPresent(place -> EventQueue.invokeLater(() -> panel.select(place))));
  }

  @Override
  public void addClass() {
    ask("The name of the new class:", "", training::addClass);
  }

  @Override
  public void namePatient() {
    int place = Math.max(0, slide);
    ask(
        "The patient of this slide:",
        training.state().slides().get(place).patient(),
        name -> training.setPatient(place, name));
  }

  @Override
  public void showSlide(int place) {
    work(
        () -> {
          training.open(place);
          ImagePlus window = windowOf(place);
          EventQueue.invokeLater(() -> paintIn(window, place));
        });
  }

  /** The image in front, if it is not listed yet, and otherwise a file. */
  @Override
  public void addSlide() {
    ImagePlus front = WindowManager.getCurrentImage();
    Set<String> listed = windows.values().stream().map(Source::slideOf).collect(Collectors.toSet());
    if (front != null
        && !listed.contains(Source.slideOf(front))
        && !(front.getWindow() instanceof PlotWindow)) {
      work(() -> add(start.slide().with(Source.of(front), front.changes), front));
      return;
    }
    String path = new OpenDialog("Add slide").getPath();
    if (path != null) {
      Path file = Path.of(path);
      work(
          () ->
              add(
                  start
                      .slide()
                      .with(
                          Source.of(
                              CubeFiles.open(
                                  file, start.slide().reading().hints(Hints.Purpose.IMAGE)),
                              file),
                          false),
                  null));
    }
  }

  @Override
  public void saveModel() {
    tell("Saving the model.");
    work(
        () -> {
          Path file = training.saveModel(fiji.progress());
          fiji.suggest(DetectMargins.class, "model", file);
          IJ.log(
              "%s: the model is saved as %s. %s"
                  .formatted(COMMAND.title(), file, Validation.PAINTED.caveat()));
          EventQueue.invokeLater(
              () ->
                  tell("The model is saved as " + FileNames.name(file) + ", beside the dataset."));
        });
  }

  @Override
  public void drawMargin() {
    int place = Math.max(0, slide);
    double threshold = panel.style().threshold();
    tell("Drawing the margin.");
    work(
        () -> {
          MarginReport report = training.margin(place, threshold, fiji.progress());
          Cube image = report.subject().image();
          ImagePlus window = windows.get(place);
          Source source =
              window != null && window.getWindow() != null ? Source.of(window) : Source.of(image);
          fiji.show(new CommandSpec(DetectMargins.class), Results.of(report, fiji).madeOf(source));
        });
  }

  @Override
  public void changed() {
    EventQueue.invokeLater(
        () -> {
          if (panel.follow(training)) {
            frame.pack();
          }
          restyle();
        });
  }

  @Override
  public void failed(Throwable thrown) {
    EventQueue.invokeLater(
        () -> {
          tell(
              Failure.of(thrown).message()
                  + " Your strokes are saved; open this window again to go on.");
          messageUntil = Long.MAX_VALUE;
        });
  }

  /** Strokes that wait their turn are still saved. */
  @Override
  public void windowClosed(WindowEvent event) {
    clock.stop();
    KeyboardFocusManager.getCurrentKeyboardFocusManager().removeKeyEventDispatcher(keys);
    WindowManager.removeWindow(frame);
    Optional.ofNullable(easel).ifPresent(Easel::leave);
    work(training::close);
    worker.shutdown();
  }

  private void add(NewSlide added, @Nullable ImagePlus window) {
    PaintedDataset dataset = training.dataset();
    int known = added.placeIn(dataset);
    int place =
        known >= 0
            ? known
            : training.add(() -> added.files(dataset, fiji.progress()), added.image());
    Optional.ofNullable(window).ifPresent(shown -> windows.put(place, shown));
    EventQueue.invokeLater(() -> panel.select(place));
  }

  private ImagePlus windowOf(int place) {
    Path file = training.dataset().image(place);
    Cube image = training.state().slides().get(place).image();
    ImagePlus window =
        Stream.concat(
                Stream.ofNullable(windows.get(place)),
                OpenImages.ofSlide(Source.nameOf(file)).stream())
            .filter(open -> open.getWindow() != null)
            .findFirst()
            .orElseGet(
                () ->
                    new Pictures(Source.of(image, file), fiji.progress())
                        .of(image, Optional.empty()));
    windows.put(place, window);
    if (window.getWindow() == null) {
      Pictures.show(window);
    }
    return window;
  }

  private void paintIn(ImagePlus window, int place) {
    ImageWindow shown = window.getWindow();
    if (shown == null || !frame.isDisplayable()) {
      return;
    }
    if (easel == null) {
      int right = GUI.getMaxWindowBounds(shown).x + GUI.getMaxWindowBounds(shown).width;
      frame.setLocation(
          Math.min(shown.getX() + shown.getWidth(), right - frame.getWidth()), shown.getY());
    } else {
      easel.leave();
    }
    slide = place;
    SlideLayers layers =
        new SlideLayers(training, place, panel::style, () -> EventQueue.invokeLater(this::restyle));
    easel =
        new Easel(
            window,
            layers,
            drawn -> {
              String className = panel.chosenClass();
              work(() -> training.paint(place, className, drawn));
            });
    WindowManager.setCurrentWindow(shown);
    shown.toFront();
  }

  /**
   * A digit picks a class and Ctrl+Z undoes, here and in the slide's window, before ImageJ hears of
   * it.
   */
  private boolean press(KeyEvent event) {
    Window active = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusedWindow();
    boolean isOurs =
        frame.equals(active)
            || (easel != null && active != null && active.equals(easel.window().getWindow()));
    boolean isUndo =
        event.getKeyCode() == KeyEvent.VK_Z && (event.isControlDown() || event.isMetaDown());
    if (isOurs && isUndo && event.getID() == KeyEvent.KEY_PRESSED) {
      undo();
    }
    int digit = Character.digit(event.getKeyChar(), 10);
    return isOurs && (isUndo || (digit >= 0 && panel.choose(digit)));
  }

  private void describe() {
    if (System.currentTimeMillis() < messageUntil) {
      return;
    }
    LiveNetwork network = training.state().network();
    if (easel != null && easel.window().getWindow() == null) {
      panel.select(-1);
      panel.say("Click a slide in the list to paint on it.");
    } else if (network.steps() == 0) {
      panel.say("Draw on the slide with each class. Every stroke is saved at once.");
    } else {
      panel.say(
          (network.isLearning() ? "Learning, at step %s." : "Resting after %s steps.")
                  .formatted(network.steps())
              + " Paint over what is wrong.");
    }
  }

  private void tell(String sentence) {
    panel.say(sentence);
    messageUntil = Math.max(messageUntil, System.currentTimeMillis() + MESSAGE_MILLIS);
  }

  private void ask(String question, String suggestion, Consumer<String> action) {
    String answer = JOptionPane.showInputDialog(frame, question, suggestion);
    if (answer != null && !answer.isBlank()) {
      work(() -> action.accept(answer.strip()));
    }
  }

  private void work(Runnable task) {
    worker.execute(
        () -> {
          try {
            IJ.resetEscape();
            task.run();
          } catch (RuntimeException | OutOfMemoryError e) {
            Failure failure = Failure.of(e);
            failure.defect().ifPresent(IJ::handleException);
            IJ.log(COMMAND.title() + ": " + failure.message());
            EventQueue.invokeLater(() -> tell(failure.message()));
          } finally {
            IJ.showProgress(1.0);
          }
        });
  }
}
