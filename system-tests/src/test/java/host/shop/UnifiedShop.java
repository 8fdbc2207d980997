package host.shop;

import host.Settings;
import java.net.URI;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.UnifiedJedis;

/** The clients that hide their pool. Setting: facade, the simple name of one's class. */
public class UnifiedShop extends Shop {
  public UnifiedShop(Settings settings) throws ReflectiveOperationException {
    super(new Unified(connect(settings)));
  }

  // By name, since no one version has them all.
  private static UnifiedJedis connect(Settings settings) throws ReflectiveOperationException {
    Class<?> facade = Class.forName("redis.clients.jedis." + settings.get("facade"));
    if (settings.topology().equals("cluster")) {
      HostAndPort node = new HostAndPort(settings.uri().getHost(), settings.uri().getPort());
      return (UnifiedJedis) facade.getMethod("create", HostAndPort.class).invoke(null, node);
    }
    return (UnifiedJedis)
        (settings.get("facade").equals("JedisPooled")
            ? facade.getConstructor(URI.class).newInstance(settings.uri())
            : facade.getMethod("create", URI.class).invoke(null, settings.uri()));
  }

  private record Unified(UnifiedJedis jedis) implements Cache {
    @Override
    public String get(String key) {
      return jedis.get(key);
    }

    @Override
    public void put(String key, int seconds, String value) {
      jedis.setex(key, seconds, value);
    }

    @Override
    public void delete(String key) {
      jedis.del(key);
    }

    @Override
    public void close() {
      jedis.close();
    }
  }
}
