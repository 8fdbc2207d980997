package bench.hit;

import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import org.openjdk.jmh.annotations.Benchmark;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;

/** A hit through Jedis. Each thread has its own pool, so any contention is the agent's. */
public class JedisHit extends Hit {
  private final JedisPool pool =
      new JedisPool(
          new GenericObjectPoolConfig<>(),
          StubSocket::new,
          DefaultJedisClientConfig.builder()
              .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
              .build());
  private final Jedis held = pool.getResource();

  @Benchmark
  public String get() {
    return held.get(key);
  }

  @Benchmark
  public String site() {
    return find(key);
  }

  String find(String wanted) {
    try (Jedis jedis = pool.getResource()) {
      return jedis.get(wanted);
    }
  }
}
