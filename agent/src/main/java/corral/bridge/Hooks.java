package corral.bridge;

import org.jspecify.annotations.Nullable;

/** The agent, as the bridge sees it. Null means that the host's call is left alone. */
public interface Hooks {
  /** {@code self} is the receiver, or the class of a static method. */
  @Nullable SiteHook enterSite(int id, @Nullable Object self);

  @Nullable LoaderHook enterLoader(int id, @Nullable Object self, @Nullable Object[] arguments);

  @Nullable JedisHook jedis(Object connection);

  /** The connection's hook if it has one already: a second chance, which makes nothing. */
  @Nullable JedisHook knownJedis(Object connection);

  @Nullable LettuceHook lettuce(Object connection);

  /**
   * The connection on which this thread has sent a watched read that it has not yet blocked for.
   */
  @Nullable Object connectionOfRead();

  /** This thread's blocking wait in Lettuce has thrown. */
  void awaitFailed();

  @Nullable PoolHook pool(Object pool);

  /** Whether any waiter holds a pooled connection, or any borrower could be held at a gate. */
  boolean isCrowded();

  void fault(String place, Throwable fault);
}
