package corral.system.faults;

import static corral.system.harness.Scratch.unchecked;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import corral.system.harness.Await;
import corral.system.harness.Redis;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Stands before a server, and can stop one connection just short of a script. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener =
      unchecked(() -> new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
  private final Redis redis;
  private final AtomicReference<Stop> next = new AtomicReference<>();

  /** What came before the script has gone to the server, and is answered as usual. */
  static final class Stop {
    private final String command;
    private volatile Socket sentOn;
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    private final CompletableFuture<Boolean> goOn = new CompletableFuture<>();

    private Stop(String command) {
      this.command = command;
    }

    void await() {
      Await.result(() -> "a script after " + command, reached);
    }

    void resume() {
      goOn.complete(true);
    }

    void drop() {
      goOn.complete(false);
    }
  }

  Relay(Redis redis) {
    this.redis = redis;
    inBackground(this::accept);
  }

  /** The deployment as hosts are to see it. */
  Redis front() {
    return new Redis(
        redis.servers(),
        redis.client(),
        List.of("topology=single", "uri=redis://127.0.0.1:" + listener.getLocalPort()));
  }

  /** At the first script that follows this command on its connection. */
  Stop stopAtScriptAfter(String command) {
    Stop stop = new Stop(command);
    next.set(stop);
    return stop;
  }

  private Object accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(InetAddress.getLoopbackAddress(), redis.server().port());
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      inBackground(() -> passCommands(client, server));
      inBackground(() -> passReplies(server, client));
    }
  }

  private Object passCommands(Socket client, Socket server) throws IOException {
    try (client) {
      InputStream in = client.getInputStream();
      byte[] buffer = new byte[1 << 16];
      int length = in.read(buffer);
      while (length > 0 && pass(new String(buffer, 0, length, ISO_8859_1), server)) {
        length = in.read(buffer);
      }
      // The server answers what it has, and then hangs up.
      server.shutdownOutput();
      return in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private boolean pass(String commands, Socket server) throws IOException {
    OutputStream out = server.getOutputStream();
    Stop stop = next.get();
    if (stop != null && commands.contains("\r\n" + stop.command + "\r\n")) {
      stop.sentOn = server;
    }
    int found = stop != null && stop.sentOn == server ? commands.lastIndexOf("\r\nEVAL\r\n") : -1;
    int start = 0;
    if (found >= 0 && next.compareAndSet(stop, null)) {
      start = commands.lastIndexOf('*', found);
      out.write(commands.substring(0, start).getBytes(ISO_8859_1));
      stop.reached.complete(null);
      if (!stop.goOn.join()) {
        return false;
      }
    }
    out.write(commands.substring(start).getBytes(ISO_8859_1));
    return true;
  }

  private static Object passReplies(Socket server, Socket client) throws IOException {
    try (server) {
      long bytes = server.getInputStream().transferTo(client.getOutputStream());
      client.shutdownOutput();
      return bytes;
    }
  }

  private static void inBackground(Callable<?> work) {
    // Each ends with an exception when its socket is closed, which is no news.
    Thread thread = new Thread(() -> unchecked(work));
    thread.setUncaughtExceptionHandler((ended, closed) -> {});
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
