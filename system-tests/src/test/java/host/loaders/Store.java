package host.loaders;

import host.Settings;
import host.shop.JedisSource;
import host.shop.LettuceSource;
import io.lettuce.core.codec.StringCodec;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;

/** The same few commands on either client. Setting: client, Jedis or Lettuce. */
record Store(
    UnaryOperator<String> get,
    BiFunction<String, String, String> hget,
    Write<Long> psetex,
    Write<String> hset,
    BiConsumer<String, String> set,
    ObjLongConsumer<String> pexpire,
    Consumer<String> del,
    Runnable close) {

  interface Write<T> {
    void send(String key, T detail, String value);
  }

  static Store of(Settings settings) {
    return settings.get("client").equals("Jedis") ? jedis(settings) : lettuce(settings);
  }

  private static Store jedis(Settings settings) {
    JedisSource pool = JedisSource.of(settings);
    return new Store(
        key -> pool.with(jedis -> jedis.get(key)),
        (key, field) -> pool.with(jedis -> jedis.hget(key, field)),
        (key, millis, value) -> pool.with(jedis -> jedis.psetex(key, millis, value)),
        (key, field, value) -> pool.with(jedis -> jedis.hset(key, field, value)),
        (key, value) -> pool.with(jedis -> jedis.set(key, value)),
        (key, millis) -> pool.with(jedis -> jedis.pexpire(key, millis)),
        key -> pool.with(jedis -> jedis.del(key)),
        pool.shutDown());
  }

  private static Store lettuce(Settings settings) {
    LettuceSource<String, String> source = LettuceSource.of(settings, StringCodec.UTF8);
    var redis = source.sync();
    return new Store(
        redis::get,
        redis::hget,
        redis::psetex,
        redis::hset,
        redis::set,
        redis::pexpire,
        redis::del,
        source::shutDown);
  }
}
