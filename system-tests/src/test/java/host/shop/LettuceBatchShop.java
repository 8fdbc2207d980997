package host.shop;

import host.Db;
import host.Settings;
import io.lettuce.core.KeyValue;
import io.lettuce.core.codec.StringCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads with MGET, which on a cluster Lettuce splits by slot. */
public class LettuceBatchShop implements AutoCloseable {
  private final LettuceSource<String, String> redis;

  public LettuceBatchShop(Settings settings) {
    redis = LettuceSource.of(settings, StringCodec.UTF8);
  }

  public List<String> findAll(String... ids) {
    List<String> books = new ArrayList<>();
    for (KeyValue<String, String> cached :
        redis.sync().mget(Stream.of(ids).map(id -> "book:" + id).toArray(String[]::new))) {
      String book = cached.hasValue() ? cached.getValue() : Db.load(ids[books.size()]);
      if (!cached.hasValue()) {
        redis.sync().setex(cached.getKey(), Shop.TTL_SECONDS, book);
      }
      books.add(book);
    }
    return books;
  }

  @Override
  public void close() {
    redis.shutDown();
  }
}
