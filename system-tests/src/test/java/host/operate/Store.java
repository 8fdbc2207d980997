package host.operate;

import host.Settings;
import java.util.UUID;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.params.SetParams;

/** Keeps everything but caches in Redis, as the rest of a shop does. */
public class Store implements AutoCloseable {
  private final JedisPooled redis;

  public Store(Settings settings) {
    redis = new JedisPooled(settings.uri());
  }

  public void visit(String user) {
    String session = "session:" + UUID.randomUUID();
    redis.setex(session, 1800, "secret-value");
    redis.get(session);

    redis.setex("captcha:" + user, 60, "secret-value");
    redis.get("captcha:" + user);
    redis.del("captcha:" + user);

    for (int attempt = 0; attempt < 3; attempt++) {
      String failures = redis.get("login-failures:" + user);
      redis.setex("login-failures:" + user, 600, failures + "x");
      redis.hgetAll("cart:" + user);
      redis.hset("cart:" + user, "item" + attempt, "1");
    }

    redis.set("book:lock:" + user, "1", SetParams.setParams().nx().ex(30));
    redis.get("stock:" + user);
    redis.set("stock:" + user, "10");
    redis.decr("stock:" + user);
    redis.del("book:lock:" + user);
  }

  @Override
  public void close() {
    redis.close();
  }
}
