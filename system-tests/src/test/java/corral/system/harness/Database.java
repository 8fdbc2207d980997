package corral.system.harness;

import static corral.system.harness.Scratch.unchecked;

import host.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The stand-in database that every host reaches through {@link host.Db}. */
public final class Database {
  private static final Map<String, Row> ROWS = new ConcurrentHashMap<>();
  private static final AtomicInteger IDS = new AtomicInteger(100_000);
  private static final ServerSocket SERVER =
      unchecked(() -> new ServerSocket(0, 1024, InetAddress.getLoopbackAddress()));

  static {
    Scratch.daemon("database", Database::serve);
  }

  private Database() {}

  /** A row that no other test has. Later rows have ids that sort later. */
  public static Row row() {
    String id = String.valueOf(IDS.incrementAndGet());
    return row(id).set("title-" + id);
  }

  /** A row that was never set is not found, and its loads are counted all the same. */
  public static Row row(String id) {
    return ROWS.computeIfAbsent(id, Row::new);
  }

  static int port() {
    return SERVER.getLocalPort();
  }

  private static void serve() {
    while (true) {
      Socket socket = unchecked(SERVER::accept);
      Scratch.daemon("query", () -> query(socket));
    }
  }

  private static void query(Socket socket) {
    try {
      Wire wire = new Wire(socket);
      row(wire.receive()[0]).arrive(wire);
    } catch (IOException hostKilled) {
      // It asked nothing, so there is nothing to count.
    }
  }
}
