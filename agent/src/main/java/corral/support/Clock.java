package corral.support;

import org.jspecify.annotations.Nullable;

/** Time and timers, injected so that tests never sleep. */
public interface Clock {
  /** A task that has not run yet. */
  interface Timer {
    void cancel();
  }

  /** Like {@link System#nanoTime}: only differences mean anything. */
  long nanos();

  /** Runs the task later, on a thread that all timers share, so it must not block. */
  Timer after(long nanos, Runnable task);

  /** Gives null, for the field that held it. */
  static @Nullable Timer cancel(@Nullable Timer timer) {
    if (timer != null) {
      timer.cancel();
    }
    return null;
  }
}
