package corral.rule;

import corral.config.Rule;
import corral.metrics.Counter;
import corral.metrics.RuleStats;

/** A rule in force: its settings, its counters, and how long its loads usually take. */
public final class ActiveRule {
  public final Rule settings;
  public final RuleStats stats;

  /** False in observe mode, where Corral counts and changes nothing. */
  public final boolean protects;

  /** A moving average, or 0 before the first load. A lost update does no harm. */
  private volatile long usualLoadNanos;

  public ActiveRule(Rule settings, RuleStats stats, boolean protects) {
    this.settings = settings;
    this.stats = stats;
    this.protects = protects;
  }

  public String name() {
    return settings.name();
  }

  public long usualLoadNanos() {
    return usualLoadNanos;
  }

  public void loadTook(long nanos) {
    long usual = usualLoadNanos;
    usualLoadNanos = usual == 0 ? nanos : (usual + nanos) / 2;
  }

  /** A caller was handed a miss. Where a loader is named, its calls are counted instead. */
  public void countHandedMiss() {
    if (settings.loaders().isEmpty()) {
      stats.count(Counter.LOADS);
    }
  }
}
