package host.guest;

import host.Settings;
import host.shop.JedisSource;
import host.shop.LettuceSource;
import io.lettuce.core.codec.StringCodec;
import java.util.List;
import java.util.stream.IntStream;

/** Asks for made-up ids in large batches, on Jedis and Lettuce by turns. */
public class Scan implements AutoCloseable {
  private static final int BATCH = 10_000;

  private final JedisSource jedis;
  private final LettuceSource<String, String> lettuce;

  public Scan(Settings settings) {
    jedis = JedisSource.of(settings);
    lettuce = LettuceSource.of(settings, StringCodec.UTF8);
  }

  /** Gives how many were not found. */
  public long missing(String prefix, String count) {
    int total = Integer.parseInt(count);
    int batch = Math.min(BATCH, total / 2);
    long missing = 0;
    for (int from = 0; from < total; from += batch) {
      String[] keys =
          IntStream.range(from, from + batch).mapToObj(i -> prefix + i).toArray(String[]::new);
      missing += findAll(keys, from / batch % 2 == 0);
    }
    return missing;
  }

  long findAll(String[] keys, boolean onJedis) {
    List<String> cached =
        onJedis
            ? jedis.with(redis -> redis.mget(keys))
            : lettuce.sync().mget(keys).stream().map(each -> each.getValueOrElse(null)).toList();
    return IntStream.range(0, keys.length)
        .filter(i -> cached.get(i) == null && load(keys[i]) == null)
        .count();
  }

  String load(String key) {
    return null;
  }

  @Override
  public void close() {
    jedis.shutDown().run();
    lettuce.shutDown();
  }
}
