package corral.system.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Free loopback ports, below the range from which the system numbers outgoing connections. */
public final class Ports {
  private static final int CLUSTER_BUS_OFFSET = 10_000;
  private static final int FIRST = 12_000;
  private static final int COUNT = 10_000;

  /** Taken in turn, since a port that is handed out looks free whenever its server is not up. */
  private static final AtomicInteger NEXT = new AtomicInteger(new Random().nextInt(COUNT));

  private Ports() {}

  public static int free() {
    while (true) {
      int port = FIRST + NEXT.getAndIncrement() % COUNT;
      if (isFree(port) && isFree(port + CLUSTER_BUS_OFFSET)) {
        return port;
      }
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
