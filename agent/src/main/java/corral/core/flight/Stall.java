package corral.core.flight;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import corral.rule.Pace;
import corral.support.Clock;
import java.util.List;
import java.util.function.Supplier;

/**
 * Watches whether all of a flight's leaders in this JVM are in line for a lock or a pool. Its
 * waiters may hold what they need, and a pool's timeout may run out before the flight is late. So a
 * waiter who came another way is let in early.
 *
 * <p>A pool may just be busy, and some loads wait for their answer as if in line. The {@link Pace}
 * learns that from whose fill comes first, and is then slower to let anyone in.
 */
final class Stall {
  private static final long SHORTEST_LOOK_NANOS = MILLISECONDS.toNanos(10);
  private static final long LONGEST_LOOK_NANOS = Gridlock.NANOS / 2;

  /** What a look has found. */
  enum Finding {
    /** Somebody is loading, or nobody who waits is likelier to get through. */
    NONE,
    WAY_PAST,
    /** The same, and no other flight's leader is loading either. */
    WAY_PAST_GRIDLOCK
  }

  private final Flights flights;
  private final Clock clock;
  private final Miss opener;
  private final boolean sharedCall;

  // Looks and picks follow one another, though not on one thread.
  private volatile long nextLookAt;
  private volatile boolean wasInLine;
  private volatile boolean anyLetPast;

  Stall(Flights flights, Miss opener, boolean sharedCall) {
    this.sharedCall = sharedCall;
    this.flights = flights;
    this.clock = flights.clock;
    this.opener = opener;
    this.nextLookAt = clock.nanos() + SHORTEST_LOOK_NANOS;
  }

  /** An operator who has said when a flight is late is not second-guessed, nor is a loader call. */
  long nanosUntilLook() {
    boolean looks = !sharedCall && opener.rule.settings.lateAfterNanos() <= 0;
    return looks ? nextLookAt - clock.nanos() : Long.MAX_VALUE;
  }

  /** It looks at the host's threads and at other flights, so no lock may be held. */
  Finding look(Supplier<List<Miss>> leading, Supplier<List<Miss>> waiting, long sinceNewestNanos) {
    if (nanosUntilLook() > 0) {
      return Finding.NONE;
    }
    List<Miss> leaders = leading.get();
    // One look may catch any thread at a lock that is held for a moment, so a second follows soon.
    boolean before = wasInLine;
    wasInLine = areInLine(leaders);
    long pause = wasInLine && !before ? 0 : Math.min(LONGEST_LOOK_NANOS, sinceNewestNanos);
    nextLookAt = clock.nanos() + Math.max(SHORTEST_LOOK_NANOS, pause);
    if (!before || !wasInLine) {
      return Finding.NONE;
    }
    boolean gridlock = sinceNewestNanos >= Gridlock.NANOS && flights.gridlock.isOn(flights.all());
    if ((!gridlock && sinceNewestNanos < opener.pace.lineNanos())
        || waiting.get().stream().noneMatch(Waiters.cameAnotherWayThan(leaders))) {
      return Finding.NONE;
    }
    return gridlock ? Finding.WAY_PAST_GRIDLOCK : Finding.WAY_PAST;
  }

  /** This leader has been let in beside the others, early or because the flight is late. */
  void letIn(Leader leader) {
    leader.passedLine = wasInLine;
    anyLetPast |= wasInLine;
    wasInLine = false;
    nextLookAt = clock.nanos() + SHORTEST_LOOK_NANOS;
  }

  void filledBy(Leader leader) {
    if (anyLetPast) {
      opener.pace.linePassed(leader.passedLine, opener.rule);
    }
  }

  static boolean areInLine(List<Miss> leaders) {
    return !leaders.isEmpty() && leaders.stream().allMatch(miss -> miss.source.isInLine());
  }
}
