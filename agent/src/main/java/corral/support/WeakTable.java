package corral.support;

import java.lang.ref.WeakReference;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Attaches a value to a host's object, by identity, without keeping it alive. A look-up takes no
 * lock and allocates nothing. A value must not refer to its key, or neither is ever collected.
 */
public final class WeakTable<V> {
  private static final int MIN_BUCKETS = 64;

  private static final class Node<V> extends WeakReference<Object> {
    final V value;
    final @Nullable Node<V> next;

    Node(Object key, V value, @Nullable Node<V> next) {
      super(key);
      this.value = value;
      this.next = next;
    }
  }

  /** Chains never change, so readers need no lock. Written under the monitor. */
  private volatile AtomicReferenceArray<@Nullable Node<V>> buckets =
      new AtomicReferenceArray<>(MIN_BUCKETS);

  private int nodes;

  public @Nullable V get(Object key) {
    AtomicReferenceArray<@Nullable Node<V>> table = buckets;
    for (Node<V> node = table.get(bucket(table, key)); node != null; node = node.next) {
      if (node.get() == key) {
        return node.value;
      }
    }
    return null;
  }

  /** Returns the key's value: this one, unless it had one already. */
  public synchronized V putIfAbsent(Object key, V value) {
    V present = get(key);
    if (present != null) {
      return present;
    }
    if (nodes >= buckets.length() / 2) {
      rebuild();
    }
    add(buckets, key, value);
    return value;
  }

  public void forEach(BiConsumer<Object, V> action) {
    AtomicReferenceArray<@Nullable Node<V>> table = buckets;
    for (int i = 0; i < table.length(); i++) {
      for (Node<V> node = table.get(i); node != null; node = node.next) {
        Object key = node.get();
        if (key != null) {
          action.accept(key, node.value);
        }
      }
    }
  }

  /** Drops the nodes of collected keys, and sizes the table for those that are left. */
  private void rebuild() {
    IdentityHashMap<Object, V> live = new IdentityHashMap<>();
    forEach(live::put);
    AtomicReferenceArray<@Nullable Node<V>> table =
        new AtomicReferenceArray<>(Math.max(MIN_BUCKETS, Integer.highestOneBit(live.size()) * 8));
    nodes = 0;
    live.forEach((key, value) -> add(table, key, value));
    buckets = table;
  }

  private void add(AtomicReferenceArray<@Nullable Node<V>> table, Object key, V value) {
    int bucket = bucket(table, key);
    table.set(bucket, new Node<>(key, value, table.get(bucket)));
    nodes++;
  }

  private static int bucket(AtomicReferenceArray<?> table, Object key) {
    return System.identityHashCode(key) & (table.length() - 1);
  }
}
