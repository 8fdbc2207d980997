package bench.host;

import bench.peers.Source;
import bench.rig.Time;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A stand-in database. A load takes a connection, reads the row, and then takes its time. */
public final class SlowSource implements Source {
  /** Ids that begin so have no row. */
  public static final String MISSING = "missing";

  /** Ids that begin so fail, at the end of the load. */
  public static final String FAILING = "failing";

  final AtomicInteger loads = new AtomicInteger();
  final AtomicInteger edition = new AtomicInteger();
  volatile Duration loadTime = Duration.ZERO;
  private final Semaphore connections;

  SlowSource(int connections) {
    this.connections = new Semaphore(connections, true);
  }

  @Override
  public @Nullable String load(String id) {
    connections.acquireUninterruptibly();
    try {
      String row = row(id);
      loads.incrementAndGet();
      Time.sleep(loadTime);
      if (id.startsWith(FAILING)) {
        throw new IllegalStateException("the source is down");
      }
      return row;
    } finally {
      connections.release();
    }
  }

  @Nullable String row(String id) {
    return id.startsWith(MISSING) ? null : "book " + id + ", edition " + edition.get();
  }
}
