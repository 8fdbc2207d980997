package host.faults;

import static io.lettuce.core.codec.StringCodec.UTF8;

import host.Settings;
import host.shop.LettuceSource;
import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanCursor;
import io.lettuce.core.TransactionResult;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.output.IntegerOutput;
import io.lettuce.core.output.KeyListOutput;
import io.lettuce.core.output.KeyScanOutput;
import io.lettuce.core.output.MapOutput;
import io.lettuce.core.output.ValueListOutput;
import io.lettuce.core.output.ValueOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;

/** A {@code PIPELINE} is flushed by hand; a {@code BURST} is sent without waiting for replies. */
public class LettucePlayer extends Player {
  private final RedisClient client;
  private final StatefulRedisConnection<String, String> connection;

  public LettucePlayer(Settings settings) {
    client = LettuceSource.client(settings);
    connection = client.connect();
  }

  @Override
  Object run(String[] words) {
    return words[0].equals("SELECT")
        ? connection.sync().select(Integer.parseInt(words[1]))
        : plain(
            connection.sync().dispatch(CommandType.valueOf(words[0]), output(words), args(words)));
  }

  @Override
  Object batch(String kind, List<String[]> commands) {
    if (kind.equals("EXEC") || kind.equals("DISCARD")) {
      connection.sync().multi();
      var unused = send(commands);
      if (kind.equals("DISCARD")) {
        return connection.sync().discard();
      }
      TransactionResult result = connection.sync().exec();
      return result.wasDiscarded() ? null : result.stream().map(LettucePlayer::plain).toList();
    }
    connection.setAutoFlushCommands(kind.equals("BURST"));
    List<RedisFuture<?>> replies = send(commands);
    connection.flushCommands();
    connection.setAutoFlushCommands(true);
    return replies.stream()
        .map(reply -> reply.handle((value, error) -> error == null ? plain(value) : error))
        .map(reply -> reply.toCompletableFuture().join())
        .toList();
  }

  @Override
  String scan(String cursor, String pattern, Collection<Object> keys) {
    KeyScanCursor<String> page =
        connection.sync().scan(ScanCursor.of(cursor), ScanArgs.Builder.matches(pattern).limit(3));
    keys.addAll(page.getKeys());
    return page.getCursor();
  }

  private List<RedisFuture<?>> send(List<String[]> commands) {
    return commands.stream()
        .<RedisFuture<?>>map(
            words ->
                connection
                    .async()
                    .dispatch(CommandType.valueOf(words[0]), output(words), args(words)))
        .toList();
  }

  /** For reads, the outputs that Lettuce's own methods use. */
  private static CommandOutput<String, String, ?> output(String[] words) {
    return switch (words[0]) {
      case "GET", "GETEX", "HGET" -> new ValueOutput<>(UTF8);
      case "MGET", "HMGET", "LRANGE", "SMEMBERS", "ZRANGE" -> new ValueListOutput<>(UTF8);
      case "EXISTS", "LLEN" -> new IntegerOutput<>(UTF8);
      case "HGETALL" -> new MapOutput<>(UTF8);
      case "KEYS" -> new KeyListOutput<>(UTF8);
      case "SCAN" -> new KeyScanOutput<>(UTF8);
      default -> new Scalar();
    };
  }

  private static CommandArgs<String, String> args(String[] words) {
    CommandArgs<String, String> args = new CommandArgs<>(UTF8);
    for (String word : arguments(words)) {
      if (word.contains(":")) {
        args.addKey(word);
      } else if (word.matches("-?[1-9]\\d{0,17}")) {
        args.add(Long.parseLong(word));
      } else {
        args.add(word);
      }
    }
    return args;
  }

  private static Object plain(Object reply) {
    return reply instanceof KeyScanCursor<?> page ? page.getKeys() : reply;
  }

  @Override
  public void close() {
    client.shutdown();
  }

  private static final class Scalar extends CommandOutput<String, String, Object> {
    Scalar() {
      super(UTF8, null);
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
