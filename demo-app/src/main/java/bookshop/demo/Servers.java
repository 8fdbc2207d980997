package bookshop.demo;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/** A Redis, a ratings service and shops, all on loopback. They stop on close, or with this JVM. */
final class Servers implements AutoCloseable {
  static final Path LOGS = Path.of("demo-app", "target", "logs");

  private static final Duration START_TIMEOUT = Duration.ofMinutes(2);
  private static final Pattern REDIS_READY = Pattern.compile("(?i)ready to accept connections");
  private static final Pattern SHOP_READY = Pattern.compile("open on port (\\d+)\\R");

  private final List<Process> processes = new ArrayList<>();
  private final RatingsService ratings = new RatingsService();
  private final int redisPort = freePort();
  private final String name;
  private boolean closed;

  Servers(String name) throws IOException, InterruptedException {
    this.name = name;
    Files.createDirectories(LOGS);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    String port = Integer.toString(redisPort);
    start(
        "redis",
        REDIS_READY,
        List.of(
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            port,
            "--save",
            "",
            "--dir",
            LOGS.toString()));
  }

  /** Port 0 is any free one. */
  Shop startShop(int port, List<String> jvmOptions) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The optimizing compiler would still be taking a core from the callers when the demo ends.
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(jvmOptions);
    command.add("-Dport=" + port);
    command.add("-Dredis=redis://127.0.0.1:" + redisPort);
    command.add("-Dratings=" + ratings.url());
    command.addAll(List.of("-jar", System.getProperty("java.class.path")));
    return new Shop(
        Integer.parseInt(start("shop-" + processes.size(), SHOP_READY, command).group(1)));
  }

  Process newest() {
    return processes.get(processes.size() - 1);
  }

  RatingsService ratings() {
    return ratings;
  }

  Jedis connectToRedis() {
    return new Jedis("127.0.0.1", redisPort);
  }

  @Override
  public synchronized void close() {
    closed = true;
    processes.forEach(process -> process.destroyForcibly().onExit().join());
    ratings.close();
  }

  private Matcher start(String server, Pattern ready, List<String> command)
      throws IOException, InterruptedException {
    Path log = LOGS.resolve(name + "-" + server + ".log");
    Process process =
        launch(new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()));
    long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
    while (process.isAlive() && System.nanoTime() - deadline < 0) {
      Matcher matcher = ready.matcher(Files.readString(log));
      if (matcher.find()) {
        return matcher;
      }
      Thread.sleep(50);
    }
    throw new IOException(server + " did not start:\n" + Files.readString(log));
  }

  /** Shares a lock with close, so that nothing starts once Ctrl-C has been handled. */
  private synchronized Process launch(ProcessBuilder builder) throws IOException {
    if (closed) {
      throw new IOException("interrupted");
    }
    processes.add(builder.start());
    return newest();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
