package corral.store.redis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import corral.spi.Entry;
import corral.spi.Lease;
import corral.spi.LeaseStore;
import corral.spi.LeaseView;
import corral.spi.Need;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One {@link LeaseStore#poll}, made of plain reads. */
final class LeasePoll {
  private static final long NO_SUCH_KEY = -2;

  private final RedisLeases redis;
  private final Entry entry;
  private final Need need;
  private final LeaseView seen;

  LeasePoll(RedisLeases redis, Entry entry, Need need, LeaseView seen) {
    this.redis = redis;
    this.entry = entry;
    this.need = need;
    this.seen = seen;
  }

  CompletableFuture<@Nullable LeaseView> send() {
    Lease known = seen.lease;
    if (known == null) {
      return completedFuture(null); // A proxy may ask a server that never has this lease.
    }
    CompletableFuture<String> lease = get(RecordNames.lease(entry));
    if (entry.field != null) {
      return lease.thenCombine(
          get(RecordNames.mark(entry.whole())),
          (text, parent) ->
              text.equals(known.text) && parent.equals(seen.mark.parent) ? seen : null);
    }
    // A proxy that ignores hash tags hides the lease, and a collection may be there half filled.
    return lease.thenCompose(
        text ->
            text.isEmpty() && need == Need.VALUE
                ? findLoneFill()
                : completedFuture(text.equals(known.text) ? seen : null));
  }

  /** That is how most flights end. A protected JVM's delete or overwrite leaves a lease behind. */
  private CompletableFuture<@Nullable LeaseView> findLoneFill() {
    return read("PTTL", entry.key.toString())
        .thenApply(
            reply -> {
              long ttl = (Long) requireNonNull(reply);
              return ttl == NO_SUCH_KEY
                  ? null
                  : new LeaseView(false, null, 0, true, ttl, seen.mark);
            });
  }

  private CompletableFuture<String> get(String key) {
    return read("GET", key).thenApply(Request::text);
  }

  private CompletableFuture<@Nullable Object> read(String command, String key) {
    return redis.ask(new Request(1, Arrays.asList(command, key)));
  }
}
