package corral.core.flight;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import corral.spi.Lease;
import corral.spi.LeaseView;
import corral.spi.Mark;
import corral.spi.Need;
import corral.spi.Swap;
import corral.support.Clock;

/**
 * What one flight knows of its lease, and the swaps that follow from that. Its flight guards it.
 */
final class KnownLease {
  private static final long LEAST_CHECK_NANOS = MILLISECONDS.toNanos(10);

  /** A leader that waits for a permit says so each second, unless its JVM is gone. */
  private static final long QUEUED_NANOS = SECONDS.toNanos(3);

  private final Miss opener;
  private final Clock clock;

  /** The latest view that showed the flight to be on. */
  LeaseView view = new LeaseView(false, null, 0, false, -1, Mark.NONE);

  /** The view's lease or, where the store has lost that, what it would be. */
  Lease lease = Lease.open(Lease.NONE, 0);

  /** The deletes that the flight began after. */
  String epoch = Mark.NONE.epoch();

  /** When the newest leader was handed its miss. */
  long newestAt;

  KnownLease(Miss opener, Clock clock) {
    this.opener = opener;
    this.clock = clock;
    this.newestAt = clock.nanos();
  }

  /** Takes in a view of this flight. True if it shows a leader who is newer than any before. */
  boolean update(LeaseView seen) {
    Lease found = seen.lease;
    boolean newLeader = found != null && !found.newest().equals(lease.newest());
    boolean restarted = found != null && found.restarts() != lease.restarts();
    view = seen;
    lease = found == null ? lease : found;
    newestAt =
        newLeader || restarted ? clock.nanos() - MILLISECONDS.toNanos(seen.ageMillis) : newestAt;
    return newLeader;
  }

  /** Whether the flight is still on, as far as this view tells. */
  boolean isOnIn(LeaseView seen) {
    Lease found = seen.lease;
    return !seen.mark.overtakes(epoch)
        && (found == null
            || (found.flight().equals(lease.flight())
                && (found.isOpen() || found.state == Lease.State.VACANT)));
  }

  boolean cameAfter(String delete) {
    return epoch.contains(" " + delete + " ");
  }

  long sinceNewestNanos() {
    return clock.nanos() - newestAt;
  }

  /** A vacant flight needs a leader at once. */
  long nanosUntilLate() {
    return lease.isOpen() ? patienceNanos() - sinceNewestNanos() : 0;
  }

  /** Until it is next worth looking whether its leaders are loading at all. */
  long nanosUntilCheck() {
    long step = Math.max(LEAST_CHECK_NANOS, opener.pace.lateNanos(opener.rule));
    return Math.min(nanosUntilLate(), step - sinceNewestNanos() % step);
  }

  /** Whether the newest leader has had the time that a load takes. */
  boolean isNewestLate() {
    return sinceNewestNanos() >= opener.pace.lateNanos(opener.rule);
  }

  /** Lets this token lead: beside a leader who is late, or in the place of one who is gone. */
  Swap admitting(String token) {
    boolean late = lease.isOpen();
    long age =
        lease.pickedAtMillis()
            + NANOSECONDS.toMillis(Math.min(patienceNanos(), sinceNewestNanos()));
    Swap swap =
        to(late ? lease.picked(token, age) : lease.takenOver(token, Flights.life(opener.rule)));
    swap.unlessPresent = opener.need != Need.COLLECTION || !late;
    swap.enlisted = token;
    return swap;
  }

  /**
   * Records that this leader has left with no fill.
   *
   * @param awaited whether anyone in this JVM waits for it
   * @param shared whether the store can remember "not found"
   */
  Swap leaving(Leader leader, Leader.Exit exit, boolean awaited, boolean shared) {
    Swap swap = to(after(leader, exit, awaited, shared));
    swap.unlessPresent = exit != Leader.Exit.WROTE;
    return swap;
  }

  Swap to(Lease next) {
    Swap swap = new Swap(opener.entry, opener.need);
    swap.expected = view.lease;
    swap.next = next;
    swap.epoch = epoch;
    return swap;
  }

  private Lease after(Leader leader, Leader.Exit exit, boolean awaited, boolean shared) {
    switch (exit) {
      case WROTE:
        return lease.ending(Lease.State.FILLED, NANOSECONDS.toMillis(leader.ageNanos()));
      case DELETED:
        return lease.ending(Lease.State.DELETED, 0);
      case LOST_FROM_SIGHT:
      case SOURCE_FAILS:
        return lease.ending(Lease.State.FAILED, 0);
      case FAILED:
      case GAVE_UP:
        return lease.without(leader.token, exit == Leader.Exit.FAILED);
      default:
        // A store that has lost the lease may have lost the mark of a delete too.
        if (exit == Leader.Exit.NOT_FOUND && shared && view.lease != null) {
          return lease.absent(leader.absentCall, opener.rule.settings.negativeTtlMillis());
        }
        long pause = Breaker.Reason.NOTHING_TO_CACHE.openMillisAfter(lease.lastPauseMillis());
        return lease.empty(awaited || lease.state == Lease.State.AWAITED ? pause : 0);
    }
  }

  /** So that the flight's age doubles from one leader to the next. */
  private long patienceNanos() {
    long least = Math.max(opener.lateNanos(), lease.isQueued() ? QUEUED_NANOS : 0);
    return Math.max(least, MILLISECONDS.toNanos(lease.pickedAtMillis()));
  }
}
