package corral.core.scope;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import corral.spi.Entry;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The entries that one thread has changed in the last 10 s, fills aside. It must not wait for
 * those: its transaction may see more than a leader does.
 */
public final class RecentChanges {
  private static final long MEMORY_NANOS = SECONDS.toNanos(10);
  private static final int MOST = 1024;

  /** More changes than are kept, within this time, are one bulk change of who knows what. */
  private static final long BULK_NANOS = SECONDS.toNanos(1);

  /** A ring, which grows only while all that it holds is recent. */
  @GuardedBy("this")
  private int[] hashes = new int[4];

  @GuardedBy("this")
  private long[] times = new long[4];

  @GuardedBy("this")
  private int next;

  @GuardedBy("this")
  private int size;

  @GuardedBy("this")
  private @Nullable Long changedAllAt;

  private final AtomicInteger uncommitted = new AtomicInteger();

  private final AtomicInteger count = new AtomicInteger();

  /** Changes whenever the thread makes a change. */
  public int count() {
    return count.get();
  }

  /** The thread may have made a change that the cache has yet to get, until the result is run. */
  public Runnable addUncommitted() {
    uncommitted.incrementAndGet();
    // The recovery from a fault may run it a second time.
    AtomicInteger share = new AtomicInteger(1);
    return () -> uncommitted.addAndGet(-share.getAndSet(0));
  }

  public synchronized void add(Entry entry, long now) {
    count.incrementAndGet();
    if (size == hashes.length && size < MOST && now - times[next] < MEMORY_NANOS) {
      hashes = Arrays.copyOf(hashes, 2 * size);
      times = Arrays.copyOf(times, 2 * size);
      next = size;
    } else if (size == hashes.length && now - times[next] < BULK_NANOS) {
      addAll(now);
    }
    hashes[next] = EntryHashes.of(entry);
    times[next] = now;
    next = (next + 1) % hashes.length;
    size = Math.min(size + 1, hashes.length);
  }

  /** For a change that does not name its entries, such as a clear. */
  public synchronized void addAll(long now) {
    count.incrementAndGet();
    changedAllAt = now;
  }

  /** Where the entry is not known, any change may be to it. */
  boolean mayContain(int hash, long now) {
    return hash == FailedRead.UNKNOWN_ENTRY ? containsAny(now) : contains(hash, hash, now);
  }

  private synchronized boolean containsAny(long now) {
    return (size > 0 && now - times[(next + hashes.length - 1) % hashes.length] < MEMORY_NANOS)
        || coversAll(now);
  }

  boolean contains(Entry entry, long now) {
    return contains(EntryHashes.of(entry), EntryHashes.of(entry.whole()), now);
  }

  private synchronized boolean contains(int own, int whole, long now) {
    for (int i = 0; i < size; i++) {
      if ((hashes[i] == own || hashes[i] == whole) && now - times[i] < MEMORY_NANOS) {
        return true;
      }
    }
    return coversAll(now);
  }

  @GuardedBy("this")
  private boolean coversAll(long now) {
    return uncommitted.get() > 0 || (changedAllAt != null && now - changedAllAt < MEMORY_NANOS);
  }
}
