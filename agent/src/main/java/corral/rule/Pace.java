package corral.rule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Arrays;

/** How long loads usually take, and so when a flight is late; and the budget for late flights. */
public final class Pace {
  private static final int SAMPLES = 9;
  private static final int ENOUGH_SAMPLES = 3;
  private static final int LATE_FACTOR = 3;
  private static final long LEAST_LATE_NANOS = MILLISECONDS.toNanos(100);
  private static final long UNKNOWN_LATE_NANOS = SECONDS.toNanos(1);
  private static final long LEAST_LINE_NANOS = MILLISECONDS.toNanos(20);
  private static final int MAX_EXTRA_LOADS = 10;
  private static final long OVER_BUDGET_NANOS = SECONDS.toNanos(1);

  @GuardedBy("this")
  private final long[] latest = new long[SAMPLES];

  @GuardedBy("this")
  private long samples;

  @GuardedBy("this")
  private long usualNanos;

  @GuardedBy("this")
  private long quickestNanos;

  @GuardedBy("this")
  private int extraLoads;

  @GuardedBy("this")
  private long lastExtraAt;

  @GuardedBy("this")
  private long lineNanos = LEAST_LINE_NANOS;

  /** Whose budget it draws on. */
  private final Pace whole;

  public Pace() {
    this.whole = this;
  }

  /** For some of another's loads, which are timed apart once there are enough of them. */
  public Pace(Pace whole) {
    this.whole = whole;
  }

  public boolean isPartOf(Pace other) {
    return whole == other;
  }

  public void loadTook(long nanos) {
    synchronized (this) {
      latest[(int) (samples++ % SAMPLES)] = nanos;
      long[] sorted = Arrays.copyOf(latest, (int) Math.min(samples, SAMPLES));
      Arrays.sort(sorted);
      usualNanos = sorted[sorted.length / 2];
      quickestNanos = samples < ENOUGH_SAMPLES ? 0 : sorted[0];
    }
    if (whole != this) {
      whole.loadTook(nanos);
    }
  }

  /** The median of the latest loads, or 0 before the first. */
  public synchronized long usualNanos() {
    return usualNanos;
  }

  /** The shortest of the latest loads, or 0 until there are enough to go by. */
  public synchronized long quickestNanos() {
    return quickestNanos;
  }

  public synchronized long lateNanos(ActiveRule rule) {
    if (rule.settings.lateAfterNanos() > 0) {
      return rule.settings.lateAfterNanos();
    }
    if (samples < ENOUGH_SAMPLES) {
      return whole == this ? UNKNOWN_LATE_NANOS : whole.lateNanos(rule);
    }
    return Math.max(LEAST_LATE_NANOS, LATE_FACTOR * usualNanos());
  }

  /** How long leaders may be in line for a lock or a pool before a waiter is let past them. */
  public synchronized long lineNanos() {
    return lineNanos;
  }

  /** A waiter was let past a line. That has paid if it filled ahead of those who stood there. */
  public synchronized void linePassed(boolean paid, ActiveRule rule) {
    lineNanos =
        Math.max(LEAST_LINE_NANOS, Math.min(lateNanos(rule), paid ? lineNanos / 2 : 2 * lineNanos));
  }

  /**
   * Past the budget there is still one a second, or a deadlock could use it up for good. Nor does
   * it count while all who were let in are still in line.
   */
  public boolean startExtraLoad(long now, boolean noneIsRunning) {
    return whole.takeFromBudget(now, noneIsRunning);
  }

  public void endExtraLoad() {
    whole.returnToBudget();
  }

  private synchronized boolean takeFromBudget(long now, boolean noneIsRunning) {
    if (!noneIsRunning && extraLoads >= MAX_EXTRA_LOADS && now - lastExtraAt < OVER_BUDGET_NANOS) {
      return false;
    }
    extraLoads++;
    lastExtraAt = now;
    return true;
  }

  private synchronized void returnToBudget() {
    extraLoads--;
  }
}
