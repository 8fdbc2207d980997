package bench.peers;

import bench.rig.Time;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.params.SetParams;

/** The textbook lock: {@code SET NX EX}, a second look under the lock, and a guarded release. */
final class PollingLockBooks implements Books {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final String RELEASE =
      "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1])";

  private final Setup setup;
  private final JedisPool pool;

  PollingLockBooks(Setup setup) {
    this.setup = setup;
    this.pool = Pools.open(setup.port());
  }

  @Override
  public @Nullable String find(String id) {
    String lock = "lock:" + id;
    while (true) {
      String cached = redis(jedis -> jedis.get(Books.key(id)));
      if (cached != null) {
        return NotFound.decode(cached);
      }
      String token = UUID.randomUUID().toString();
      SetParams ifFree = SetParams.setParams().nx().ex(LOCK_TTL.toSeconds());
      if (redis(jedis -> jedis.set(lock, token, ifFree)) != null) {
        try {
          return findUnderLock(id);
        } finally {
          redis(jedis -> jedis.eval(RELEASE, List.of(lock), List.of(token)));
        }
      }
      Time.sleep(POLL);
    }
  }

  @Override
  public void evict(String id) {
    redis(jedis -> jedis.del(Books.key(id)));
  }

  private @Nullable String findUnderLock(String id) {
    String cached = redis(jedis -> jedis.get(Books.key(id)));
    if (cached != null) {
      return NotFound.decode(cached);
    }
    String book = setup.source().load(id);
    redis(jedis -> jedis.setex(Books.key(id), setup.ttl().toSeconds(), NotFound.encode(book)));
    return book;
  }

  private <T> @Nullable T redis(Function<Jedis, T> command) {
    try (Jedis jedis = pool.getResource()) {
      return command.apply(jedis);
    }
  }
}
