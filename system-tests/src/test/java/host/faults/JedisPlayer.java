package host.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import host.Settings;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.commands.ProtocolCommand;

/** For Jedis 3 and later. */
public class JedisPlayer extends Player {
  private final Jedis jedis;

  public JedisPlayer(Settings settings) {
    jedis = new Jedis(settings.uri(), 30_000);
  }

  @Override
  Object run(String[] words) {
    return plain(jedis.sendCommand(name(words), arguments(words)));
  }

  @Override
  Object batch(String kind, List<String[]> commands) {
    if (kind.equals("EXEC") || kind.equals("DISCARD")) {
      Transaction transaction = jedis.multi();
      commands.forEach(words -> transaction.sendCommand(name(words), arguments(words)));
      return kind.equals("EXEC") ? plain(transaction.exec()) : transaction.discard();
    }
    Pipeline pipeline = jedis.pipelined();
    commands.forEach(words -> pipeline.sendCommand(name(words), arguments(words)));
    return plain(pipeline.syncAndReturnAll());
  }

  @Override
  String scan(String cursor, String pattern, Collection<Object> keys) {
    List<?> page = (List<?>) run(new String[] {"SCAN", cursor, "MATCH", pattern, "COUNT", "3"});
    ((List<?>) page.get(1)).forEach(key -> keys.add(text(key)));
    return text(page.get(0));
  }

  private static ProtocolCommand name(String[] words) {
    return () -> words[0].getBytes(UTF_8);
  }

  /** RESP3 gives a hash as pairs. */
  private static Object plain(Object reply) {
    if (reply instanceof Map.Entry<?, ?> pair) {
      return text(pair.getKey()) + "=" + text(pair.getValue());
    }
    return reply instanceof List<?> many ? many.stream().map(JedisPlayer::plain).toList() : reply;
  }

  @Override
  public void close() {
    jedis.close();
  }
}
