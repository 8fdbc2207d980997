package host.shop;

import com.alicp.jetcache.external.ExternalCacheBuilder;
import com.alicp.jetcache.redis.RedisCacheBuilder;
import com.alicp.jetcache.redis.lettuce.RedisLettuceCacheBuilder;
import host.Db;
import host.Settings;
import java.util.concurrent.TimeUnit;
import redis.clients.jedis.JedisPool;

/** Settings: client (Jedis or Lettuce), and protect=true for JetCache's own lock in each JVM. */
public class JetCacheShop {
  private final com.alicp.jetcache.Cache<String, String> cache;

  public JetCacheShop(Settings settings) {
    ExternalCacheBuilder<?> builder =
        settings.get("client").equals("Jedis")
            ? RedisCacheBuilder.createRedisCacheBuilder().jedisPool(new JedisPool(settings.uri()))
            : RedisLettuceCacheBuilder.createRedisLettuceCacheBuilder()
                .redisClient(LettuceSource.client(settings));
    builder.keyPrefix("book:");
    builder.expireAfterWrite(Shop.TTL_SECONDS, TimeUnit.SECONDS);
    builder.cachePenetrateProtect(settings.get("protect", "").equals("true"));
    cache = builder.buildCache();
  }

  public String find(String id) {
    return cache.computeIfAbsent(id, Db::load);
  }

  public void evict(String id) {
    cache.remove(id);
  }
}
