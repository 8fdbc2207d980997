package host.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import host.Settings;
import host.shop.JedisSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.params.GetExParams;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;
import redis.clients.jedis.resps.Tuple;

final class JedisSession implements Session {
  private final Jedis jedis;
  private Transaction transaction;
  private Pipeline pipeline;

  private JedisSession(Jedis jedis) {
    this.jedis = jedis;
  }

  static Bench.Client client(Settings settings) {
    JedisSource source = JedisSource.of(settings);
    return new Bench.Client() {
      @Override
      public Session open(boolean alone) {
        return new JedisSession(source.borrow().get());
      }

      @Override
      public void shutDown() {
        source.shutDown().run();
      }
    };
  }

  @Override
  public Object run(String[] words) {
    String key = words.length > 1 ? words[1] : null;
    return switch (words[0]) {
      case "GET" -> jedis.get(key);
      case "GETEX" -> jedis.getEx(key, new GetExParams().ex(1000));
      case "MGET" -> jedis.mget(from(1, words));
      case "EXISTS" -> jedis.exists(key);
      case "HGET" -> jedis.hget(key, words[2]);
      case "HMGET" -> jedis.hmget(key, from(2, words));
      case "HEXISTS" -> jedis.hexists(key, words[2]);
      case "HGETALL" -> jedis.hgetAll(key);
      case "LRANGE" -> jedis.lrange(key, 0, -1);
      case "LLEN" -> jedis.llen(key);
      case "SMEMBERS" -> jedis.smembers(key);
      case "ZRANGE" ->
          words.length > 2
              ? jedis.zrangeWithScores(key, 0, -1).stream().map(Tuple::getElement).toList()
              : jedis.zrange(key, 0, -1);
      case "ZREVRANGE" -> jedis.zrevrange(key, 0, -1);
      case "ZRANGEBYSCORE" -> jedis.zrangeByScore(key, "-inf", "+inf");
      case "ZREVRANGEBYSCORE" -> jedis.zrevrangeByScore(key, "+inf", "-inf");
      case "ZRANGEBYLEX" -> jedis.zrangeByLex(key, "-", "+");
      case "KEYS" -> jedis.keys(key);
      case "SCAN" -> scan(key);
      case "WATCH" -> jedis.watch(key);
      default -> text(jedis.sendCommand(Command.valueOf(words[0]), from(1, words)));
    };
  }

  private List<String> scan(String pattern) {
    List<String> keys = new ArrayList<>();
    ScanResult<String> page = new ScanResult<>(ScanParams.SCAN_POINTER_START, List.of());
    do {
      page = jedis.scan(page.getCursor(), new ScanParams().match(pattern).count(100));
      keys.addAll(page.getResult());
    } while (!page.isCompleteIteration());
    return keys;
  }

  @Override
  public void begin(String kind) {
    transaction = kind.equals("MULTI") ? jedis.multi() : null;
    pipeline = kind.equals("MULTI") ? null : jedis.pipelined();
  }

  @Override
  public void queue(String[] words) {
    (transaction != null ? transaction : pipeline)
        .sendCommand(Command.valueOf(words[0]), from(1, words));
  }

  @Override
  public List<Object> end() {
    List<Object> replies = transaction != null ? transaction.exec() : pipeline.syncAndReturnAll();
    return replies == null ? null : replies.stream().map(JedisSession::text).toList();
  }

  private static Object text(Object reply) {
    return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : reply;
  }

  private static String[] from(int index, String[] words) {
    return Arrays.copyOfRange(words, index, words.length);
  }

  @Override
  public void close() {
    jedis.close();
  }
}
