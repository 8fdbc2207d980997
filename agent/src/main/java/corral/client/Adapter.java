package corral.client;

import corral.bridge.JedisHook;
import org.jspecify.annotations.Nullable;

/**
 * Stands between one copy of a library and Corral. Its class is defined in a loader that sees both,
 * and has a public constructor that takes the {@link Clients}.
 */
public interface Adapter {
  /** Jedis's hooks are one for each connection. The other adapters are hooks themselves. */
  default @Nullable JedisHook jedis(Object connection) {
    return null;
  }

  default @Nullable JedisHook knownJedis(Object connection) {
    return null;
  }

  /** A pool has lent out one of this client's resources. */
  default void borrowed(Object resource, Pooled pool) {}

  /**
   * Whether a pool's resource really is connected, as a server at its limit may not show at once.
   */
  default boolean answers(Object resource) {
    return true;
  }

  /** Whether any connection still needs its hooks, to take out replies that are Corral's. */
  default boolean isEngaged() {
    return false;
  }

  /** The hooks are gone, so what is known of connections is no longer kept up. */
  default void unhooked() {}
}
