package corral.system.harness;

import static corral.system.harness.Scratch.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;

/** One redis-server process on a free loopback port. */
public final class RedisServer implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("(?i)ready to accept|\\+monitor");

  private final Path directory = Scratch.directory("redis");
  private final int port = Ports.free();
  private final List<String> command = new ArrayList<>(List.of("redis-server", "redis.conf"));
  private final String password;
  private Child process;

  /** Takes lines of redis.conf. */
  public RedisServer(String... lines) {
    List<String> config = new ArrayList<>(List.of("port " + port, "bind 127.0.0.1"));
    if (Stream.of(lines).anyMatch(line -> line.startsWith("sentinel "))) {
      command.add("--sentinel");
    } else {
      config.addAll(List.of("save \"\"", "repl-diskless-sync-delay 0"));
    }
    config.addAll(List.of(lines));
    unchecked(() -> Files.write(directory.resolve("redis.conf"), config));
    password =
        Stream.of(lines)
            .filter(line -> line.startsWith("requirepass "))
            .map(line -> line.substring(line.indexOf(' ') + 1))
            .findAny()
            .orElse(null);
    start();
  }

  /** Starts it again after {@link #close}, on the same port and with no data. */
  public void start() {
    Child started = new Child(directory, command);
    process = started;
    Await.until(
        "redis-server start", () -> !started.isAlive() || READY.matcher(started.stdout()).find());
    assertThat(started.isAlive()).as(() -> started.stdout() + started.stderr()).isTrue();
  }

  public int port() {
    return port;
  }

  public Child process() {
    return process;
  }

  /** A new connection with every permission. */
  public Jedis connect() {
    return new Jedis(address(), login(0));
  }

  public <T> T ask(Function<Jedis, T> question) {
    try (Jedis jedis = connect()) {
      return question.apply(jedis);
    }
  }

  /** The number that follows a prefix in INFO, such as "connected_clients:"; 0 if it is absent. */
  public long info(String prefix) {
    Matcher number =
        Pattern.compile("(?m)^" + Pattern.quote(prefix) + "(\\d+)")
            .matcher(ask(jedis -> jedis.info("all")));
    return number.find() ? Long.parseLong(number.group(1)) : 0;
  }

  HostAndPort address() {
    return new HostAndPort("127.0.0.1", port);
  }

  JedisClientConfig login(int database) {
    return DefaultJedisClientConfig.builder()
        .password(password)
        .database(database)
        .timeoutMillis((int) Await.LIMIT.toMillis())
        .build();
  }

  @Override
  public void close() {
    process.close();
  }
}
