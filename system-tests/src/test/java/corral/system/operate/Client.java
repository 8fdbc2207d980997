package corral.system.operate;

import corral.system.harness.Libraries;
import host.shop.JedisShop;
import host.shop.LettuceShop;

/** A shop on each client, and the class of that client which Corral must hook. */
enum Client {
  JEDIS(JedisShop.class, "redis.clients.jedis.Connection"),
  LETTUCE(LettuceShop.class, "io.lettuce.core.RedisChannelHandler");

  static final Libraries BOTH = Libraries.JEDIS.and(Libraries.LETTUCE);

  final Class<?> shop;
  final String hookedClass;

  Client(Class<?> shop, String hookedClass) {
    this.shop = shop;
    this.hookedClass = hookedClass;
  }
}
