package corral.lease;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import corral.metrics.Counter;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.support.Clock;
import corral.support.Futures;
import corral.support.Order;
import java.util.Collection;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A leader's right to load one entry, from its grant to its end.
 *
 * <p>It is renewed until {@code max-wait} and then left to lapse. It ends sooner in one of two
 * ways. The leader writes: a method here gives the request that must follow that write on the same
 * connection, and its reply ends the lease. Or the leader leaves its site with no write, and the
 * lease is released in the background. If the request behind a write gets no answer, the host may
 * well write again, so the lease is open once more, and its release then does that request's job.
 *
 * <p>Waiters are woken only by a reply, never when a request is sent: until then they could read a
 * stale fill that is about to be deleted, or find the lease still held.
 *
 * <p>A void lease wakes its waiters but is still renewed, because its token in Redis is the
 * evidence by which its fill will be deleted. A lease with no token was not recorded in Redis, and
 * binds this JVM only.
 */
public final class Lease {
  private static final long RENEWAL_NANOS = MILLISECONDS.toNanos(500);

  /** How long a lease outlives its site, for a write from another thread. */
  private static final long GRACE_NANOS = MILLISECONDS.toNanos(100);

  private enum State {
    LOADING,
    /** A write and the request behind it are on their way. */
    WRITING,
    RELEASED,
    LAPSED
  }

  public final Entry entry;
  public final ActiveRule rule;

  /** Completes when waiters should stop waiting. */
  public final CompletableFuture<Outcome> settled = new CompletableFuture<>();

  /** Completes when the lease is over, with whether the entry was filled under it. */
  public final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  /** When it was granted, by {@link Order}. */
  public final long order = Order.next();

  final @Nullable String token;
  private final Need need;
  private final Clock clock;
  private final long grantedAt;

  // The rest is guarded by this object's monitor, inside which nothing is sent or completed.
  private State state = State.LOADING;
  private @Nullable Redis redis;
  private Clock.@Nullable Timer renewal;
  private String read = "";
  private boolean async;
  private boolean knownVoid;
  private boolean collected;
  private boolean lingering;
  private boolean written;

  /** Scripts fail, as in a slot that is being migrated, so any fill has to be taken for stale. */
  private boolean uncheckable;

  private String absentCall = "";

  /** The fields of a write whose request got no answer; none for a string. */
  private @Nullable Collection<String> unconfirmed;

  /** How the leader left its site, once it has. */
  private @Nullable Outcome departure;

  Lease(Entry entry, ActiveRule rule, Need need, @Nullable String token, Redis redis, Clock clock) {
    this.entry = entry;
    this.rule = rule;
    this.need = need;
    this.token = token;
    this.redis = redis;
    this.clock = clock;
    this.grantedAt = clock.nanos();
  }

  /** Notes which command's miss the leader got, and whether its write may come from any thread. */
  public synchronized void handedTo(String readCommand, boolean asyncLeader) {
    read = readCommand;
    async = asyncLeader;
  }

  public synchronized String read() {
    return read;
  }

  public synchronized boolean isAsync() {
    return async;
  }

  public long ageNanos() {
    return clock.nanos() - grantedAt;
  }

  /** Whether its leader is still in its site, and has not written. */
  public synchronized boolean isLoading() {
    return state == State.LOADING && !lingering;
  }

  public synchronized boolean isLingering() {
    return state == State.LOADING && lingering;
  }

  public synchronized boolean isReleased() {
    return state == State.RELEASED;
  }

  /** Whether the leader's next write is its fill. A lapsed leader's is, so that it voids nobody. */
  public synchronized boolean awaitsWrite() {
    return state == State.LOADING || state == State.LAPSED;
  }

  /**
   * The request to follow the leader's write of the string, or of these fields. It ends the lease
   * and, if that was void, deletes what was written.
   *
   * @param maybeAnothers the write may not be the leader's, so the lease stays, void, to catch that
   */
  public Request fill(Collection<String> fields, boolean maybeAnothers) {
    boolean stale;
    boolean scripted;
    synchronized (this) {
      stale = knownVoid || uncheckable;
      scripted = token != null && !uncheckable;
      knownVoid |= maybeAnothers;
      written = true;
      if (state == State.LOADING && !maybeAnothers) {
        state = State.WRITING;
      }
    }
    Request request =
        scripted
            ? Requests.fill(entry, requireNonNull(token), maybeAnothers, stale, fields)
            : stale ? Requests.takeBack(entry.key, fields) : Requests.voidLeases(entry.key, fields);
    Futures.whenDone(
        request.reply,
        (reply, failure) -> {
          if (failure != null && scripted) {
            reopen(fields, failure instanceof RedisError && ((RedisError) failure).stopsScripts());
            return;
          }
          Outcome outcome = fillOutcome(reply, stale);
          if (maybeAnothers) {
            settled.complete(outcome);
          } else {
            close(outcome);
          }
        });
    return request;
  }

  /** The request to follow a write that is no fill, and that is never taken back. */
  public Request endAfterWrite() {
    synchronized (this) {
      state = State.RELEASED;
    }
    Request request =
        token == null
            ? Requests.voidLeases(entry.key, ownField())
            : Requests.end(entry, token, Outcome.FILLED);
    Futures.whenDone(request.reply, (reply, failure) -> close(Outcome.FILLED));
    return request;
  }

  /** The leader added to a collection, which is whole only when it leaves its site. */
  public synchronized void collected() {
    collected = true;
  }

  /** A renewal, which also finds out whether a write that Corral did not see has made the entry. */
  public @Nullable Request renewal() {
    boolean halfFilled;
    synchronized (this) {
      halfFilled = collected;
    }
    if (token == null) {
      return null;
    }
    Request request = Requests.renew(entry, token, halfFilled ? Need.COLLECTION : need);
    Futures.whenDone(
        request.reply,
        (reply, failure) -> {
          String answer = Request.text(reply);
          if ((answer.equals("void") || answer.equals("filled")) && !isWriting()) {
            settled.complete(Outcome.of(answer));
          }
        });
    return request;
  }

  /** The leader has left its site, and no write is to be expected. */
  public void leave(Outcome outcome) {
    Redis way;
    Request request;
    boolean stale;
    Outcome result;
    synchronized (this) {
      departure = outcome;
      way = redis;
      if (state != State.LOADING || way == null) {
        return;
      }
      state = State.RELEASED;
      stale = knownVoid;
      result = collected ? Outcome.FILLED : outcome;
      request = releaseRequest(result);
    }
    if (request == null) {
      close(stale ? Outcome.FAILED : result == Outcome.ABSENT ? Outcome.EMPTY : result);
    } else {
      Futures.whenDone(
          request.ask(way, clock), (reply, failure) -> close(endOutcome(reply, failure, result)));
    }
  }

  /** The leader has left its site after this loader call found nothing, which is remembered. */
  public void leaveAbsent(String call) {
    synchronized (this) {
      absentCall = call;
    }
    leave(Outcome.ABSENT);
  }

  /** The leader has left its site, but another thread may be about to write for it. */
  public void linger(Outcome otherwise) {
    boolean done;
    synchronized (this) {
      lingering = true;
      done = written || collected || settled.getNow(null) == Outcome.FILLED;
    }
    if (done) {
      leave(otherwise);
    } else {
      clock.after(GRACE_NANOS, () -> leave(otherwise));
    }
  }

  /** A write or a flush in this JVM has voided the lease, or will have when this is answered. */
  public void voidedBy(Request request) {
    synchronized (this) {
      knownVoid = true;
    }
    Futures.whenDone(
        request.reply,
        (reply, failure) -> {
          if (!isWriting()) {
            settled.complete(Outcome.FAILED);
          }
        });
  }

  synchronized void keepAlive() {
    if (!closed.isDone()) {
      renewal = clock.after(RENEWAL_NANOS, this::renew);
    }
  }

  private void renew() {
    Redis way;
    synchronized (this) {
      way = redis;
      if (way == null) {
        return;
      }
      if (ageNanos() >= rule.settings.maxWaitNanos()) {

        renewal = clock.after(Requests.TTL_NANOS - RENEWAL_NANOS, this::lapse);
        return;
      }
    }
    keepAlive();
    Request request = renewal();
    if (request != null) {
      Futures.whenDone(request.ask(way, clock), this::countFailure);
    }
  }

  private void lapse() {
    synchronized (this) {
      state = state == State.LOADING ? State.LAPSED : State.RELEASED;
    }
    close(Outcome.FAILED);
  }

  private synchronized boolean isWriting() {
    return state == State.WRITING;
  }

  private void reopen(Collection<String> fields, boolean scriptsFail) {
    Outcome left;
    Redis way;
    synchronized (this) {
      way = redis;
      unconfirmed = fields;
      uncheckable |= scriptsFail;
      state = state == State.WRITING ? State.LOADING : state;
      left = departure;
    }
    if (scriptsFail && way != null) {
      Requests.takeBack(entry.key, fields).send(way, clock);
    }
    if (left != null) {
      leave(left);
    }
  }

  private @Nullable Request releaseRequest(Outcome outcome) {
    if (token == null) {
      return null;
    }
    if (unconfirmed != null) {
      return Requests.fill(entry, token, false, knownVoid, unconfirmed);
    }
    return outcome == Outcome.ABSENT
        ? Requests.endAbsent(entry, token, rule.settings.negativeTtlMillis(), absentCall)
        : Requests.end(entry, token, outcome);
  }

  private Outcome fillOutcome(@Nullable Object reply, boolean stale) {
    if (stale || Request.text(reply).equals("stale")) {
      rule.stats.count(Counter.STALE_FILLS_STOPPED);
      return Outcome.FAILED;
    }
    rule.loadTook(ageNanos());
    return Outcome.FILLED;
  }

  private Outcome endOutcome(@Nullable Object reply, @Nullable Throwable failure, Outcome asked) {
    countFailure(reply, failure);
    return failure == null ? Outcome.of(Request.text(reply)) : asked;
  }

  private void countFailure(@Nullable Object unused, @Nullable Throwable failure) {
    if (failure != null) {
      rule.stats.count(Fallback.REDIS_FAILED);
    }
  }

  private Collection<String> ownField() {
    return entry.field == null ? Collections.emptyList() : Collections.singletonList(entry.field);
  }

  private void close(Outcome outcome) {
    synchronized (this) {
      state = state == State.LAPSED ? State.LAPSED : State.RELEASED;
      redis = null; // A thread may remember its lease for long, and must not pin the host's client.
      if (renewal != null) {
        renewal.cancel();
      }
    }
    settled.complete(outcome);
    if (!closed.isDone() && ageNanos() > rule.settings.maxWaitNanos()) {
      rule.stats.count(Counter.SLOW_LOADS);
    }
    closed.complete(settled.join() == Outcome.FILLED);
  }
}
