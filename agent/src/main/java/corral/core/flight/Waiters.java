package corral.core.flight;

import static corral.support.Clock.cancel;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import corral.support.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The callers who wait for one flight, in the order in which they came. Their flight guards them.
 *
 * <p>A waiter may have come after the flight had ended in another JVM. It is <em>confirmed</em>
 * once a request that was sent after its miss has found the flight on. Only then does it share the
 * flight's epoch and its fate; otherwise it starts over.
 */
public final class Waiters {
  /** Each look for those whose deadline has come goes through the whole line. */
  private static final long LEAST_LOOK_NANOS = MILLISECONDS.toNanos(1);

  private final Set<Miss> line = new LinkedHashSet<>();
  private final Clock clock;
  private final Runnable atDeadline;

  /** For the earliest deadline. A timer for each waiter would slow a herd's coming and going. */
  private Clock.@Nullable Timer timer;

  private long timerAt;

  /** When the latest such request was sent, by {@link Sequence}. */
  private long confirmedAt;

  /** {@code atDeadline} is to call {@link #removeOverdue}. */
  Waiters(Clock clock, Runnable atDeadline) {
    this.clock = clock;
    this.atDeadline = atDeadline;
  }

  /** The one who holds a lock that a leader needs, or else the first who came another way. */
  public static @Nullable Miss nextLeader(List<Miss> waiting, List<Miss> late) {
    for (Miss leader : late) {
      Miss blocker = leader.source.blocker(waiting);
      if (blocker != null) {
        return blocker;
      }
    }
    return waiting.stream()
        .filter(cameAnotherWayThan(late))
        .findFirst()
        .orElse(waiting.isEmpty() ? null : waiting.get(0));
  }

  /** Whoever came the way that a stuck caller did is likely to get stuck too. It takes stacks. */
  public static Predicate<Miss> cameAnotherWayThan(List<Miss> stuck) {
    Set<Integer> taken = new HashSet<>();
    stuck.forEach(miss -> taken.add(miss.source.path()));
    return miss -> taken.isEmpty() || !taken.contains(miss.source.path());
  }

  boolean isEmpty() {
    return line.isEmpty();
  }

  List<Miss> all() {
    return new ArrayList<>(line);
  }

  void add(Miss miss) {
    line.add(miss);
    if (timer == null || miss.deadline - timerAt < 0) {
      setTimer(miss.deadline);
    }
  }

  void confirm(long sent) {
    confirmedAt = Math.max(confirmedAt, sent);
  }

  /** False if it was not waiting. The epoch is null where no store has told one. */
  boolean remove(Miss miss, @Nullable String epoch) {
    boolean waited = line.remove(miss);
    if (waited && epoch != null && miss.order < confirmedAt) {
      miss.saw(epoch);
    }
    if (line.isEmpty()) {
      timer = cancel(timer);
    }
    return waited;
  }

  /** Takes out those whose deadline has come. */
  List<Miss> removeOverdue(@Nullable String epoch) {
    long now = clock.nanos();
    long leastLeft = Long.MAX_VALUE;
    List<Miss> overdue = new ArrayList<>();
    for (Miss miss : all()) {
      if (miss.deadline - now <= 0) {
        remove(miss, epoch);
        overdue.add(miss);
      } else {
        leastLeft = Math.min(leastLeft, miss.deadline - now);
      }
    }
    if (!line.isEmpty()) {
      setTimer(now + Math.max(LEAST_LOOK_NANOS, leastLeft));
    }
    return overdue;
  }

  /** Takes all out, each with the reason for which it is to be woken. */
  Map<Miss, Wake> removeAll(Wake wake, @Nullable String epoch) {
    Map<Miss, Wake> woken = new LinkedHashMap<>();
    for (Miss miss : all()) {
      woken.put(miss, miss.order < confirmedAt ? wake : Wake.START_OVER);
      remove(miss, epoch);
    }
    return woken;
  }

  private void setTimer(long at) {
    cancel(timer);
    timerAt = at;
    timer = clock.after(at - clock.nanos(), atDeadline);
  }
}
