package host.shop;

import host.Settings;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;
import redis.clients.jedis.JedisSentinelPool;

/** Connections from any Jedis. Settings: pool (its size, 0 for none), timeout (milliseconds). */
public record JedisSource(Supplier<Jedis> borrow, Runnable shutDown) {
  public static JedisSource of(Settings settings) {
    int timeout = settings.number("timeout", 30_000);
    JedisPoolConfig config = new JedisPoolConfig();
    config.setMaxTotal(settings.number("pool", 8));
    if (config.getMaxTotal() == 0) {
      return new JedisSource(() -> new Jedis(settings.uri(), timeout), () -> {});
    }
    if (settings.topology().equals("sentinel")) {
      Set<String> sentinels = Set.of(settings.uri().getAuthority());
      JedisSentinelPool pool =
          new JedisSentinelPool(settings.get("primary"), sentinels, config, timeout);
      return new JedisSource(pool::getResource, pool::close);
    }
    JedisPool pool = new JedisPool(config, settings.uri(), timeout);
    return new JedisSource(pool::getResource, pool::close);
  }

  public <T> T with(Function<Jedis, T> work) {
    try (Jedis jedis = borrow.get()) {
      return work.apply(jedis);
    }
  }
}
