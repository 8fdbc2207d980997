package host.shop;

import host.Db;
import host.Settings;

/** The thread's tenant is part of the key, and no argument of the site. Each tenant is one row. */
public class TenantShop implements AutoCloseable {
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
  private static final String PAGE = "front-page";

  private final Cache cache;

  public TenantShop(Settings settings) {
    cache = JedisShop.cache(settings);
  }

  public String view(String tenant) {
    TENANT.set(tenant);
    return find(PAGE);
  }

  public String evictAndView(String tenant) {
    TENANT.set(tenant);
    cache.delete(key(PAGE));
    return find(PAGE);
  }

  private String find(String page) {
    String text = cache.get(key(page));
    if (text == null) {
      text = Db.load(TENANT.get());
      cache.put(key(page), Shop.TTL_SECONDS, text);
    }
    return text;
  }

  private static String key(String page) {
    return "page:" + TENANT.get() + ":" + page;
  }

  @Override
  public void close() {
    cache.close();
  }
}
