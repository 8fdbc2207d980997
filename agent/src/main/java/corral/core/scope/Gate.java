package corral.core.scope;

import corral.core.flight.Flight;
import corral.core.flight.Flights;
import corral.core.flight.Leader;
import corral.core.flight.Miss;
import corral.core.flight.Wake;
import corral.rule.ActiveRule;
import corral.spi.Entry;
import corral.spi.Need;
import corral.support.Futures;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Holds back a borrower from a connection pool while a flight is open for the key that it is about
 * to read, so that it waits with no connection. The key is not known yet, so it is guessed from the
 * site's arguments. A wrong guess only delays, and makes that site's later guesses stricter.
 */
public final class Gate {
  /** Keeps the search that each borrower makes short. */
  private static final int MAX_BARS = 256;

  private static final int MAX_WAITS = 3;

  /** A flight, and what the calls that want its entry look like. */
  private static final class Bar {
    final Flight flight;
    final Need need;
    final Site site;
    final Object pool;
    final ArgumentMatcher arguments;
    final AtomicBoolean blamed = new AtomicBoolean();

    Bar(Flight flight, Need need, Site site, Object pool, ArgumentMatcher arguments) {
      this.flight = flight;
      this.need = need;
      this.site = site;
      this.pool = pool;
      this.arguments = arguments;
    }
  }

  /** One call's waiting at the gate, until it reads the entry. */
  public final class Pass {
    private final Miss miss;
    private Bar bar;
    private int waits;
    private boolean taken;

    private Pass(Miss miss, Bar bar) {
      this.miss = miss;
      this.bar = bar;
      miss.ahead = true;
      passes.incrementAndGet();
    }

    /** Blocks for as long as a waiter with a connection would. */
    public void await() {
      waits++;
      Parking.await(bar.flight.await(miss), miss, flights.clock);
    }

    @Nullable Miss take(Entry entry) {
      if (taken || !entry.equals(miss.entry)) {
        return null;
      }
      taken = true;
      miss.ahead = false;
      passes.decrementAndGet();
      return miss;
    }

    private void siteEnded() {
      if (take(miss.entry) != null) {
        miss.rule.stats.waited(miss.waitedNanos);
        flights.hand(miss).leave(Leader.Exit.GAVE_UP);
        if (!bar.blamed.getAndSet(true)) {
          bar.site.wrongGuesses.incrementAndGet();
        }
      }
    }
  }

  private final Flights flights;
  private final Sites sites;
  private final Map<List<Object>, Bar> bars = new ConcurrentHashMap<>();
  private final AtomicInteger barCount = new AtomicInteger();
  private final AtomicInteger passes = new AtomicInteger();

  public Gate(Flights flights, Sites sites) {
    this.flights = flights;
    this.sites = sites;
  }

  public boolean hasBars() {
    return barCount.get() > 0;
  }

  /** Whether any call has waited here and not yet read its entry. */
  public boolean hasPasses() {
    return passes.get() > 0;
  }

  /**
   * This thread has found the entry with this {@link EntryHashes hash}. True if it has waited here
   * for that.
   */
  public boolean served(ActiveRule rule, int hash) {
    SiteCall call = hasPasses() ? Caller.current().callFor(rule) : null;
    SiteScope scope = call == null ? null : call.knownScope();
    Pass pass = scope == null ? null : scope.pass();
    Miss miss =
        pass != null && EntryHashes.of(pass.miss.entry) == hash ? pass.take(pass.miss.entry) : null;
    if (miss != null) {
      sites.serve(miss, (Origin) miss.source);
    }
    return miss != null;
  }

  /** This thread is about to wait for the flight with a connection of this pool in hand. */
  public void bar(Flight flight, Need need, Object pool) {
    SiteCall call = Caller.current().callFor(flight.rule);
    if (call == null || barCount.get() >= MAX_BARS) {
      return;
    }
    List<Object> key = Arrays.asList(flight, call.site(), pool);
    ArgumentMatcher like = bars.containsKey(key) ? null : ArgumentMatcher.of(call, flight.entry);
    if (like != null
        && bars.putIfAbsent(key, new Bar(flight, need, call.site(), pool, like)) == null) {
      barCount.incrementAndGet();
      Futures.then(
          flight.ended,
          over -> {
            bars.remove(key);
            barCount.decrementAndGet();
          });
    }
  }

  /** The wait that this thread is to make before it borrows from the pool, if any. */
  public @Nullable Pass passFor(Object pool) {
    Caller caller = Caller.current();
    SiteCall described = null;
    ArgumentMatcher.Values values = null;
    for (Bar bar : bars.values()) {
      SiteCall call = bar.pool == pool ? caller.callFor(bar.flight.rule) : null;
      if (call != null && call.site() == bar.site && !bar.flight.ended.isDone()) {
        values = values == null || call != described ? new ArgumentMatcher.Values(call) : values;
        described = call;
        if (bar.arguments.matches(values)) {
          return passAt(bar, call.scope());
        }
      }
    }
    return null;
  }

  private @Nullable Pass passAt(Bar bar, SiteScope scope) {
    ActiveRule rule = bar.flight.rule;
    Entry entry = bar.flight.entry;
    Pass pass = scope.pass();
    if (pass != null) {
      pass.bar = bar;
      Wake last = pass.miss.woken;
      boolean again = (last == null || last == Wake.START_OVER) && pass.waits < MAX_WAITS;
      return again && !pass.taken && pass.miss.entry.equals(entry) ? pass : null;
    }
    boolean mayHold = scope.misses.like(entry) == null && sites.policy.mayWaitOnAGuess();
    Origin origin = mayHold ? sites.origin(rule, null) : null;
    if (origin == null
        || scope.misses.served(entry) != null
        || sites.policy.atMiss(origin, entry) != null
        || sites.policy.beforeWait(origin, entry) != null) {
      return null;
    }
    long deadline = flights.clock.nanos() + rule.settings.maxWaitNanos();
    Pass first = new Pass(new Miss(entry, rule, bar.need, origin.pace(), origin, deadline), bar);
    scope.gated(first);
    scope.atEnd(ending -> first.siteEnded());
    bar.flight.giveWay();
    return first;
  }
}
