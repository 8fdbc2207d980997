package bench.peers;

import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;

/** Plain cache-aside on Jedis, with no protection of its own. */
final class JedisBooks implements Books {
  private final Setup setup;
  private final JedisPool pool;

  JedisBooks(Setup setup) {
    this.setup = setup;
    this.pool = Pools.open(setup.port());
  }

  @Override
  public @Nullable String find(String id) {
    String book;
    try (Jedis jedis = pool.getResource()) {
      book = jedis.get(Books.key(id));
    }
    if (book != null) {
      return book;
    }
    book = setup.source().load(id);
    if (book != null) {
      try (Jedis jedis = pool.getResource()) {
        jedis.setex(Books.key(id), setup.ttl().toSeconds(), book);
      }
    }
    return book;
  }

  @Override
  public void evict(String id) {
    try (Jedis jedis = pool.getResource()) {
      jedis.del(Books.key(id));
    }
  }
}
