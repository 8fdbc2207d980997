package corral.core;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import corral.core.flight.Flight;
import corral.core.flight.Flights;
import corral.core.flight.Leader;
import corral.core.flight.Miss;
import corral.core.flight.Wake;
import corral.core.permit.Permit;
import corral.core.scope.Parking;
import corral.core.scope.SiteScope;
import corral.core.scope.WaitPolicy;
import corral.metrics.Counter;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.spi.PoolHeadroom;
import corral.spi.Read;
import corral.spi.StaleValue;
import corral.support.Futures;
import corral.support.Log;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A read whose reply is kept from the host until its misses are settled. It claims them together,
 * and waits only if others are loading them all. After each wait it reads again.
 *
 * <p>A blocking caller and an async one take the same steps, one at a time; they differ only in the
 * executor. Whatever goes wrong in a step, the host gets the latest reply that there is.
 */
public final class HeldRead {
  /** A batch may wait for several flights in turn, and any waiter may have to start over. */
  private static final int MAX_WAITS = 8;

  /** A read from a replica may still miss what the primary already has. */
  private static final long REPLICA_LAG_NANOS = MILLISECONDS.toNanos(20);

  private final Reads reads;
  private final Flights flights;
  private final Read read;
  private final List<Wanted> missing;

  private final @Nullable SiteScope async;
  private final CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
  private Executor steps = Runnable::run;
  private BooleanSupplier unwanted = () -> false;
  private @Nullable Object reply;
  private @Nullable StaleRead stale;
  private @Nullable ReadPermit permit;

  /** False once a module has said that the caller cannot be kept waiting. */
  private boolean patient = true;

  private int waits;
  private boolean allowedForLag;

  /** Whether the caller has to load in any case, for an entry that it cannot wait for. */
  boolean mustLoad;

  HeldRead(
      Reads reads,
      Read read,
      @Nullable Object reply,
      List<Wanted> missing,
      @Nullable SiteScope async) {
    this.reads = reads;
    this.flights = reads.flights;
    this.read = read;
    this.reply = reply;
    this.missing = missing;
    this.async = async;
  }

  /** The host is timing this read by itself, so not even a claim may delay it. */
  public void underTimeout() {
    patient = false;
    for (Wanted want : missing) {
      want.refusal = WaitPolicy.TIMED;
    }
  }

  /** The caller may lead, but cannot be kept waiting. */
  public void withoutWaiting() {
    patient = false;
    for (Wanted want : missing) {
      want.refusal = want.refusal != null ? want.refusal : WaitPolicy.UNPARKABLE;
    }
  }

  /** Parks this thread as long as need be, and gives the reply for the host. */
  public @Nullable Object block() {
    ParkedThread thread = new ParkedThread();
    steps = thread;
    long backstop = flights.clock.nanos() + Parking.BACKSTOP_NANOS;
    for (Wanted want : missing) {
      backstop = Math.max(backstop, want.miss.deadline + Parking.BACKSTOP_NANOS);
    }
    try {
      step(this::advance);
      if (!thread.runUntil(answer, backstop, flights.clock)) {
        Wake why = Thread.currentThread().isInterrupted() ? Wake.INTERRUPTED : Wake.RAN_OUT;
        missing.forEach(want -> want.miss.stopWaiting(why));
      }
    } finally {
      finish();
    }
    return answer.join();
  }

  /**
   * As {@link #block}, with no thread held. The future never fails.
   *
   * @param noLongerWanted says when the caller is to have a reply as it is after all
   */
  public CompletableFuture<@Nullable Object> hold(BooleanSupplier noLongerWanted) {
    unwanted = noLongerWanted;
    step(this::advance);
    return answer;
  }

  /** Takes stock after each reply. */
  private void advance() {
    List<Wanted> served = select(want -> !want.hidden && !read.missed(reply, want.index));
    missing.removeAll(new HashSet<>(served));
    served.forEach(want -> reads.sites.serve(want.miss, want.origin));
    List<Miss> unclaimed = misses(Wanted::claims);
    List<Wanted> seeking = select(want -> want.seeksCopy);
    if (permit != null || !missing.stream().allMatch(reads::isProtecting)) {
      finish();
    } else if (!seeking.isEmpty()) {
      seekCopies(seeking);
    } else if (unclaimed.isEmpty() || missing.stream().anyMatch(Wanted::hasWaitedEnough)) {
      go();
    } else {
      claim(unclaimed);
    }
  }

  private void claim(List<Miss> unclaimed) {
    boolean mayWait = mayWait();
    Flight open = flights.find(unclaimed.get(0).entry);
    if (open != null && mayWait && steps instanceof ParkedThread) {
      open.giveWay();
    }
    then(flights.claim(unclaimed, read.store(), mayWait), this::claimed);
  }

  private void seekCopies(List<Wanted> seeking) {
    StaleRead copies = stale != null ? stale : new StaleRead(reads, read, async);
    stale = copies;
    CompletableFuture<List<StaleValue>> found = copies.find(seeking);
    then(
        found,
        () -> {
          missing.removeAll(copies.serve(seeking, found.join(), reply));
          advance();
        });
  }

  private void claimed() {
    Wanted last = missing.get(missing.size() - 1);
    if (last.miss.need.isRefresh()) {
      takePermit();
      return;
    }
    List<Wanted> arrived =
        select(want -> want.miss.standing == Miss.Standing.PRESENT && !want.seenPresent);
    arrived.forEach(want -> want.seenPresent = true);
    if (!arrived.isEmpty() && mayWait()) {
      readAgain();
      return;
    }
    boolean allBusy =
        missing.stream().allMatch(want -> want.isBusy() && !want.hasTurn) && mayWait();
    if (allBusy && waits == 0) {
      last.refusal = reads.sites.policy.beforeWait(last.origin, last.miss.entry);
    }
    if (allBusy && mayWait() && waits++ < MAX_WAITS) {
      await(last); // A leader that fills one entry after another fills this one last.
    } else {
      go();
    }
  }

  private void await(Wanted want) {
    Miss miss = want.miss;
    Flight flight = requireNonNull(miss.flight());
    if (steps instanceof ParkedThread) {
      flight.giveWay();
    }
    CompletableFuture<Wake> wait = flight.await(miss);
    if (!(steps instanceof ParkedThread)) {
      want.origin.misses.waitUnlessLeading(miss, want.origin, wait);
    } else if (!wait.isDone()) {
      ParkedThread thread = (ParkedThread) steps;
      thread.waitsInLineFor(flight);
      PoolHeadroom pool = read.pool();
      Runnable noRoom = () -> miss.stopWaiting(Wake.RELEASED);
      if (pool != null
          && thread.makeRoom(pool, flight.ended, miss.source, noRoom)
          && read.size() == 1) {
        reads.gate.bar(flight, miss.need, pool);
      }
    }
    then(
        wait,
        () -> {
          leavePool();
          if (miss.woken == Wake.REPAYS) {
            go();
          } else {
            missing.forEach(each -> each.seeksCopy = each.hasCopy && each.miss.leader() == null);
            readAgain();
          }
        });
  }

  private void leavePool() {
    if (steps instanceof ParkedThread) {
      ((ParkedThread) steps).leavePool();
    }
  }

  /** If that fails, the host gets the earlier reply. */
  private void readAgain() {
    Futures.whenDone(
        read.again(),
        (latest, failure) ->
            steps.execute(() -> step(failure == null ? () -> take(latest) : this::finish)));
  }

  /** An entry that a batch had found may have gone since, and is one more miss. */
  private void take(@Nullable Object latest) {
    Object earlier = reply;
    reply = latest;
    for (int i = 0; read.size() > 1 && i < read.size(); i++) {
      ActiveRule rule = read.missed(latest, i) && !read.missed(earlier, i) ? read.rule(i) : null;
      if (rule != null) {
        mustLoad = true;
        reads.addMiss(missing, read, i, rule, reads.sites.origin(rule, async));
      }
    }
    advance();
  }

  /** The caller takes its misses, each with a token by which its fill is judged. */
  private void go() {
    List<Miss> tokenless = misses(Wanted::needsToken);
    then(
        flights.enlist(tokenless, read.store()),
        () -> {
          boolean lags =
              tokenless.stream()
                  .anyMatch(
                      miss -> miss.woken == Wake.FILLED && miss.standing == Miss.Standing.PRESENT);
          if (lags && !allowedForLag) {
            allowedForLag = true;
            flights.clock.after(
                REPLICA_LAG_NANOS, () -> steps.execute(() -> step(this::readAgain)));
          } else {
            takePermit();
          }
        });
  }

  private void takePermit() {
    Wanted want = ReadPermit.neededFor(missing);
    ReadPermit asked = want == null ? null : ReadPermit.ask(want, reads);
    if (want == null || asked == null) {
      finish();
      return;
    }
    permit = asked;
    Permit place = asked.permit;
    PoolHeadroom pool = read.pool();
    if (!place.turn.isDone() && !(patient && reads.sites.policy.mayQueue(want.origin))) {
      place.stopWaiting();
    } else if (!place.turn.isDone() && steps instanceof ParkedThread) {
      ParkedThread thread = (ParkedThread) steps;
      thread.waitsInLineFor(place);
      // A holder that is blocked in the pool keeps its permit, so it is woken at once.
      if (pool != null && thread.makeRoom(pool, place.turn, want.miss.source, place::stopWaiting)) {
        pool.tend();
      }
    }
    asked.stopClocks(missing);
    then(
        place.turn,
        () -> {
          leavePool();
          want.hidden &= place.turn.join();
          if (patient && asked.callsForSecondRead(missing, read.size() > 1)) {
            readAgain();
          } else {
            finish();
          }
        });
  }

  private void finish() {
    if (answer.isDone()) {
      return;
    }
    Object forHost = reply;
    List<Leader> handed = new ArrayList<>();
    try {
      leavePool();
      forHost = stale == null ? reply : stale.over(reply);
      for (Wanted want : missing) {
        want.hidden &= want.miss.standing == Miss.Standing.LEADS;
        forHost = want.hidden || want.looksAgain ? read.asMiss(reply) : forHost;
        hand(want, handed);
      }
    } finally {
      ReadPermit held = permit;
      if (held != null) {
        Log.contain("keeping a permit", () -> held.keepFor(handed));
      }
      answer.complete(forHost);
    }
  }

  private void hand(Wanted want, List<Leader> handed) {
    Miss miss = want.miss;
    boolean refresh = miss.need.isRefresh();
    if (refresh && !want.hidden) {
      flights.hand(miss).leave(Leader.Exit.GAVE_UP);
      return;
    }
    Fallback cause = shortfall(want);
    if (refresh) {
      miss.rule.stats.count(Counter.REFRESHES);
    } else if (cause != null) {
      want.origin.count(cause);
    }
    handed.add(reads.sites.hand(miss, want.origin, read, refresh));
  }

  /** Why the caller loads an entry without waiting, where waiting might have spared it that. */
  private @Nullable Fallback shortfall(Wanted want) {
    if (want.miss.woken != null) {
      return null;
    }
    if (want.miss.standing == Miss.Standing.PAUSED) {
      return Fallback.NEVER_FILLS;
    }
    if (want.refusal != null && (want.isBusy() || !want.refusal.claims)) {
      return want.refusal.cause;
    }
    return want.isBusy() && read.size() > 1 ? Fallback.BATCH_MUST_LOAD : null;
  }

  private boolean mayWait() {
    long now = flights.clock.nanos();
    return !mustLoad
        && missing.stream()
            .allMatch(
                want ->
                    want.refusal == null
                        && !want.miss.need.isRefresh()
                        && want.miss.deadline - now > 0);
  }

  private void then(CompletableFuture<?> future, Runnable next) {
    Futures.whenDone(
        future,
        (value, fault) -> {
          if (fault != null) {
            Log.fault("holding a read", fault);
          }
          steps.execute(() -> step(fault == null ? next : this::finish));
        });
  }

  private void step(Runnable next) {
    try {
      if (unwanted.getAsBoolean()) {
        finish();
      } else {
        next.run();
      }
    } catch (Throwable fault) {
      Log.fault("holding a read", fault);
      missing.forEach(want -> want.miss.stopWaiting(Wake.RELEASED));
      finish();
    }
  }

  private List<Wanted> select(Predicate<Wanted> test) {
    List<Wanted> selected = new ArrayList<>(missing);
    selected.removeIf(test.negate());
    return selected;
  }

  private List<Miss> misses(Predicate<Wanted> test) {
    List<Miss> misses = new ArrayList<>();
    select(test).forEach(want -> misses.add(want.miss));
    return misses;
  }
}
