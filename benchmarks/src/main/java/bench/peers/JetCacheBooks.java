package bench.peers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.alicp.jetcache.Cache;
import com.alicp.jetcache.CacheLoader;
import com.alicp.jetcache.RefreshPolicy;
import com.alicp.jetcache.redis.RedisCacheBuilder;
import org.jspecify.annotations.Nullable;

/** JetCache over Jedis, with penetration protection, which is within one JVM, and cached nulls. */
final class JetCacheBooks implements Books {
  private final Cache<String, String> cache;

  JetCacheBooks(Setup setup, boolean refresh) {
    long ttl = setup.ttl().toMillis();
    CacheLoader<String, String> loader = setup.source()::load;
    var builder =
        RedisCacheBuilder.createRedisCacheBuilder()
            .jedisPool(Pools.open(setup.port()))
            .keyPrefix(Books.key(""))
            .expireAfterWrite(ttl, MILLISECONDS)
            .cacheNullValue(true)
            .cachePenetrateProtect(true)
            .loader(loader);
    if (refresh) {
      builder.refreshPolicy(
          RefreshPolicy.newPolicy(ttl / 2, MILLISECONDS)
              .stopRefreshAfterLastAccess(ttl, MILLISECONDS));
    }
    cache = builder.buildCache();
  }

  @Override
  public @Nullable String find(String id) {
    return cache.get(id);
  }

  @Override
  public void evict(String id) {
    cache.remove(id);
  }
}
