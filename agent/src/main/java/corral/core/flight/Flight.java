package corral.core.flight;

import static corral.support.Clock.cancel;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.spi.Entry;
import corral.spi.Lease;
import corral.spi.LeaseStore;
import corral.spi.LeaseView;
import corral.spi.Need;
import corral.spi.Swap;
import corral.support.Clock;
import corral.support.Futures;
import corral.support.Sequence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's part in the loading of one entry: its waiters, its leaders, and what it knows of the
 * lease that all JVMs share.
 *
 * <p>Whatever is learned of the lease, by a poll, a pick or a leader's exit, goes through {@link
 * #see}, and every end goes through {@link #end}. While anyone waits, two timers run. One polls the
 * store. The other picks one more leader when the flight is late, and each time its age doubles.
 * Every change to the lease is a compare-and-swap, so of several JVMs that pick at once one wins.
 *
 * <p>Nothing is sent, completed or asked of the host's threads inside the monitor.
 */
public final class Flight {
  private static final long PATIENCE_NANOS = SECONDS.toNanos(2);
  private static final long BUDGET_RETRY_NANOS = MILLISECONDS.toNanos(100);

  /** How long the caller who found the lease taken has to start waiting. */
  private static final long IDLE_NANOS = MILLISECONDS.toNanos(200);

  private static final int MAX_SWAPS = 4;

  /** For so long its leader may still be in line for a processor, behind its own herd. */
  private static final long STARTING_NANOS = MILLISECONDS.toNanos(20);

  /** On a busy machine, a waiter who gave way to a shorter load could be back after the fill. */
  private static final long LONG_LOAD_NANOS = MILLISECONDS.toNanos(100);

  public final Entry entry;
  public final ActiveRule rule;

  /** For a shared loader call, what its callers have in common. */
  public final @Nullable Object subject;

  /** Completes when nobody waits any longer. By then the flight is out of the table. */
  public final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Completes when its claim has been answered. */
  final CompletableFuture<Miss.Standing> claimed = new CompletableFuture<>();

  /** When its claim was sent, by {@link Sequence}. */
  final long order = Sequence.next();

  final Miss opener;
  private final Flights flights;
  private final Clock clock;
  private final Stall stall;
  private final AtomicBoolean misled = new AtomicBoolean();
  private volatile LeaseStore store = UnsharedLeases.INSTANCE;

  @GuardedBy("this")
  private final KnownLease known;

  @GuardedBy("this")
  private final Waiters waiters;

  @GuardedBy("this")
  private final List<Leader> leaders = new ArrayList<>(1);

  /** Whether the entry went before its time, so that the loads held back have to be repaid. */
  @GuardedBy("this")
  private boolean vanished;

  @GuardedBy("this")
  private boolean over;

  @GuardedBy("this")
  private boolean polling;

  @GuardedBy("this")
  private boolean picking;

  @GuardedBy("this")
  private Clock.@Nullable Timer pollTimer;

  @GuardedBy("this")
  private Clock.@Nullable Timer lateTimer;

  Flight(Flights flights, Miss opener, @Nullable Object subject) {
    this.flights = flights;
    this.clock = flights.clock;
    this.opener = opener;
    this.entry = opener.entry;
    this.rule = opener.rule;
    this.subject = subject;
    this.known = new KnownLease(opener, clock);
    this.stall = new Stall(flights, opener, subject != null);
    this.waiters = new Waiters(clock, this::freeOverdue);
    // Asked before the claim is sent: a write that comes meanwhile shows no delete.
    this.vanished = subject == null && flights.dueTimes.isEarly(entry);
  }

  /** The claim has found this open lease, which is the leader's if there is one. */
  synchronized void begin(LeaseStore way, LeaseView first, @Nullable Leader leader) {
    store = way;
    known.update(first);
    known.epoch = first.mark.epoch();
    waiters.confirm(isShared() ? order : Long.MAX_VALUE);
    vanished |= first.mark.isDeleted();
    if (leader != null) {
      leaders.add(leader);
    }
    schedule();
  }

  /**
   * For a thread that is about to block for this flight. It lets the leader have a processor first,
   * since each moment until the load begins is added to everyone's wait.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Only a hint: nothing depends on its being taken.
  public void giveWay() {
    if (ageNanos() < STARTING_NANOS && opener.pace.usualNanos() >= LONG_LOAD_NANOS) {
      Thread.yield();
    }
  }

  /** Waits until the flight ends, the caller is picked, or its deadline comes. Never fails. */
  public CompletableFuture<Wake> await(Miss miss) {
    CompletableFuture<Wake> wakeUp = new CompletableFuture<>();
    long began = clock.nanos();
    synchronized (this) {
      if (over) {
        return completedFuture(Wake.START_OVER);
      }
      miss.waits(wakeUp, began);
      boolean first = waiters.isEmpty();
      waiters.add(miss);
      if (first) {
        pollTimer = cancel(pollTimer);
        schedule();
      }
    }

    return wakeUp.thenApply(
        wake -> {
          remove(miss);
          miss.woke(wake, clock.nanos() - began);
          return wake;
        });
  }

  /** Whether its claim was sent before that moment, and has been answered. */
  boolean precedes(long moment) {
    return order < moment && claimed.isDone();
  }

  synchronized long ageNanos() {
    return MILLISECONDS.toNanos(known.lease.pickedAtMillis()) + known.sinceNewestNanos();
  }

  /** Whether nobody here waits, and its lease must have run out, as when a site never ends. */
  synchronized boolean isForgotten() {
    return waiters.isEmpty()
        && claimed.isDone()
        && known.sinceNewestNanos() > MILLISECONDS.toNanos(known.lease.lifeMillis());
  }

  synchronized void ignoreDelete(String name) {
    known.epoch += name + " ";
  }

  synchronized boolean isQueued() {
    return known.lease.isQueued();
  }

  synchronized void restartClock() {
    known.newestAt = clock.nanos();
    schedule();
  }

  /**
   * Tells other JVMs whether this leader is waiting for a permit, so that the flight does not age
   * there either. False if there was nothing to tell.
   */
  CompletableFuture<Boolean> tellIfQueued(Leader leader) {
    Swap swap;
    synchronized (this) {
      Lease lease = known.lease;
      boolean leads = lease.isOpen() && lease.newest().equals(leader.token);
      if (over || !isShared() || !leads || !(leader.queued || lease.isQueued())) {
        return completedFuture(false);
      }
      swap = known.to(lease.restarted(leader.queued));
      leader.enlisted = true; // As by any swap that replaces an open lease.
    }
    long sent = Sequence.next();
    return send(swap)
        .thenApply(
            answer -> {
              see(answer, sent);
              return true;
            });
  }

  /**
   * This JVM is about to mark a delete, which all who have missed by now came before. That is noted
   * at once, since a poll may find the mark before the store's own answer is read.
   */
  synchronized void deleting(String name) {
    if (!known.cameAfter(name)) {
      waiters.confirm(Sequence.next());
    }
  }

  /** That delete has been marked. */
  void deleted(String name) {
    synchronized (this) {
      if (known.cameAfter(name)) {
        return;
      }
    }
    end(FlightEnd.deleted(name));
  }

  /** A write in this JVM, which was sent then, has been answered. It may be no leader's. */
  void filled(@Nullable Leader writer, long sent, boolean leadersEnlisted) {
    FlightEnd end;
    synchronized (this) {
      waiters.confirm(sent);
      long loadNanos = writer != null ? writer.ageNanos() : known.sinceNewestNanos();
      end = FlightEnd.filled(loadNanos, writer != null, null);
    }
    if (writer != null && !ended.isDone()) {
      stall.filledBy(writer);
    }
    end.leadersEnlisted = leadersEnlisted;
    end(end);
  }

  /** Frees the waiters, and leaves the lease as it is. */
  void dismiss() {
    synchronized (this) {
      waiters.confirm(Long.MAX_VALUE);
    }
    end(new FlightEnd(Wake.RELEASED));
  }

  /** Frees the waiters, and lets another JVM take over. Completes when the store has been told. */
  CompletableFuture<?> resign() {
    Swap swap = null;
    synchronized (this) {
      String newest = known.lease.newest();
      if (!over && leaders.stream().anyMatch(leader -> leader.token.equals(newest))) {
        swap = known.to(known.lease.without(newest, false));
        swap.replaces = EnumSet.of(Lease.State.AWAITED); // A waiter elsewhere may have said so.
      }
    }
    dismiss();
    return swap == null ? ended : send(swap);
  }

  /** One of its leaders has left with no fill. Completes when the store has been told. */
  CompletableFuture<Boolean> decide(Leader leader, Leader.Exit exit) {
    return decide(leader, exit, MAX_SWAPS);
  }

  private CompletableFuture<Boolean> decide(Leader leader, Leader.Exit exit, int swapsLeft) {
    Swap swap;
    synchronized (this) {
      if (over || swapsLeft == 0) {
        leaders.remove(leader);
        schedule();
        return completedFuture(false);
      }
      swap = known.leaving(leader, exit, !waiters.isEmpty(), isShared());
    }
    long sent = Sequence.next();
    return send(swap)
        .thenCompose(
            answer -> {
              // Whoever else replaces an open lease counts its first leader as out.
              if (!answer.swapped) {
                leader.enlisted = true;
              }
              if (!answer.swapped && isOnIn(answer)) {
                adopt(answer, sent);
                return decide(leader, answer.present ? Leader.Exit.WROTE : exit, swapsLeft - 1);
              }
              synchronized (this) {
                leaders.remove(leader);
                waiters.confirm(answer.swapped ? sent : 0);
              }
              if (answer.swapped) {
                flights.decided(leader, exit, requireNonNull(swap.next), store);
              }
              see(answer, sent);
              return completedFuture(true);
            });
  }

  /** Acts on a view that was asked for then. */
  private void see(LeaseView seen, long sent) {
    see(seen, sent, clock.nanos());
  }

  private void see(LeaseView seen, long sent, long askedAt) {
    FlightEnd end;
    synchronized (this) {
      end = FlightEnd.shownBy(seen, known, askedAt);
    }
    if (end == null) {
      adopt(seen, sent);
    } else {
      end(end);
    }
  }

  private synchronized boolean isOnIn(LeaseView seen) {
    return known.isOnIn(seen);
  }

  private void adopt(LeaseView seen, long sent) {
    synchronized (this) {
      waiters.confirm(sent);
      if (known.update(seen)) {
        leaders.forEach(leader -> leader.enlisted = true); // By whoever picked the new one.
      }
      if (seen.lease == null && leaders.isEmpty() && known.lease.isOpen()) {
        // Evicted, flushed, or ended by a write that failed: there is nobody to wait for.
        known.lease = known.lease.without(known.lease.newest(), true);
      }
      if (known.lease.state != Lease.State.FAILED) {
        schedule();
        return;
      }
    }
    end(new FlightEnd(Wake.RELEASED));
  }

  @GuardedBy("this")
  private void schedule() {
    lateTimer = cancel(lateTimer);
    if (over || waiters.isEmpty()) {
      pollTimer = cancel(pollTimer);
      pollTimer = over || !leaders.isEmpty() ? null : clock.after(IDLE_NANOS, this::dropIfIdle);
      return;
    }
    if (pollTimer == null && !polling && isShared()) {
      long interval = PollInterval.nanos(known.sinceNewestNanos(), opener.pace, !leaders.isEmpty());
      pollTimer = clock.after(interval, this::poll);
    }
    long look = leaders.isEmpty() ? Long.MAX_VALUE : stall.nanosUntilLook();
    lateTimer = picking ? null : clock.after(Math.min(look, known.nanosUntilCheck()), this::pick);
  }

  private void dropIfIdle() {
    synchronized (this) {
      if (!waiters.isEmpty() || !leaders.isEmpty()) {
        return;
      }
    }
    end(new FlightEnd(Wake.START_OVER));
  }

  private void poll() {
    LeaseView last;
    synchronized (this) {
      pollTimer = null;
      if (over || polling) {
        return;
      }
      polling = true;
      last = known.view;
    }
    long sent = Sequence.next();
    long askedAt = clock.nanos();
    Futures.then(
        store
            .poll(entry, opener.need, last)
            .exceptionally(failure -> null)
            .thenCompose(
                found ->
                    found != null ? completedFuture(found) : send(new Swap(entry, opener.need))),
        seen -> {
          synchronized (this) {
            polling = false;
            if (seen == last) {
              waiters.confirm(sent);
              schedule();
              return;
            }
          }
          if (seen.hasSameRecordsAs(last) && isShared() && misled.compareAndSet(false, true)) {
            opener.source.count(Fallback.POLL_MISLED);
          }
          see(seen, sent, askedAt);
        });
  }

  /** Lets one waiter lead: beside a leader who is late, or in the place of one who is gone. */
  private void pick() {
    Stall.Finding found = stall.look(this::leadersMisses, this::waiting, sinceNewestNanos());
    // Leaders in line may need what a waiter holds, and one more costs the source nothing yet.
    boolean inLine = isLateAndNotYetDue() && Stall.areInLine(leadersMisses());
    boolean gridlocked = found == Stall.Finding.WAY_PAST_GRIDLOCK;
    String token = flights.newToken();
    Swap swap;
    boolean late;
    synchronized (this) {
      // Asked again, since another JVM may have picked a leader meanwhile.
      boolean due =
          known.nanosUntilLate() <= 0
              || (inLine && known.isNewestLate())
              || found != Stall.Finding.NONE;
      if (over || picking || waiters.isEmpty() || !due) {
        schedule();
        return;
      }
      late = known.lease.isOpen();
      if (late
          && (leaders.stream().anyMatch(leader -> leader.queued)
              || !opener.pace.startExtraLoad(clock.nanos(), gridlocked))) {
        lateTimer = clock.after(BUDGET_RETRY_NANOS, this::pick);
        return;
      }
      picking = true;
      swap = known.admitting(token);
    }
    long sent = Sequence.next();
    Futures.then(
        send(swap),
        answer -> {
          if (answer.names(token)) {
            adopt(answer, sent);
            lead(token, answer, late);
          } else if (late) {
            opener.pace.endExtraLoad();
          }
          synchronized (this) {
            picking = false;
            schedule();
          }
          if (!answer.names(token) && answer.present && swap.unlessPresent && isOnIn(answer)) {
            end(FlightEnd.filled(-1, false, answer)); // By a program with no agent.
          } else if (!answer.names(token)) {
            see(answer, sent);
          }
        });
  }

  private synchronized boolean isLateAndNotYetDue() {
    return known.isNewestLate() && known.nanosUntilLate() > 0;
  }

  private synchronized long sinceNewestNanos() {
    return known.sinceNewestNanos();
  }

  private synchronized List<Miss> waiting() {
    return waiters.all();
  }

  private synchronized List<Miss> leadersMisses() {
    List<Miss> misses = new ArrayList<>();
    leaders.forEach(leader -> misses.add(leader.miss));
    return misses;
  }

  synchronized List<Leader> leaders() {
    return new ArrayList<>(leaders);
  }

  private void lead(String token, LeaseView granted, boolean late) {
    Miss next = Waiters.nextLeader(waiting(), late ? leadersMisses() : emptyList());
    Miss chosen = next == null ? opener : next;
    Leader leader = new Leader(flights, chosen, token, this, store, granted.mark, isShared());
    leader.extra = late;
    if (late) {
      stall.letIn(leader);
    }
    synchronized (this) {
      leaders.add(leader);
    }
    if (remove(chosen)) {
      chosen.saw(granted.mark.epoch());
      chosen.grant(leader);
      chosen.stopWaiting(late ? Wake.PICKED : Wake.TAKES_OVER);
    } else {
      leader.leave(Leader.Exit.GAVE_UP);
    }
  }

  /** Only the first end counts. Waiters are woken in the order in which they came. */
  void end(FlightEnd end) {
    Map<Miss, Wake> woken;
    Miss repayer = null;
    synchronized (this) {
      if (over) {
        return;
      }
      over = true;
      woken = waiters.removeAll(end.wake, isShared() ? known.epoch : null);
      boolean repays = end.mayRepay && vanished && opener.need != Need.COLLECTION;
      for (Miss waiter : woken.keySet()) {
        waiter.servedByLeader = end.byLeader;
        boolean canRepay = !waiter.ahead && (end.byLeader || waiter.source.fillsElsewhere());
        repayer = repays && canRepay ? waiter : repayer;
      }
      // Whoever has replaced the lease may have counted them as out. For one that has filled, the
      // thread that brings its verdict says so, and this one must not write over that.
      for (Leader leader : leaders) {
        if (end.leadersEnlisted && isShared() && !leader.done.getNow(false)) {
          leader.enlisted = true;
        }
      }
      schedule();
    }
    try {
      flights.ended(this, end, !woken.isEmpty());
      if (!woken.isEmpty()) {
        end.beforeWaking.run();
      }
      if (repayer != null) {
        flights.repay(repayer, store);
        woken.remove(repayer);
      }
    } finally {
      ended.complete(true);
      woken.forEach(Miss::stopWaiting);
    }
  }

  private void freeOverdue() {
    List<Miss> overdue;
    synchronized (this) {
      overdue = waiters.removeOverdue(isShared() ? known.epoch : null);
      schedule();
    }
    overdue.forEach(miss -> miss.stopWaiting(Wake.RAN_OUT));
  }

  private synchronized boolean remove(Miss miss) {
    boolean waited = waiters.remove(miss, isShared() ? known.epoch : null);
    if (waited && waiters.isEmpty()) {
      schedule();
    }
    return waited;
  }

  /** Never fails: where the store does, the flight goes on in this JVM alone. */
  private CompletableFuture<LeaseView> send(Swap swap) {
    return completedFuture(singletonList(swap))
        .thenCompose(swaps -> store.swap(swaps, PATIENCE_NANOS))
        .handle(
            (views, failure) -> {
              if (views != null) {
                return views.get(0);
              }
              flights.storeFailed(opener, failure);
              synchronized (this) {
                store = UnsharedLeases.INSTANCE;
                waiters.confirm(Long.MAX_VALUE);
              }
              return LeaseView.of(swap);
            });
  }

  private boolean isShared() {
    return store != UnsharedLeases.INSTANCE;
  }
}
