package org.spectralmargins.scan.live;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import org.spectralmargins.microscope.Position;

/**
 * What the user has asked for and the devices have yet to do. Moves add up to one, so that a slow
 * stage stops soon after the key is let go. Thread safe.
 */
final class Requests {
  private final Deque<Runnable> tasks = new ArrayDeque<>();
  private final Consumer<Position> mover;

  /** A move that may still grow. */
  private final class Move implements Runnable {
    private Position by = new Position(0, 0, 0);

    @Override
    public void run() {
      mover.accept(by);
    }
  }

  /** The mover takes a distance. */
  Requests(Consumer<Position> mover) {
    this.mover = mover;
  }

  synchronized void add(Runnable task) {
    tasks.add(task);
  }

  synchronized void move(double xUm, double yUm, double zUm) {
    if (!(tasks.peekLast() instanceof Move)) {
      tasks.add(new Move());
    }
    Move move = (Move) tasks.getLast();
    move.by = new Position(move.by.xUm() + xUm, move.by.yUm() + yUm, move.by.zUm() + zUm);
  }

  synchronized Optional<Runnable> next() {
    return Optional.ofNullable(tasks.poll());
  }

  synchronized boolean isEmpty() {
    return tasks.isEmpty();
  }

  synchronized void clear() {
    tasks.clear();
  }
}
