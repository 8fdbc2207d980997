package corral.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The JVM's clock, with one timer thread that ends when no timer is left. */
public final class RealClock implements Clock {
  private static final int IDLE_MILLIS = 1500;

  private final ScheduledThreadPoolExecutor timers;

  public RealClock(String threadName) {
    timers =
        new ScheduledThreadPoolExecutor(1, Threads.workers(threadName)) {
          @Override
          protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            Threads.retireIfOld();
          }
        };
    timers.setRemoveOnCancelPolicy(true);
    timers.setKeepAliveTime(IDLE_MILLIS, MILLISECONDS);
    timers.allowCoreThreadTimeOut(true);
  }

  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public Timer after(long nanos, Runnable task) {
    Future<?> scheduled = timers.schedule(() -> Log.contain("a timer", task), nanos, NANOSECONDS);
    return () -> scheduled.cancel(false);
  }
}
