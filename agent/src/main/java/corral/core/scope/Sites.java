package corral.core.scope;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import corral.core.flight.Breaker;
import corral.core.flight.Flights;
import corral.core.flight.Leader;
import corral.core.flight.Miss;
import corral.core.flight.Wake;
import corral.metrics.Blame;
import corral.metrics.Counter;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.spi.Entry;
import corral.spi.Read;
import corral.support.Clock;
import corral.support.HostMethod;
import corral.support.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds where a read came from, and ties what it is handed to its site call. */
public final class Sites {
  private static final int MAX_PLACES = 2000;

  /** With no site to tie them together, a loader call later than this is not for the miss. */
  private static final long LOADER_FOLLOWS_NANOS = SECONDS.toNanos(1);

  public final WaitPolicy policy;
  public final LateFills lateFills;
  public final Overlaps overlaps;
  final Clock clock;
  private final Flights flights;
  private final Learner learner;
  private final Sampler sampler;
  private final ConcurrentHashMap<String, SiteHealth> places = new ConcurrentHashMap<>();

  public Sites(Flights flights, Learner learner) {
    this.flights = flights;
    this.clock = flights.clock;
    this.learner = learner;
    this.policy = new WaitPolicy(flights);
    this.lateFills = new LateFills(clock, learner);
    this.overlaps = new Overlaps(clock);
    this.sampler = new Sampler(clock);
  }

  /**
   * Where this thread's read comes from, or null if that is outside the sites that its rule names.
   *
   * @param async the call that an async read belongs to, whatever thread this is
   */
  public @Nullable Origin origin(ActiveRule rule, @Nullable SiteScope async) {
    if (async != null) {
      async.missedReads.incrementAndGet();
      return new Origin(async, async.misses, health(rule, async.site), null, null, learner);
    }
    Caller caller = Caller.current();
    SiteCall call = caller.callFor(rule);
    boolean learning = rule.settings.learnsSites();
    if (call != null) {
      SiteHealth health = health(rule, call.site());
      boolean studies = learning && call.site().caching == null && health.isWorthStudying();
      StackTraceElement[] stack = studies ? Stacks.current() : null;
      call.scope().missedReads.incrementAndGet();
      return new Origin(call.scope(), call.scope().misses, health, caller, stack, learner);
    }
    if (!learning) {
      return null;
    }
    StackTraceElement[] stack = Stacks.current();
    return new Origin(null, caller.misses(), health(rule, stack), caller, stack, learner);
  }

  /** Whether the caller has had this miss already, and so must not wait for the entry again. */
  public boolean wasHanded(Entry entry, Origin origin) {
    HandedMiss earlier = origin.misses.like(entry);
    if (earlier == null || !earlier.entry.equals(entry)) {
      return false;
    }
    // With no site this is a guess, which can only spare a wait: the same stack is a new call.
    boolean sameCall =
        earlier.origin.scope != null
            || (earlier.origin.health != origin.health
                && Stacks.site(requireNonNull(earlier.origin.stack), Stacks.current()) != null);
    if (sameCall
        && earlier.nanosSinceWrite() < 0
        && earlier.leader.ageNanos() < earlier.rule.settings.maxWaitNanos()) {
      return true;
    }
    if (earlier.nanosSinceWrite() < 0 && earlier.leader.holdsLease()) {
      // It may be a second look under a lock, for which whoever takes over will wait.
      earlier.leader.leave(Leader.Exit.FAILED);
      return true;
    }
    end(earlier);
    return false;
  }

  /** The caller gets its miss. */
  public Leader hand(Miss miss, Origin origin, Read read, boolean refresh) {
    HandedMiss handed = new HandedMiss(flights.hand(miss), origin, read, refresh, this);
    if (!origin.isAnnotated()) {
      miss.rule.countHandedMiss();
    }
    if (miss.woken == null && !refresh && !handed.leader.decides()) {
      notHeld(miss, origin);
    }
    LateFills.Expected expected = handed.leader.decides() ? lateFills.expect(handed) : null;
    if (origin.scope != null
        && origin.misses.served(null) != null
        && origin.misses.holdsLease(origin)) {
      origin.scope.loadsABatch = true;
    }
    origin.misses.add(handed).forEach(this::end);
    if (origin.scope != null) {
      origin.scope.firstMiss = origin.scope.firstMiss == null ? handed : origin.scope.firstMiss;
      origin.scope.atEnd(handed);
    } else if (expected != null) {
      sampler.watch(handed, expected);
    } else {
      handed.leader.leave(
          Leader.Exit.GAVE_UP); // Nothing would end it, and no fill is known for its own.
    }
    waited(miss, origin, handed.wait);
    return handed.leader;
  }

  /** The caller has a hit after all. */
  public void serve(Miss miss, Origin origin) {
    Leader unneeded = miss.close();
    if (unneeded != null) {
      unneeded.leave(Leader.Exit.GAVE_UP);
    }
    if (miss.servedByLeader) {
      origin.health.servedInTime();
    }
    Wait wait = new Wait(miss, origin, true, clock);
    origin.misses.remember(wait);
    waited(miss, origin, wait);
  }

  /** This thread is writing an entry that it missed, at that stack, in a read with a future. */
  public void learnJoining(ActiveRule rule, StackTraceElement[] miss) {
    learner.learn(rule, Stacks.site(miss, Stacks.current()), true);
  }

  /**
   * Whether the site blocks on the futures of its reads, and not in the client's own wait. A
   * suspend function only seems to: it awaits them with its thread free.
   */
  public boolean joinsFutures(Site site) {
    return !site.defers
        && (site.futures.joins || learner.joinsFutures(site))
        && !site.method.suspends();
  }

  /** The miss that this thread's call of the rule's loader is for, if that can be told. */
  public @Nullable HandedMiss missForLoader(String rule) {
    HandedMisses misses = Caller.current().knownMisses();
    HandedMiss miss = misses == null ? null : misses.forLoader(rule);
    if (miss == null || miss.origin.scope != null) {
      return miss;
    }
    boolean recent = miss.leader.ageNanos() < LOADER_FOLLOWS_NANOS;
    return recent && Stacks.site(requireNonNull(miss.origin.stack), Stacks.current()) != null
        ? miss
        : null;
  }

  /** The read that this thread's call of the rule's loader is for, where that gave no miss. */
  public @Nullable FailedRead failedReadForLoader(ActiveRule rule) {
    Caller caller = Caller.current();
    SiteCall call = caller.innermostOf(rule);
    FailedRead read = call == null ? null : call.takeFailedRead();
    // Its transaction may see more than another caller's does.
    return read != null && caller.mayHaveChanged(read.entryHash, clock.nanos()) ? null : read;
  }

  /** Counts a call of this thread's that has no origin. Only a few are worth a stack. */
  public void count(ActiveRule rule, Fallback cause) {
    rule.stats.count(cause);
    if (Long.bitCount(rule.stats.get(cause)) == 1) {
      SiteCall call = Caller.current().callFor(rule);
      (call != null ? health(rule, call.site()) : health(rule, Stacks.current())).note(cause);
    }
  }

  /** Counts a call of a loader, or of an annotated method. */
  public void count(ActiveRule rule, HostMethod loader, Fallback cause) {
    health(rule, loader.signature(), loader.toString()).count(cause);
  }

  public List<String> warnings() {
    Set<String> warnings = new TreeSet<>();
    for (SiteHealth health : places.values()) {
      String warning = health.warning();
      if (warning != null) {
        warnings.add(warning);
      }
    }
    return new ArrayList<>(warnings);
  }

  /** Where calls have got less than full protection, why, and what would mend it. */
  public List<String> shortfalls() {
    Set<String> lines = new TreeSet<>();
    places.values().forEach(health -> lines.addAll(health.shortfalls()));
    return new ArrayList<>(lines);
  }

  /** New settings may have mended what kept a site from waiting. */
  public void forgetHealth() {
    places.clear();
    flights.breaker.closeAll(Breaker.Reason.WAITS_WASTED);
  }

  /** This thread is filling the entry, or has found that there is nothing to fill it with. */
  void learnFrom(HandedMiss miss) {
    Origin origin = miss.origin;
    if (origin.stack != null
        && origin.isOnThisThread()
        && miss.leader.ageNanos() < miss.rule.settings.maxWaitNanos()) {
      StackTraceElement site = Stacks.site(origin.stack, Stacks.current());
      learner.learn(miss.rule, site, false);
      miss.taughtSign = site == null ? "" : Learner.sign(site);
    }
  }

  /** The caller has neither led nor waited. A named loader's call may still be shared. */
  private void notHeld(Miss miss, Origin origin) {
    Fallback cause = origin.shortfall;
    if (cause == null) {
      return;
    }
    if (miss.standing == Miss.Standing.BUSY && miss.rule.settings.loaders().isEmpty()) {
      miss.rule.stats.notHeld(new Blame(origin.health.toString(), cause));
      miss.rule.stats.hotKeys.add(miss.entry.key.toString(), miss.entry.field);
    } else {
      overlaps.notHeld(miss.rule, miss.entry, origin.health.toString(), cause);
    }
  }

  private void waited(Miss miss, Origin origin, @Nullable Wait wait) {
    if (wait != null) {
      miss.rule.stats.hotKeys.add(miss.entry.key.toString(), miss.entry.field);
    }
    if (miss.woken != null) {
      miss.rule.stats.waited(miss.waitedNanos);
    }
    if (miss.woken == Wake.RAN_OUT) {
      miss.rule.stats.count(Counter.WAITS_RAN_OUT);
    }
    if (wait != null && origin.scope != null) {
      origin.scope.atEnd(wait);
    } else if (wait != null) {
      wait.accept(SiteScope.Ending.WITH_VALUE);
    }
  }

  /** Ends a miss ahead of its call, which has gone on to other things. */
  private void end(HandedMiss miss) {
    miss.origin.misses.remove(miss);
    if (miss.origin.scope != null) {
      miss.origin.scope.forget(miss);
    }
    miss.abandon(0);
  }

  private SiteHealth health(ActiveRule rule, Site site) {
    return health(rule, site.method.signature(), site.name);
  }

  private SiteHealth health(ActiveRule rule, StackTraceElement[] stack) {
    List<StackTraceElement> frames = Stacks.hostFrames(stack);
    String where = frames.isEmpty() ? "a reader" : "a caller of " + Learner.name(frames.get(0));
    return health(rule, Integer.toString(frames.hashCode()), where);
  }

  private SiteHealth health(ActiveRule rule, String place, String where) {
    String key = rule.name() + " " + place;
    SiteHealth health = places.get(key);
    if (health != null) {
      return health;
    }
    if (places.size() >= MAX_PLACES) {
      places.clear();
    }
    return places.computeIfAbsent(key, unused -> new SiteHealth(rule, where, flights));
  }
}
