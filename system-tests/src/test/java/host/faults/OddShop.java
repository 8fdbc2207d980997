package host.faults;

import host.Db;
import host.Settings;
import host.shop.Cache;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import host.shop.Shop;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** Sites whose leaders let their waiters down. Setting: client, Jedis or Lettuce. */
public class OddShop implements AutoCloseable {
  private final Cache cache;
  private final Semaphore databaseConnections = new Semaphore(2);

  public OddShop(Settings settings) {
    cache =
        settings.get("client").equals("Jedis")
            ? JedisShop.cache(settings)
            : LettuceShop.cache(settings);
  }

  /** Its load ends when the thread is interrupted. */
  public String interruptible(String id) throws InterruptedException, ExecutionException {
    String book = cache.get("book:" + id);
    if (book == null) {
      FutureTask<String> query = new FutureTask<>(() -> Db.load(id));
      new Thread(query).start();
      book = query.get();
      cache.put("book:" + id, Shop.TTL_SECONDS, book);
    }
    return book;
  }

  public String neverWriting(String id) {
    String book = cache.get("book:" + id);
    return book == null ? Db.load(id) : book;
  }

  /** Holds one of two database connections throughout, and needs both after its first query. */
  public String greedy(String id) throws InterruptedException {
    databaseConnections.acquire();
    String book;
    try {
      book = cache.get("book:" + id);
      if (book != null) {
        return book;
      }
      book = Db.load(id);
    } finally {
      databaseConnections.release();
    }
    databaseConnections.acquire(2);
    databaseConnections.release(2);
    cache.put("book:" + id, Shop.TTL_SECONDS, book);
    return book;
  }

  @Override
  public void close() {
    cache.close();
  }
}
