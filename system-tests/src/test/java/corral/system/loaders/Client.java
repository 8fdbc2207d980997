package corral.system.loaders;

import corral.system.harness.Fleet;
import corral.system.harness.Libraries;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import host.loaders.Catalog;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import host.shop.Shop;

/** The Redis client that a host is to use. */
enum Client {
  JEDIS("Jedis", JedisShop.class),
  LETTUCE("Lettuce", LettuceShop.class);

  static final Libraries BOTH = Libraries.JEDIS.and(Libraries.LETTUCE);

  final String setting;
  final Class<? extends Shop> shop;

  Client(String name, Class<? extends Shop> shop) {
    this.setting = "client=" + name;
    this.shop = shop;
  }

  Service catalog(Fleet fleet, String rule) {
    return catalog(fleet, rule, 1_000_000);
  }

  Service catalog(Fleet fleet, String rule, int ttlMillis) {
    return fleet.open(
        Catalog.class, Shared.SINGLE.redis(), setting, "prefix=" + rule, "ttl=" + ttlMillis);
  }
}
