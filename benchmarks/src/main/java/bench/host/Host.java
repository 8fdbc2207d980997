package bench.host;

import static java.lang.Integer.parseInt;
import static java.lang.Long.parseLong;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import bench.peers.Books;
import bench.peers.Peer;
import bench.rig.Time;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The application in one forked JVM. It answers each line of orders with one line. */
public final class Host {
  /** Marks an answer, since a profiler may print to standard output too. */
  public static final String ANSWER = "= ";

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final SlowSource source;
  private final Books books;
  private @Nullable Herd herd;

  private Host(Peer peer, int port, Duration ttl, int connections) {
    source = new SlowSource(connections);
    books = peer.open(new Books.Setup(port, ttl, source));
  }

  /** Takes the peer, the port of Redis, the TTL, and the source's connections. */
  public static void main(String[] args) {
    try {
      Host host =
          new Host(
              Peer.valueOf(args[0]), parseInt(args[1]), Duration.parse(args[2]), parseInt(args[3]));
      BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = orders.readLine(); line != null; line = orders.readLine()) {
        System.out.println(ANSWER + host.obey(line.split(" ", -1)));
      }
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0); // The clients' threads would keep the JVM alive.
  }

  private Object obey(String[] order) throws Exception {
    long began = Time.micros();
    switch (order[0]) {
      case "loadTime" -> source.loadTime = Duration.parse(order[1]);
      case "newEdition" -> source.edition.incrementAndGet();
      case "evict" -> books.evict(order[1]);
      case "find" -> books.find(order[1]);
      case "warm" -> warm(order[1], parseInt(order[2]));
      case "gather" -> {
        source.loads.set(0);
        herd = new Herd(threads, parseInt(order[2]), books, source, order[1]);
      }
      case "release" -> requireNonNull(herd).release();
      case "lastEnd" -> {
        return requireNonNull(herd).lastEnd();
      }
      case "loads" -> {
        return source.loads.get();
      }
      case "isFresh" -> {
        return Objects.equals(books.find(order[1]), source.row(order[1]));
      }
      case "traffic" -> {
        return new Traffic(books, source)
            .run(parseLong(order[1]), parseLong(order[2])).stream()
                .map(String::valueOf)
                .collect(joining(" "));
      }
      default -> throw new IllegalArgumentException(order[0]);
    }
    return Time.micros() - began;
  }

  private void warm(String prefix, int misses) {
    for (int n = 0; n < misses * 4; n++) {
      books.find(prefix + "-" + n / 4);
    }
  }
}
