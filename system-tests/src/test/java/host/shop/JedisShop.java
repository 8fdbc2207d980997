package host.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import host.Settings;
import java.util.Set;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisCluster;

/** Borrows a connection for each command. Settings: those of the source, and codec=bytes. */
public class JedisShop extends Shop {
  public JedisShop(Settings settings) {
    super(cache(settings));
  }

  public static Cache cache(Settings settings) {
    if (settings.topology().equals("cluster")) {
      HostAndPort node = new HostAndPort(settings.uri().getHost(), settings.uri().getPort());
      return new Clustered(new JedisCluster(Set.of(node), settings.number("timeout", 30_000)));
    }
    JedisSource source = JedisSource.of(settings);
    return settings.get("codec", "").equals("bytes") ? new Binary(source) : new Textual(source);
  }

  private record Textual(JedisSource source) implements Cache {
    @Override
    public String get(String key) {
      return source.with(jedis -> jedis.get(key));
    }

    @Override
    public void put(String key, int seconds, String value) {
      source.with(jedis -> jedis.setex(key, seconds, value));
    }

    @Override
    public void delete(String key) {
      source.with(jedis -> jedis.del(key));
    }

    @Override
    public void close() {
      source.shutDown().run();
    }
  }

  private record Binary(JedisSource source) implements Cache {
    @Override
    public String get(String key) {
      byte[] value = source.with(jedis -> jedis.get(key.getBytes(UTF_8)));
      return value == null ? null : new String(value, UTF_8);
    }

    @Override
    public void put(String key, int seconds, String value) {
      source.with(jedis -> jedis.setex(key.getBytes(UTF_8), seconds, value.getBytes(UTF_8)));
    }

    @Override
    public void delete(String key) {
      source.with(jedis -> jedis.del(key.getBytes(UTF_8)));
    }

    @Override
    public void close() {
      source.shutDown().run();
    }
  }

  private record Clustered(JedisCluster cluster) implements Cache {
    @Override
    public String get(String key) {
      return cluster.get(key);
    }

    @Override
    public void put(String key, int seconds, String value) {
      cluster.setex(key, seconds, value);
    }

    @Override
    public void delete(String key) {
      cluster.del(key);
    }

    @Override
    public void close() {
      try {
        cluster.close();
      } catch (Exception e) {
        // Jedis 2 declares an IOException.
        throw new IllegalStateException(e);
      }
    }
  }
}
