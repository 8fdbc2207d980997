package corral.core.permit;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import corral.core.flight.Miss;
import corral.core.flight.Waiters;
import corral.metrics.Counter;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.spi.PermitStore;
import corral.support.Clock;
import corral.support.Futures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One rule's permits in this JVM, given in the order in which they were asked for.
 *
 * <p>Under {@code fleet-loads} a permit is given only once the store has granted it. One report is
 * under way at a time: after each change, every few ms while anyone waits, and twice a second while
 * any permit is held. Where no store answers, that limit holds for this JVM alone.
 *
 * <p>Those who hold permits may need something that a caller in the queue has, such as a database
 * connection. So one that is in line for a lock or a pool {@link Lending lends} its permit. And
 * when none has come back for as long as makes a flight late, one more caller is let in.
 *
 * <p>No future is completed inside the monitor.
 */
final class Permits {
  private static final int MOST_REPORTED = 16;
  private static final long POLL_NANOS_PER_JVM = MILLISECONDS.toNanos(3);
  private static final long LONGEST_POLL_NANOS = MILLISECONDS.toNanos(100);
  private static final long RENEWAL_NANOS = MILLISECONDS.toNanos(500);

  /** Longer than any wait, so that it puts a caller ahead of all others in the fleet. */
  private static final long HEAD_OF_LINE_MILLIS = DAYS.toMillis(2);

  final FleetLink fleet;
  private final Clock clock;
  private final String jvm;
  private final Lending lender = new Lending();

  @GuardedBy("this")
  private final Set<Permit> first = new LinkedHashSet<>();

  @GuardedBy("this")
  private final Set<Permit> queue = new LinkedHashSet<>();

  /** Those in line who have not been told yet that they have to wait. */
  @GuardedBy("this")
  private final List<Permit> newcomers = new ArrayList<>();

  @GuardedBy("this")
  private final Set<Permit> holders = new LinkedHashSet<>();

  /** They load in the place of holders who cannot, and so are not among the holders. */
  @GuardedBy("this")
  private final Set<Permit> borrowers = new LinkedHashSet<>();

  @GuardedBy("this")
  private boolean lending;

  /** The latest asker's, and so the one in force. Null before the first. */
  @GuardedBy("this")
  private @Nullable ActiveRule rule;

  @GuardedBy("this")
  private long movedAt;

  @GuardedBy("this")
  private boolean watching;

  @GuardedBy("this")
  private boolean reporting;

  /** Whether the report under way is out of date already. */
  @GuardedBy("this")
  private boolean changed;

  @GuardedBy("this")
  private Clock.@Nullable Timer nextReport;

  Permits(Clock clock, String jvm) {
    this.clock = clock;
    this.jvm = jvm;
    this.fleet = new FleetLink(clock);
  }

  Permit ask(Miss miss, boolean goesFirst) {
    Permit permit = new Permit(this, miss, goesFirst, clock.nanos());
    synchronized (this) {
      rule = miss.rule;
      movedAt = holders.isEmpty() && isLineEmpty() ? permit.askedAt : movedAt;
      (goesFirst ? first : queue).add(permit);
      newcomers.add(permit);
    }
    move();
    if (!permit.turn.isDone()) {
      Clock.Timer deadline = clock.after(miss.deadline - permit.askedAt, permit::stopWaiting);
      Futures.then(
          permit.turn,
          granted -> {
            deadline.cancel();
            left(permit);
          });
      watch();
      lendLater();
    }
    return permit;
  }

  void returned(Permit permit) {
    synchronized (this) {
      if (borrowers.remove(permit)) {
        movedAt = clock.nanos();
        lender.returned(permit, movedAt);
        clock.after(0, this::lend);
      }
      if (!holders.remove(permit)) {
        return;
      }
      movedAt = clock.nanos();
    }
    move();
  }

  void dismiss() {
    line(Integer.MAX_VALUE).forEach(Permit::stopWaiting);
  }

  private void left(Permit permit) {
    synchronized (this) {
      (permit.goesFirst ? first : queue).remove(permit);
    }
    if (permit.queued.isDone()) {
      permit.miss.rule.stats.waited(clock.nanos() - permit.askedAt);
    }
  }

  /** Gives out what can be given, or asks the store for it. */
  private void move() {
    ActiveRule limited;
    PermitStore store;
    List<Permit> asking;
    int held;
    synchronized (this) {
      limited = requireNonNull(rule);
      changed = reporting;
      if (reporting) {
        return;
      }
      nextReport = Clock.cancel(nextReport);
      store = limited.settings.fleetLoads() == 0 ? null : fleet.store();
      reporting = store != null;
      held = holders.size();
      asking =
          line(
              store == null
                  ? 0
                  : Math.min(MOST_REPORTED, orNoLimit(limited.settings.maxLoads()) - held));
    }
    if (store == null) {
      admitAlone(limited);
      return;
    }
    List<Long> waited = new ArrayList<>();
    for (Permit permit : asking) {
      waited.add(
          NANOSECONDS.toMillis(clock.nanos() - permit.askedAt)
              + (permit.goesFirst ? HEAD_OF_LINE_MILLIS : 0));
    }
    Futures.whenDone(
        store.report(limited.name(), jvm, limited.settings.fleetLoads(), held, waited),
        (grant, failure) -> reported(grant, failure, asking.size()));
  }

  private void admitAlone(ActiveRule limited) {
    int most = mostAlone(limited);
    List<Permit> admitted;
    synchronized (this) {
      admitted = take(line(most - holders.size()), holders);
      if (limited.settings.fleetLoads() > 0 && !holders.isEmpty()) {
        nextReport = clock.after(RENEWAL_NANOS, this::move);
      }
    }
    if (limited.settings.fleetLoads() > 0) {
      admitted.forEach(permit -> permit.miss.source.count(Fallback.NO_FLEET_PERMIT));
    }
    admit(admitted);
    tellNewcomers();
  }

  private void reported(PermitStore.@Nullable Grant grant, @Nullable Throwable failure, int asked) {
    List<Permit> admitted;
    boolean mustWait;
    synchronized (this) {
      admitted = take(line(grant == null ? 0 : grant.permits), holders);
      mustWait = grant != null && (grant.permits < asked || (asked == 0 && !changed));
      reporting = false;
      if (grant == null) {
        fleet.failed(failure);
      } else {
        movedAt = Math.max(movedAt, clock.nanos() - MILLISECONDS.toNanos(grant.idleMillis));
      }
      // Never from this callback, which a store that answers at once would nest without end.
      if (grant == null
          || changed
          || admitted.size() < grant.permits
          || (!mustWait && !isLineEmpty())) {
        nextReport = clock.after(0, this::move);
      } else if (!isLineEmpty() && asked > 0) {
        nextReport =
            clock.after(
                Math.min(LONGEST_POLL_NANOS, POLL_NANOS_PER_JVM * (grant.jvms + 1)), this::move);
      } else if (!holders.isEmpty() || asked > grant.permits) {
        nextReport = clock.after(RENEWAL_NANOS, this::move);
      }
    }
    admit(admitted);
    if (mustWait) {
      tellNewcomers();
    }
  }

  private void admit(List<Permit> admitted) {
    for (Permit permit : admitted) {
      if (!permit.turn.complete(true)) {
        returned(permit); // Its caller has just left.
      }
    }
  }

  private void tellNewcomers() {
    List<Permit> waiting;
    synchronized (this) {
      waiting = new ArrayList<>(newcomers);
      newcomers.clear();
    }
    for (Permit permit : waiting) {
      if (!permit.turn.isDone() && permit.queued.complete(true)) {
        permit.miss.rule.stats.count(Counter.LOADS_QUEUED);
      }
    }
  }

  private synchronized void watch() {
    List<Permit> next = line(1);
    if (!watching && !next.isEmpty()) {
      watching = true;
      long moved = movedAt;
      clock.after(moved + next.get(0).miss.lateNanos() - clock.nanos(), () -> look(moved));
    }
  }

  private void look(long moved) {
    List<Permit> waiting;
    List<Miss> stuck = new ArrayList<>();
    synchronized (this) {
      watching = false;
      // The store's times are whole ms, so the same moment does not always read the same.
      waiting = line(movedAt - moved < MILLISECONDS.toNanos(20) ? Integer.MAX_VALUE : 0);
      holders.forEach(holder -> stuck.add(holder.miss));
    }
    List<Miss> misses = new ArrayList<>();
    waiting.forEach(permit -> misses.add(permit.miss));
    Miss next = waiting.isEmpty() ? null : Waiters.nextLeader(misses, stuck);
    if (next != null) {
      List<Permit> admitted;
      synchronized (this) {
        admitted = take(singletonList(waiting.get(misses.indexOf(next))), holders);
      }
      next.rule.stats.count(Counter.LOADS_OVER_LIMIT, admitted.size());
      admit(admitted);
      move();
    }
    watch();
  }

  private synchronized void lendLater() {
    if (!lending && !isLineEmpty()) {
      lending = true;
      clock.after(
          Lending.LOOK_EVERY_NANOS,
          () -> {
            synchronized (this) {
              lending = false;
            }
            lendLater();
            lend();
          });
    }
  }

  private void lend() {
    List<Permit> holding;
    List<Permit> borrowing;
    int most;
    synchronized (this) {
      holding = new ArrayList<>(holders);
      borrowing = new ArrayList<>(borrowers);
      most = mostAlone(requireNonNull(rule));
    }
    List<Permit> chosen =
        lender.choose(holding, borrowing, most, () -> line(Integer.MAX_VALUE), clock.nanos());
    List<Permit> admitted;
    synchronized (this) {
      admitted = take(chosen, borrowers);
    }
    admitted.forEach(permit -> permit.miss.rule.stats.count(Counter.LOADS_OVER_LIMIT));
    admit(admitted);
  }

  /** Moves those who are still in line to the holders or the borrowers. */
  @GuardedBy("this")
  private List<Permit> take(List<Permit> chosen, Set<Permit> to) {
    List<Permit> taken = new ArrayList<>();
    for (Permit permit : chosen) {
      if ((permit.goesFirst ? first : queue).remove(permit)) {
        newcomers.remove(permit);
        to.add(permit);
        taken.add(permit);
        movedAt = clock.nanos();
      }
    }
    return taken;
  }

  /** The first so many who wait. */
  private synchronized List<Permit> line(int most) {
    List<Permit> line = new ArrayList<>();
    for (Set<Permit> part : Arrays.asList(first, queue)) {
      for (Iterator<Permit> each = part.iterator(); each.hasNext() && line.size() < most; ) {
        line.add(each.next());
      }
    }
    return line;
  }

  @GuardedBy("this")
  private boolean isLineEmpty() {
    return first.isEmpty() && queue.isEmpty();
  }

  private static int mostAlone(ActiveRule rule) {
    return Math.min(orNoLimit(rule.settings.maxLoads()), orNoLimit(rule.settings.fleetLoads()));
  }

  private static int orNoLimit(int setting) {
    return setting == 0 ? Integer.MAX_VALUE : setting;
  }
}
