package corral.core.scope;

import static java.util.Objects.requireNonNull;

import corral.core.flight.Breaker;
import corral.core.flight.Flights;
import corral.metrics.Fallback;
import corral.spi.Entry;
import corral.support.EventLoops;
import org.jspecify.annotations.Nullable;

/** The one place that answers "may this caller wait?". The first row that applies refuses it. */
public final class WaitPolicy {
  private interface Test {
    boolean applies(Origin origin, Entry entry);
  }

  /** One reason not to wait. */
  public static final class Refusal {
    public final Fallback cause;

    /** Whether the caller still claims the lease, and so may lead others. */
    public final boolean claims;

    private final Test test;

    private Refusal(Fallback cause, boolean claims, Test test) {
      this.cause = cause;
      this.claims = claims;
      this.test = test;
    }
  }

  /** For a timeout that only a module can see. */
  public static final Refusal TIMED =
      new Refusal(Fallback.GUARDED_READ, false, (origin, entry) -> true);

  /** For a caller whom a module knows to be inside a store's lock, or to have no way to wait. */
  public static final Refusal UNPARKABLE =
      new Refusal(Fallback.CANNOT_BLOCK, true, (origin, entry) -> true);

  private final Flights flights;
  private final Refusal ownChange = new Refusal(Fallback.OWN_CHANGE, true, this::isOwnChange);

  private final Refusal[] table = {
    new Refusal(Fallback.READ_AFTER_HIT, false, WaitPolicy::followsHit),
    new Refusal(Fallback.DELETED_OFTEN, false, this::isDeletedOften),
    new Refusal(Fallback.NEVER_FILLS, false, this::hasNothingToCache),
    ownChange,
    new Refusal(Fallback.ALWAYS_RUNS, true, WaitPolicy::runsAfterHit),
    new Refusal(Fallback.HOLDS_LEASE, true, (origin, entry) -> origin.misses.holdsLease(origin)),
    new Refusal(Fallback.CANNOT_BLOCK, true, WaitPolicy::cannotBlock),
    new Refusal(Fallback.GUARDED_READ, true, (origin, entry) -> origin.health.readsAlone),
    new Refusal(Fallback.SITE_PAUSED, true, (origin, entry) -> origin.health.isPaused()),
  };

  /** It takes a stack, so it is asked only of a caller who has somebody to wait for. */
  private final Refusal guarded =
      new Refusal(
          Fallback.GUARDED_READ,
          true,
          (origin, entry) -> origin.caller != null && origin.isGuarded());

  public WaitPolicy(Flights flights) {
    this.flights = flights;
  }

  /** Null if the caller may wait, as far as can be told at no cost. On the reader's thread. */
  public @Nullable Refusal atMiss(Origin origin, Entry entry) {
    for (Refusal row : table) {
      if (row.test.applies(origin, entry)) {
        return row;
      }
    }
    return null;
  }

  /** For an entry that a batch has found. After a wait it would be read again too. */
  public @Nullable Refusal atHit(Origin origin, Entry entry) {
    return isOwnChange(origin, entry) ? ownChange : null;
  }

  /** The last word, for a caller whom {@link #atMiss} has not refused. */
  public @Nullable Refusal beforeWait(Origin origin, Entry entry) {
    return guarded.test.applies(origin, entry) ? guarded : null;
  }

  /**
   * Whether this thread may wait ahead of its read. Under another tenant, say, a guess is wrong,
   * and the real entry may be one that it has changed.
   */
  boolean mayWaitOnAGuess() {
    return !Caller.current().mayHaveChanged(FailedRead.UNKNOWN_ENTRY, flights.clock.nanos());
  }

  /** Whether it can be kept waiting for a permit. Those who may not wait for a leader often can. */
  public boolean mayQueue(Origin origin) {
    return !origin.health.readsAlone
        && (origin.caller == null || (EventLoops.mayBlock() && !origin.isGuarded()));
  }

  /** Such a caller must not be given what was found out without it, in any way. */
  public boolean isOwnChange(Origin origin, Entry entry) {
    SiteScope scope = origin.scope;
    RecentChanges changes =
        origin.caller != null ? origin.caller.changes : requireNonNull(scope).callersChanges;
    return (changes != null && changes.contains(entry, flights.clock.nanos()))
        || (origin.caller == null
            && origin.misses.writes.wroteSince(0, EntryHashes.of(entry.whole())));
  }

  private boolean isDeletedOften(Origin origin, Entry entry) {
    return flights.breaker.isOpen(Breaker.Reason.DELETED_OFTEN, entry.whole());
  }

  private boolean hasNothingToCache(Origin origin, Entry entry) {
    return flights.breaker.isOpen(Breaker.Reason.NOTHING_TO_CACHE, entry);
  }

  private static boolean followsHit(Origin origin, Entry entry) {
    Caller caller = origin.caller;
    if (caller == null) {
      return origin.misses.lastHit == EntryHashes.of(entry);
    }
    SiteCall call = caller.callFor(origin.health.rule);
    return call != null && caller.hasHit(call, EntryHashes.of(entry));
  }

  private static boolean runsAfterHit(Origin origin, Entry entry) {
    Site site = origin.site();
    return site != null && site.caching != null && site.caching.runsAfterHit;
  }

  private static boolean cannotBlock(Origin origin, Entry entry) {
    return origin.caller != null && !origin.caller.mayPark(origin.site());
  }
}
