package host.shop;

import host.Db;

/** Plain cache-aside, on whichever client a subclass supplies. */
public class Shop implements AutoCloseable {
  public static final int TTL_SECONDS = 1000;

  private final Cache cache;

  protected Shop(Cache cache) {
    this.cache = cache;
  }

  public String find(String id) {
    String book = cache.get("book:" + id);
    if (book == null) {
      book = load(id);
      if (book != null) {
        cache.put("book:" + id, TTL_SECONDS, book);
      }
    }
    return book;
  }

  public String load(String id) {
    return Db.load(id);
  }

  /** A read that never fills. */
  public String peek(String id) {
    return cache.get("book:" + id);
  }

  public void save(String id, String book) {
    cache.put("book:" + id, TTL_SECONDS, book);
  }

  public void evict(String id) {
    cache.delete("book:" + id);
  }

  @Override
  public void close() {
    cache.close();
  }
}
