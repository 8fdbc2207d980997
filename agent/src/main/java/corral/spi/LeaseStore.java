package corral.spi;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Where the JVMs that share a cache keep its leases and marks. It decides nothing about who waits.
 * Nothing here throws: a future fails instead, with a {@link StoreFailure} where the cause is
 * known.
 */
public interface LeaseStore {
  /** Takes the steps together, as far as the store can, and gives their views in order. */
  CompletableFuture<List<LeaseView>> swap(List<Swap> swaps, long patienceNanos);

  /**
   * A cheap look at a flight. Gives {@code seen} itself if the lease, and the mark of a field's
   * hash, are unchanged, and null where only a swap can tell what has happened.
   */
  CompletableFuture<@Nullable LeaseView> poll(Entry entry, Need need, LeaseView seen);

  /** Goes after the host's write. Each fill ends its entry's flight, unless it was overtaken. */
  CompletableFuture<List<Fill.Verdict>> filled(List<Fill> fills);

  /**
   * Goes after a write that has no token. True if any of the entries has a leader enlisted.
   *
   * @param name an overwrite's; empty for a fill, which is never put back over a fresh one
   */
  CompletableFuture<Boolean> written(List<Entry> entries, String name);

  /**
   * Goes before the host's delete, which gets this name.
   *
   * @param agoMillis 0, or how long ago the delete was, so that no later leader is overtaken
   */
  CompletableFuture<?> deleted(List<Entry> entries, String name, long agoMillis);

  /**
   * The leader is no longer out. Given its value, which the entry must still hold, the change that
   * it undid is made again; true if so.
   */
  CompletableFuture<Boolean> finish(Fill fill, byte @Nullable [] value);

  /** The same store, for any thread at any time. This one is for the host's call alone. */
  LeaseStore background();

  /** Null where it cannot keep copies. */
  default @Nullable StaleStore stale() {
    return null;
  }

  /** Null where no other JVM shares it. */
  default @Nullable PermitStore permits() {
    return null;
  }
}
