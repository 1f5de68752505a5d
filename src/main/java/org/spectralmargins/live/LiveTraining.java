package org.spectralmargins.live;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.data.SlideFiles;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.network.dense.LiveNetwork;
import org.spectralmargins.report.MarginReport;

/**
 * A dataset that is being painted, and the network that learns from it. Its changes are made from
 * one thread, and may take a moment; {@link #state} returns at once, to any thread.
 */
public final class LiveTraining implements AutoCloseable {
  private final PaintedDataset dataset;
  private final int positive;
  private final LiveNetwork.Settings settings;
  private final Deque<Edit> edits = new ArrayDeque<>();
  private final Map<Integer, Strokes> strokes = new ConcurrentHashMap<>();
  private volatile Listener listener = failure -> {};
  private volatile State state;
  private Teacher teacher;
  private @Nullable Path modelFile;

  /** Hears from any thread. */
  @FunctionalInterface
  public interface Listener {
    /** The network has stopped for good. The labels are safe. */
    void failed(Throwable failure);

    /** There is something new to draw. */
    default void changed() {}
  }

  /** All that a window shows, but for the strokes. */
  public record State(
      List<String> classes, List<Slide> slides, LiveNetwork network, Preview preview) {}

  private record Edit(int slide, Strokes before, Rectangle2D place) {}

  /** Starts learning from what the dataset holds. It must have a slide, and the classes its own. */
  public LiveTraining(
      PaintedDataset dataset, List<String> classes, int positive, LiveNetwork.Settings settings) {
    this.dataset = dataset;
    this.positive = positive;
    this.settings = settings;
    start(classes);
  }

  public void listen(Listener next) {
    listener = next;
  }

  public State state() {
    return state;
  }

  public PaintedDataset dataset() {
    return dataset;
  }

  public int positive() {
    return positive;
  }

  /** None until {@link #open} has read them. */
  public Optional<Strokes> strokes(int slide) {
    return Optional.ofNullable(strokes.get(slide));
  }

  public Color colorOf(String className) {
    return Palette.ofClass(ClassNames.indexOf(state.classes, className));
  }

  /** Gets a slide ready to be painted on. */
  public Strokes open(int slide) {
    Slide chosen = state.slides.get(slide);
    return strokes.computeIfAbsent(
        slide, absent -> Strokes.of(chosen.labels(), Extent.of(chosen.image()), cellPx(slide)));
  }

  /** Refuses a slide that the network cannot take, and returns the place of any other. */
  public int add(Supplier<SlideFiles> files, Cube image) {
    state.network.see(image);
    int slide = dataset.add(files.get(), image);
    publish();
    return slide;
  }

  public void setPatient(int slide, String patient) {
    dataset.setPatient(slide, patient);
    publish();
  }

  /** The network has an output for each class, so it starts afresh. */
  public void addClass(String name) {
    if (name.isBlank()
        || ClassNames.isAutomatic(name)
        || ClassNames.indexOf(state.classes, name) >= 0) {
      throw new BadInputException("A new class needs a name of its own.");
    }
    stop();
    start(Stream.concat(state.classes.stream(), Stream.of(name.strip())).toList());
  }

  /** Gives what was drawn to a class, or to none. It is saved when this returns. */
  public void paint(int slide, @Nullable String className, List<Outline> drawn) {
    Geometry area = Strokes.areaOf(drawn, cellPx(slide));
    Envelope box = area.getEnvelopeInternal();
    Edit edit =
        new Edit(
            slide,
            open(slide),
            new Rectangle2D.Double(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight()));
    if (!area.isEmpty()) {
      apply(edit, edit.before.with(className, area));
      edits.push(edit);
    }
  }

  /** Takes back the last stroke, and returns its slide. */
  public OptionalInt undo() {
    Edit last = edits.peek();
    if (last == null) {
      return OptionalInt.empty();
    }
    apply(last, last.before);
    return OptionalInt.of(edits.pop().slide);
  }

  /** Saves the network beside the dataset, over no file but the one that it was last saved in. */
  public Path saveModel(Progress progress) {
    Path file = Objects.requireNonNullElseGet(modelFile, dataset::unusedModel);
    modelFile =
        teacher.betweenSteps(
            () -> {
              Output.file(file, List.of()).write(model(progress)::save);
              return file;
            });
    return file;
  }

  public MarginReport margin(int slide, double threshold, Progress progress) {
    Cube image = state.slides.get(slide).image();
    return teacher.betweenSteps(
        () ->
            new MarginReport(
                Detection.of(image, model(progress).model(), threshold, true, progress),
                List.of()));
  }

  private void stop() {
    teacher.close();
    state.preview.close();
    state.network.close();
  }

  @Override
  public void close() {
    stop();
    dataset.close();
  }

  private void start(List<String> classes) {
    Dataset slides = dataset.dataset();
    LiveNetwork network = new LiveNetwork(slides, classes, positive, settings);
    teacher = new Teacher(network, failure -> listener.failed(failure));
    Preview preview =
        new Preview(network, () -> listener.changed(), failure -> listener.failed(failure));
    state = new State(classes, slides.slides(), network, preview);
    slides.unreserved().slides().forEach(slide -> teacher.relabel(slide, null));
    listener.changed();
  }

  private void apply(Edit edit, Strokes next) {
    Slide saved = dataset.save(edit.slide, next, this::colorOf);
    strokes.put(edit.slide, next);
    if (saved.role() != Slide.Role.TEST) {
      state.preview.favour(edit.place);
      teacher.relabel(saved, edit.place);
    }
    publish();
  }

  private void publish() {
    state = new State(state.classes, dataset.dataset().slides(), state.network, state.preview);
    listener.changed();
  }

  private Trained model(Progress progress) {
    return state.network.asModel(dataset.dataset().unreserved(), progress);
  }

  private double cellPx(int slide) {
    return state.network.see(state.slides.get(slide).image()).finestCellPx();
  }
}
