package corral.store.local;

import static java.util.Collections.singletonList;
import static java.util.concurrent.CompletableFuture.completedFuture;

import corral.spi.Entry;
import corral.spi.Fill;
import corral.spi.LeaseStore;
import corral.spi.LeaseView;
import corral.spi.Mark;
import corral.spi.Need;
import corral.spi.Swap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One read's or one write's use of {@link LocalRecords}. A write's answers are kept back until
 * {@link #landed}, or its waiters would read again before the cache had the value.
 */
public final class LocalLeases implements LeaseStore {
  private static final CompletableFuture<Boolean> NOW = completedFuture(true);

  private final LocalRecords records;
  private final long readAt;
  private final CompletableFuture<Boolean> landed;
  private @Nullable Fill fill;
  private boolean leftOut;
  private boolean stale;

  private LocalLeases(LocalRecords records, long readAt, CompletableFuture<Boolean> landed) {
    this.records = records;
    this.readAt = readAt;
    this.landed = landed;
  }

  /** For a read that began at that moment, by {@link Sequence}, and has missed. */
  public static LocalLeases afterRead(LocalRecords records, long readAt) {
    return new LocalLeases(records, readAt, NOW);
  }

  public static LocalLeases aroundWrite(LocalRecords records) {
    return new LocalLeases(records, Long.MAX_VALUE, new CompletableFuture<>());
  }

  /** True, and the write must then not be made, if it is a fill that would undo a later change. */
  public boolean leavesOut() {
    Fill own = fill;
    if (own != null) {
      Mark mark = records.markOf(own.entry);
      boolean overwritten =
          !own.lastChange.isEmpty() && !own.lastChange.equals(mark.last) && mark.last.length() > 1;
      leftOut = overwritten || (mark.overtakes(own.epoch) && !own.spared);
    }
    return leftOut;
  }

  /**
   * The write is over. True if it stored a fill that a delete overtook, which is to be repeated.
   */
  public boolean landed() {
    landed.complete(true);
    return stale;
  }

  @Override
  public CompletableFuture<List<LeaseView>> swap(List<Swap> swaps, long patienceNanos) {
    List<LeaseView> views = new ArrayList<>(swaps.size());
    swaps.forEach(swap -> views.add(records.swap(swap, readAt)));
    return completedFuture(views);
  }

  @Override
  public CompletableFuture<@Nullable LeaseView> poll(Entry entry, Need need, LeaseView seen) {
    return completedFuture(records.isUnchanged(entry, seen) ? seen : null);
  }

  /** A local write is of one entry. */
  @Override
  public CompletableFuture<List<Fill.Verdict>> filled(List<Fill> fills) {
    Fill own = fills.get(0);
    fill = own;
    return landed.thenApply(
        done -> {
          Mark mark = records.filled(own, !leftOut);
          boolean overtaken = mark.overtakes(own.epoch);
          stale = overtaken && !leftOut && !own.spared && mark.last.length() == 1;
          return singletonList(
              overtaken ? new Fill.Verdict(mark.delete, false) : Fill.Verdict.FRESH);
        });
  }

  @Override
  public CompletableFuture<Boolean> written(List<Entry> entries, String name) {
    entries.forEach(entry -> records.writing(entry, name));
    return landed.thenApply(
        done -> {
          entries.forEach(records::written);
          return false;
        });
  }

  @Override
  public CompletableFuture<?> deleted(List<Entry> entries, String name, long agoMillis) {
    entries.forEach(entry -> records.deleted(entry, agoMillis == 0 ? name : null));
    return landed.thenApply(done -> true);
  }

  /** Nothing is kept for a leader who is out, and its fill needs no repair. */
  @Override
  public CompletableFuture<Boolean> finish(Fill over, byte @Nullable [] value) {
    return completedFuture(false);
  }

  @Override
  public LeaseStore background() {
    return afterRead(records, Long.MAX_VALUE);
  }
}
