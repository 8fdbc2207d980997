package corral.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import corral.support.Bytes;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;

/** A real redis-server of the test's own, on a free loopback port. */
public final class RedisServer implements Store, AutoCloseable {
  private static final int TRIES = 5;
  private static final int PATIENCE_MILLIS = 60_000;

  private final Process process;
  private final Jedis jedis;

  private RedisServer(Process process, int port) {
    this.process = process;
    this.jedis = new Jedis("127.0.0.1", port, PATIENCE_MILLIS);
  }

  public static RedisServer start(Path directory, String... options) throws IOException {
    StringBuilder log = new StringBuilder();
    // Another process may take the port first, so only this server's own word counts as ready.
    for (int i = 0; i < TRIES; i++) {
      int port = freePort();
      List<String> command = new ArrayList<>(List.of("redis-server", "--port", "" + port));
      command.addAll(List.of("--bind", "127.0.0.1", "--save", "", "--dir", directory.toString()));
      command.addAll(List.of(options));
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      BufferedReader output = process.inputReader(UTF_8);
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.contains("Ready to accept connections")) {
          return new RedisServer(process, port);
        }
        log.append(line).append('\n');
      }
    }
    throw new IOException("redis-server did not start:\n" + log);
  }

  @Override
  public Object call(List<String> words) {
    byte[][] args = words.stream().skip(1).map(Bytes::fromLatin).toArray(byte[][]::new);
    return Store.readable(jedis.sendCommand(() -> Bytes.of(words.get(0)), args));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    jedis.close();
  }

  /** Low enough to leave room for a cluster's bus, which listens 10,000 higher. */
  private static int freePort() throws IOException {
    while (true) {
      try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        if (socket.getLocalPort() <= 55_535) {
          return socket.getLocalPort();
        }
      }
    }
  }
}
