package corral.core.flight;

import static java.util.Collections.singletonList;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import corral.spi.Entry;
import corral.spi.Fill;
import corral.spi.LeaseStore;
import corral.spi.StoreFailure;
import corral.support.Futures;
import corral.support.Sequence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells the store and this JVM's flights of the host's writes. A flight here ends only once the
 * store has answered: a claim that was sent before then could find the old lease still open.
 */
public final class Changes {
  private final Flights flights;

  public Changes(Flights flights) {
    this.flights = flights;
  }

  /** These leaders are writing their own entries. Each has a way to get its value, or null. */
  public void filling(Map<Leader, @Nullable Supplier<byte[]>> writers, LeaseStore store) {
    List<Leader> leaders = new ArrayList<>(writers.keySet());
    List<Fill> fills = new ArrayList<>();
    writers.forEach((leader, value) -> fills.add(leader.fill(value, store)));
    long sent = Sequence.next();
    Futures.whenDone(
        completedFuture(fills).thenCompose(store::filled),
        (verdicts, failure) -> {
          StoreFailure known = StoreFailure.in(failure);
          for (int i = 0; i < leaders.size(); i++) {
            leaders.get(i).redirected = known != null && known.code.equals("MOVED");
            leaders.get(i).judged(verdicts == null ? null : verdicts.get(i), sent);
          }
        });
  }

  /**
   * A write that the store cannot judge. Some entries may have a leader who is known to write.
   *
   * @param overwrites false only where it is certain to be a fill
   */
  public CompletableFuture<Boolean> writing(
      List<Entry> entries, Map<Entry, Leader> writers, boolean overwrites, LeaseStore store) {
    List<Flight> affected = affectedBy(entries, false);
    long sent = Sequence.next();
    return store
        .written(entries, overwrites ? flights.newToken() : "")
        .handle(
            (anyOut, failure) -> {
              if (!StoreFailure.is(failure, StoreFailure.Kind.DISCARDED)) {
                boolean stillOut = !Objects.equals(anyOut, false);
                affected.forEach(
                    flight -> flight.filled(writers.get(flight.entry), sent, stillOut));
              }
              return true;
            });
  }

  /** A delete is being sent. It does not overtake the deleter's own leaders. */
  public void deleting(List<Entry> entries, List<Leader> own, LeaseStore store) {
    String name = flights.newToken();
    own.forEach(leader -> leader.deletedItself(name));
    List<Flight> affected = affectedBy(entries, true);
    affected.forEach(flight -> flight.deleting(name));
    Futures.whenDone(
        store.deleted(entries, name, 0),
        (reply, failure) -> {
          if (!StoreFailure.is(failure, StoreFailure.Kind.DISCARDED)) {
            affected.forEach(flight -> flight.deleted(name));
          }
        });
  }

  /** A delete at that time has only now been found to have covered this entry. */
  public CompletableFuture<Boolean> deletedAt(long nanos, Entry entry, LeaseStore store) {
    String name = flights.newToken();
    long ago = flights.clock.nanos() - nanos;
    Flight flight = flights.find(entry);
    Flight overtaken =
        flight != null && flight.claimed.isDone() && flight.ageNanos() > ago ? flight : null;
    if (overtaken != null) {
      overtaken.deleting(name);
    }
    return store
        .deleted(singletonList(entry), name, Math.max(1, NANOSECONDS.toMillis(ago) - 1))
        .handle(
            (reply, failure) -> {
              if (overtaken != null) {
                overtaken.deleted(name);
              }
              return true;
            });
  }

  /** The delete was refused, or its transaction did not run, so it must not be repeated. */
  public void deleteFailed(List<Entry> entries, LeaseStore store) {
    Futures.whenDone(store.written(entries, flights.newToken()), (anyOut, failure) -> {});
  }

  /** The entry has been stored, and lives for so long, or for good if that is 0. */
  public void stored(Entry entry, long ttlMillis) {
    flights.dueTimes.written(entry, ttlMillis, false);
    flights.breaker.succeeded(Breaker.Reason.NOTHING_TO_CACHE, entry);
  }

  public void expires(Entry entry, long ttlMillis) {
    flights.dueTimes.expires(entry, ttlMillis);
  }

  /** The entries that have a flight in this JVM. */
  public List<Entry> inFlight() {
    List<Entry> entries = new ArrayList<>();
    flights.all().forEach(flight -> entries.add(flight.entry));
    return entries;
  }

  /**
   * Moves the entries with flights to the front, since a long list is told to the store in parts.
   */
  private List<Flight> affectedBy(List<Entry> entries, boolean withFields) {
    List<Flight> affected = new ArrayList<>();
    for (int i = 0, front = 0; i < entries.size() && flights.openCount() > 0; i++) {
      Flight flight = flights.find(entries.get(i));
      int before = affected.size();
      if (flight != null) {
        affected.add(flight);
      }
      if (withFields) {
        affected.addAll(flights.ofFields(entries.get(i)));
      }
      if (affected.size() > before) {
        Collections.swap(entries, i, front++);
      }
    }
    affected.removeIf(flight -> !flight.claimed.isDone());
    return affected;
  }
}
