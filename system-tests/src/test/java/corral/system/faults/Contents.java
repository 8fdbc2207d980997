package corral.system.faults;

import corral.system.harness.RedisServer;
import host.faults.Player;
import java.util.Map;
import java.util.TreeMap;
import redis.clients.jedis.Jedis;

/** What hosts have stored in a server's first two databases, by database and key. */
record Contents(Map<String, String> values, Map<String, Long> ttlSeconds) {
  /** Leaves the server empty. */
  static Contents take(RedisServer server) {
    Contents contents = new Contents(new TreeMap<>(), new TreeMap<>());
    try (Jedis jedis = server.connect()) {
      for (int database = 0; database < 2; database++) {
        jedis.select(database);
        for (String key : jedis.keys("*")) {
          if (!key.startsWith("corral:") && !key.contains(Player.FLEETING)) {
            contents.values.put(database + "/" + key, value(jedis, key));
            contents.ttlSeconds.put(database + "/" + key, jedis.ttl(key));
          }
        }
      }
      jedis.flushAll();
    }
    return contents;
  }

  private static String value(Jedis jedis, String key) {
    String type = jedis.type(key);
    Object value =
        switch (type) {
          case "hash" -> new TreeMap<>(jedis.hgetAll(key));
          case "list" -> jedis.lrange(key, 0, -1);
          case "set" -> jedis.smembers(key);
          case "zset" -> jedis.zrangeWithScores(key, 0, -1);
          default -> jedis.get(key);
        };
    return type + " " + value;
  }
}
