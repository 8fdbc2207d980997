package corral.simulation;

import corral.support.Clock;
import corral.testing.Jvm;
import java.util.ArrayDeque;
import java.util.Queue;

/** A JVM that can be paused or killed. Its timers and its replies wait while it is paused. */
final class Machine implements Clock {
  final String name;
  final Jvm jvm;

  private final World world;
  private final Queue<Runnable> dueTimers = new ArrayDeque<>();
  private final Queue<Runnable> dueReplies = new ArrayDeque<>();
  private boolean paused;
  private boolean dead;
  private long pausedMillis;
  private int timers;

  Machine(World world, int number, String... settings) {
    this.world = world;
    this.name = "jvm" + number;
    this.jvm =
        new Jvm(this, number, new Link(world, this, Link.Listener.NONE, any -> true), settings);
  }

  @Override
  public long nanos() {
    return world.clock.nanos();
  }

  @Override
  public Timer after(long nanos, Runnable task) {
    Alarm alarm = new Alarm(task);
    Timer timer = world.clock.after(nanos, () -> run(alarm, dueTimers));
    return () -> {
      alarm.disarm();
      timer.cancel();
    };
  }

  /** The host's own code goes on after so long. */
  void later(long millis, Runnable work) {
    world.clock.afterMillis(millis, () -> run(work, dueTimers));
  }

  void receive(Runnable reply) {
    run(reply, dueReplies);
  }

  void pause(long millis) {
    if (!paused) {
      world.note(name + " pauses for " + millis + " ms");
      paused = true;
      world.clock.afterMillis(millis, () -> resume(millis));
      world.busyFor(millis);
    }
  }

  void crash() {
    world.note(name + " crashes");
    dead = true;
  }

  boolean isDead() {
    return dead;
  }

  /** The sum of the pauses that are over. */
  long pausedMillis() {
    return pausedMillis;
  }

  /** Those of Corral's that have neither run nor been cancelled. */
  int timers() {
    return timers;
  }

  private void run(Runnable work, Queue<Runnable> due) {
    if (paused) {
      due.add(work);
    } else if (!dead) {
      work.run();
    }
  }

  /** Threads wake in any order, so a timeout may beat a reply that came before it. */
  private void resume(long millis) {
    paused = false;
    pausedMillis += millis;
    while (!dead && !(dueTimers.isEmpty() && dueReplies.isEmpty())) {
      boolean timer = dueReplies.isEmpty() || (!dueTimers.isEmpty() && world.chance(0.5));
      (timer ? dueTimers : dueReplies).remove().run();
    }
  }

  private final class Alarm implements Runnable {
    private final Runnable task;
    private boolean armed = true;

    Alarm(Runnable task) {
      this.task = task;
      timers++;
    }

    void disarm() {
      timers -= armed ? 1 : 0;
      armed = false;
    }

    @Override
    public void run() {
      if (armed) {
        disarm();
        task.run();
      }
    }
  }
}
