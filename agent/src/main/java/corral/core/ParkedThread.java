package corral.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import corral.core.flight.Miss;
import corral.metrics.Fallback;
import corral.spi.PoolHeadroom;
import corral.support.Clock;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a blocking caller's steps on its own thread, which is parked between them. */
final class ParkedThread implements Executor {
  private static final long FIRST_TENDING_NANOS = MILLISECONDS.toNanos(20);
  private static final long LONGEST_TENDING_NANOS = MILLISECONDS.toNanos(100);

  private final Thread thread = Thread.currentThread();
  private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();

  /** Run while it is set: less often as a wait goes on, since each time wakes the thread. */
  private @Nullable Runnable tending;

  private @Nullable Runnable leavePool;

  private Object awaited = this;

  @Override
  public void execute(Runnable step) {
    steps.add(step);
    if (Thread.currentThread() != thread) {
      LockSupport.unpark(thread);
    }
  }

  /**
   * The thread holds a pooled connection, which a leader may need. False if there is no room for it
   * to wait until that end; then, or if that comes to be so later, its wait is stopped.
   */
  boolean makeRoom(PoolHeadroom pool, Future<?> end, Miss.Source caller, Runnable stopWaiting) {
    Runnable noRoom =
        () -> {
          tending = null;
          caller.count(Fallback.POOL_FULL);
          stopWaiting.run();
        };
    if (!pool.enter(end)) {
      noRoom.run();
      return false;
    }
    leavePool = () -> pool.leave(end);
    tending =
        () -> {
          if (!pool.tend()) {
            noRoom.run();
          }
        };
    return true;
  }

  /** Until its next step, a thread dump names this flight or permit as what it is parked for. */
  void waitsInLineFor(Object turn) {
    awaited = turn;
  }

  void leavePool() {
    Runnable leave = leavePool;
    leavePool = null;
    tending = null;
    if (leave != null) {
      leave.run();
    }
  }

  /** False if the deadline or an interrupt came first. The thread then stays interrupted. */
  boolean runUntil(Future<?> done, long deadline, Clock clock) {
    long untilTending = FIRST_TENDING_NANOS;
    while (!done.isDone()) {
      Runnable step = steps.poll();
      long left = deadline - clock.nanos();
      if (step != null) {
        awaited = this;
        step.run();
        untilTending = FIRST_TENDING_NANOS;
      } else if (left <= 0 || thread.isInterrupted()) {
        return false;
      } else {
        if (tending != null) {
          tending.run();
        }
        // Tending may itself have parked, and used up the wake-up.
        if (steps.isEmpty()) {
          LockSupport.parkNanos(awaited, tending == null ? left : Math.min(left, untilTending));
          untilTending = Math.min(LONGEST_TENDING_NANOS, 2 * untilTending);
        }
      }
    }
    return true;
  }
}
