package host.bench;

import host.Settings;
import host.shop.LettuceSource;
import io.lettuce.core.GetExArgs;
import io.lettuce.core.KeyValue;
import io.lettuce.core.Range;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.ScoredValue;
import io.lettuce.core.TransactionResult;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

final class LettuceSession implements Session {
  private final StatefulRedisConnection<String, String> connection;
  private final boolean alone;
  private final List<RedisFuture<Object>> queued = new ArrayList<>();
  private boolean inTransaction;

  private LettuceSession(StatefulRedisConnection<String, String> connection, boolean alone) {
    this.connection = connection;
    this.alone = alone;
  }

  static Bench.Client client(Settings settings) {
    RedisClient client = LettuceSource.client(settings);
    StatefulRedisConnection<String, String> shared = client.connect();
    return new Bench.Client() {
      @Override
      public Session open(boolean alone) {
        return new LettuceSession(alone ? client.connect() : shared, alone);
      }

      @Override
      public void shutDown() {
        client.shutdown();
      }
    };
  }

  @Override
  public Object run(String[] words) {
    RedisCommands<String, String> redis = connection.sync();
    String key = words.length > 1 ? words[1] : null;
    return switch (words[0]) {
      case "GET" -> redis.get(key);
      case "GETEX" -> redis.getex(key, GetExArgs.Builder.ex(1000));
      case "MGET" -> values(redis.mget(Arrays.copyOfRange(words, 1, words.length)));
      case "EXISTS" -> redis.exists(key) > 0;
      case "HGET" -> redis.hget(key, words[2]);
      case "HMGET" -> values(redis.hmget(key, Arrays.copyOfRange(words, 2, words.length)));
      case "HEXISTS" -> redis.hexists(key, words[2]);
      case "HGETALL" -> redis.hgetall(key);
      case "LRANGE" -> redis.lrange(key, 0, -1);
      case "LLEN" -> redis.llen(key);
      case "SMEMBERS" -> redis.smembers(key);
      case "ZRANGE" ->
          words.length > 2
              ? redis.zrangeWithScores(key, 0, -1).stream().map(ScoredValue::getValue).toList()
              : redis.zrange(key, 0, -1);
      case "ZREVRANGE" -> redis.zrevrange(key, 0, -1);
      case "ZRANGEBYSCORE" -> redis.zrangebyscore(key, Range.unbounded());
      case "ZREVRANGEBYSCORE" -> redis.zrevrangebyscore(key, Range.unbounded());
      case "ZRANGEBYLEX" -> redis.zrangebylex(key, Range.unbounded());
      case "KEYS" -> redis.keys(key);
      case "SCAN" ->
          ScanIterator.scan(redis, ScanArgs.Builder.matches(key).limit(100)).stream().toList();
      case "WATCH" -> redis.watch(key);
      default -> redis.dispatch(CommandType.valueOf(words[0]), new Scalar(), arguments(words));
    };
  }

  @Override
  public void begin(String kind) {
    queued.clear();
    inTransaction = kind.equals("MULTI");
    if (inTransaction) {
      connection.sync().multi();
    } else {
      connection.setAutoFlushCommands(false);
    }
  }

  @Override
  public void queue(String[] words) {
    queued.add(
        connection.async().dispatch(CommandType.valueOf(words[0]), new Scalar(), arguments(words)));
  }

  @Override
  public List<Object> end() {
    if (inTransaction) {
      TransactionResult result = connection.sync().exec();
      return result.wasDiscarded() ? null : result.stream().toList();
    }
    connection.flushCommands();
    connection.setAutoFlushCommands(true);
    return queued.stream().map(reply -> reply.toCompletableFuture().join()).toList();
  }

  /** Marks keys as Lettuce's own methods do. In these tests, a key is a word with a colon. */
  private static CommandArgs<String, String> arguments(String[] words) {
    CommandArgs<String, String> arguments = new CommandArgs<>(StringCodec.UTF8);
    for (String word : Arrays.asList(words).subList(1, words.length)) {
      if (word.contains(":")) {
        arguments.addKey(word);
      } else if (word.matches("-?\\d+")) {
        arguments.add(Long.parseLong(word));
      } else {
        arguments.add(word);
      }
    }
    return arguments;
  }

  private static List<String> values(List<KeyValue<String, String>> pairs) {
    return pairs.stream().map(pair -> pair.getValueOrElse(null)).toList();
  }

  @Override
  public void close() {
    if (alone) {
      connection.close();
    }
  }

  private static final class Scalar extends CommandOutput<String, String, Object> {
    Scalar() {
      super(StringCodec.UTF8, null);
    }

    @Override
    public void set(ByteBuffer bytes) {
      output = bytes == null ? null : codec.decodeValue(bytes);
    }

    @Override
    public void set(long number) {
      output = number;
    }
  }
}
